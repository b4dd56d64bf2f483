"""Bytes as text, and files as bytes, within a limit of size."""

import math
from collections.abc import Mapping
from pathlib import Path

import charset_normalizer

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated

Files = Mapping[str, bytes]  # by name or path
MEGABYTE = 1_000_000


def check_size(size: int, name: str, limit: int, state: str = "") -> None:
    """Refuse a file of more than `limit` bytes. `state` follows its name, as ", unpacked," does."""
    if size > limit:
        raise InputError(f"{isolated(name)}{state} is larger than the limit of {limit / MEGABYTE:g} MB.")


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused without being read whole when it has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{isolated(str(path))} cannot be read: {(error.strerror or str(error)).lower()}.") from None
    check_size(len(data), path.name, limit)
    return data


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252 text, without a byte-order mark."""
    # The library's score for how much a text looks like prose would refuse or garble short tables of names.
    matches = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise InputError(
            f'{isolated(name)} is not text that gtrank reads; save it again as UTF-8 (in Excel, "CSV UTF-8").'
        )
    return str(match)
