"""Lists as they are written in sentences, for messages as well as reports."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 12, last: str = "and") -> str:
    """ "A", "A and B", "A, B and C", or "A, B and 3 more"."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
