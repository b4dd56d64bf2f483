"""Files as bytes within a limit of size, bytes as text, and text as its numbered lines."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chardet

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.solvers.budget import Progress, silent

Files = Mapping[str, bytes]  # by name or path
MEGABYTE = 1_000_000
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)
_CONTENT = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)


class Line(NamedTuple):
    place: str
    text: str


def check_size(size: int, name: str, limit: int, state: str = "") -> None:
    """Refuse a file of more than `limit` bytes. `state` follows its name, as ", unpacked," does."""
    if size > limit:
        raise InputError(f"{isolated(name)}{state} is larger than the limit of {limit / MEGABYTE:g} MB.")


def cause(error: Exception) -> str:
    """Why a file cannot be used, in the system's words, to end a sentence."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused without being read whole when it has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{isolated(str(path))} cannot be read: {cause(error)}.") from None
    check_size(len(data), path.name, limit)
    return data


def decode(data: bytes, name: str) -> str:
    """Text in Unicode, or in a Windows or East Asian code page, without its byte-order mark."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, no_match_encoding=None)
    with suppress(UnicodeError):  # chardet passes a file that is cut off within a character
        if found["encoding"]:
            return data.decode(found["encoding"])
    raise InputError(f'{isolated(name)} is not text that gtrank reads; save it again as UTF-8 (in Excel, "CSV UTF-8").')


def matches(
    pattern: re.Pattern[str], data: bytes, name: str, progress: Progress = silent
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match with the number of its line, one at a time, so that a reader can refuse a file at its first fault.

    `progress` gets the share of the text that lies before it.
    """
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
