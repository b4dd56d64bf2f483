"""JSON from a file or a link, with a plain sentence for each fault."""

import json

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import mid_sentence

_MOST_KEYS = 100
_MOST_ENTRIES = 3_000_000  # the largest catalogue has 1.7 million


def parse_json(text: str, name: str) -> object:
    if sum(map(text.count, ",[{")) > _MOST_ENTRIES:
        raise InputError(f"{name} has over {_MOST_ENTRIES:,} entries, which is more than any scenario.")
    try:
        return json.loads(text, object_pairs_hook=_checked_object, parse_int=_whole)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {mid_sentence(cause)}."
        ) from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a scenario.") from None


def _whole(digits: str) -> int | float:
    """The number of a choice can have 19 digits."""
    return int(digits) if len(digits) < 20 else float(digits)


def _checked_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(pairs) > _MOST_KEYS:
        raise InputError(f"One object has {len(pairs):,} keys, and none that gtrank reads has over {_MOST_KEYS}.")
    content: dict[str, object] = {}
    for key, value in pairs:
        if key in content:
            raise InputError(f"The key {quoted(key)} appears twice in one object; keep one.")
        content[key] = value
    return content
