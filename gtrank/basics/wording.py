"""Lists and counts as they are written in sentences, for messages as well as reports."""

from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context

from gtrank.basics.language import local

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def listed(names: Iterable[str], most: int = 12, last: str = "and") -> str:
    """ "A", "A and B", "A, B and C", or "A, B and 3 more"."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def mid_sentence(text: str) -> str:
    """Without its opening capital. For text that begins with our own words, never with a user's name."""
    return text[:1].lower() + text[1:]


def power_of_ten(power: int) -> str:
    return f"10{str(power).translate(_RAISED)}"


def how_many(count: int, at_least: bool = False) -> str:
    """In full, or from a million million as two figures and a power of ten. A lower bound is rounded down."""
    if count < 10**12:
        return local(f"{'at least ' if at_least else ''}{count:,}")
    rounded = Context(2, ROUND_DOWN if at_least else ROUND_HALF_EVEN).create_decimal(count)
    figures, power = f"{rounded:.1e}".split("e")
    return f"{'at least' if at_least else 'about'} {local(figures)} × {power_of_ten(int(power))}"


def counted(count: int, one: str, many: str = "", at_least: bool = False) -> str:
    return f"{how_many(count, at_least)} {one if count == 1 else many or one + 's'}"
