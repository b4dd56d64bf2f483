"""The parts of a text file with their lines, one at a time, so that a reader can refuse a file at its first fault."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gtrank.files.text import decode
from gtrank.solvers.budget import Progress, silent

_CONTENT = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)


class Line(NamedTuple):
    place: str
    text: str


def matches(
    pattern: re.Pattern[str], data: bytes, name: str, progress: Progress = silent
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match with the number of its line. `progress` gets the share of the text that lies before it."""
    content = decode(data, name).replace("\r\n", "\n").replace("\r", "\n")
    number, start = 1, 0
    for found in pattern.finditer(content):
        number, start = number + content.count("\n", start, found.start()), found.start()
        progress(start / len(content))
        yield number, found


def lines(data: bytes, name: str, progress: Progress = silent) -> Iterator[Line]:
    """The lines that are neither blank nor a comment."""
    for number, found in matches(_CONTENT, data, name, progress):
        yield Line(f"Line {number} of {name}", found[1].rstrip())
