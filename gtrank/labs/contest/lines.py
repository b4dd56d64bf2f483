"""The parts of a text file with their lines, one at a time, so that a reader can refuse a file at its first fault."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gtrank.files.text import decode

_CONTENT = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)


class Line(NamedTuple):
    place: str
    text: str


def matches(pattern: re.Pattern[str], data: bytes, name: str) -> Iterator[tuple[str, re.Match[str]]]:
    content = decode(data, name).replace("\r\n", "\n").replace("\r", "\n")
    number, start = 1, 0
    for found in pattern.finditer(content):
        number, start = number + content.count("\n", start, found.start()), found.start()
        yield f"Line {number} of {name}", found


def lines(data: bytes, name: str) -> Iterator[Line]:
    """The lines that are neither blank nor a comment."""
    return (Line(place, found[1].rstrip()) for place, found in matches(_CONTENT, data, name))
