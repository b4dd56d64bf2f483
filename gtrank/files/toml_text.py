"""TOML from a file, with a plain sentence for each fault. The parser is slow, so sizes are checked before it runs."""

import re
import tomllib
from typing import Any

from gtrank.basics.errors import InputError

_MOST_MARKS = 30_000  # keys, values, brackets and comments; thirty full steps of a lesson have under 10,000
_STRING = "|".join(
    (
        r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_MARK = re.compile(rf"{_STRING}|#[^\n]*+|[\w+-]++|\S", re.DOTALL)
_DEEPEST = 20
_LONGEST_NUMBER = 310  # digits before the point; no float is larger


def parse_toml(text: str, name: str) -> dict[str, Any]:
    _check_sizes(text, name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML: {str(error)[:200]}.") from None


def _check_sizes(text: str, name: str) -> None:
    depth, dots, previous = 0, 0, ""
    for count, found in enumerate(_MARK.finditer(text)):
        mark = found[0]
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        dots = dots + 1 if mark == "." else dots * (previous == ".")
        if count >= _MOST_MARKS:
            raise InputError(
                f"{name} has over {_MOST_MARKS:,} keys, values and comments, far more than a lesson needs."
            )
        if max(depth, dots) > _DEEPEST:
            raise InputError(f"{name} is nested too deeply to be a lesson, at line {_line(found)}.")
        if len(mark) > _LONGEST_NUMBER and mark[0] in "+-0123456789" and (previous != "." or mark.startswith("0x")):
            raise InputError(f"{name} has a number of {len(mark):,} digits at line {_line(found)}, which is too large.")
        previous = mark


def _line(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
