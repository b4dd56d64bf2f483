"""A ranking competition: who wrote what, for which query, in which round, and where it was placed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import mid_sentence
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.numbers import readings
from gtrank.files.text import MEGABYTE, Line

MOST_BYTES = 40 * MEGABYTE  # a full room's longest contest, at four bytes a character
MOST_DOCUMENTS = 20_000
MOST_AUTHORS = 200
MOST_RANKERS = 50
ID_EXAMPLE = "ROUND-01-009-17 (round, query, author)"
_ID = re.compile(
    r"(?:ROUND|EPOCH)-(?P<round>[0-9]{1,6})-"
    r"(?:(?P<twice>[^-_\s]+)_(?P=twice)_(?P<ranker>[^-_\s]+)_|(?P<query>[^-\s]+)-)(?P<author>\S+)",
    re.IGNORECASE,
)


class Key(NamedTuple):
    """What names one document. A game is one query under one ranker."""

    ranker: str
    query: str
    round: int
    author: str


@dataclass(frozen=True)
class Entry:
    """One document. `place` is where it was read, for messages: "Line 7 of documents.trectext"."""

    key: Key
    text: str | None
    position: int | None
    place: str


@dataclass(frozen=True)
class Competition:
    """`queries` maps a query's id to its words, where they are known. `notes` say what the reader set aside."""

    entries: tuple[Entry, ...]
    queries: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    unused_files: tuple[str, ...] = ()

    def to_csv(self) -> bytes:
        """The plain table that `read_competition` reads."""
        rankers = any(entry.key.ranker for entry in self.entries)
        rows: list[list[object]] = [["query", "round", "author", "text", "position", "ranker"]]
        for entry in self.entries:
            ranker, query, number, author = entry.key
            rows.append([query, number, author, entry.text, entry.position, ranker])
        return rows_to_csv(row if rankers else row[:-1] for row in rows)


class Vector(NamedTuple):
    """One document of a feature file, and its row there."""

    key: Key
    place: str
    row: int


Document = TypeVar("Document", Entry, Vector)
Placed = TypeVar("Placed", Entry, Vector, Line)
Games = dict[tuple[str, str], dict[int, dict[str, Document]]]


def plain_id(text: str) -> str:
    """An id without the leading zeros that some files have and others lack."""
    return (unicodedata.normalize("NFKC", text).lstrip("0") or "0") if text.isdecimal() else text


def parse_id(text: str) -> Key | None:
    """Read `ROUND-<round>-<query>-<author>` or `ROUND-<round>-<query>_<query>_<ranker>_<author>`; EPOCH is ROUND."""
    found = _ID.fullmatch(text)
    if not found:
        return None
    query = plain_id(found["twice"] or found["query"])
    return Key(found["ranker"] or "", query, int(found["round"]), plain_id(found["author"]))


def whole_number(text: str, field: str, place: str) -> int:
    match list(set(readings(text).values())):
        case [value] if value.is_integer() and 0 <= value < 1e6:
            return int(value)
    given = f"the {field} {quoted(text)}" if text else f"no {field}"
    raise InputError(f"{place} has {given}; it must be a whole number from 0 to 999999, such as 1 for the first.")


def repeated(key: Key, place: str, earlier: str) -> InputError:
    """The error for a document that is listed twice."""
    return InputError(
        f"{place} repeats author {quoted(key.author)} in round {key.round} of query {quoted(key.query)}, "
        f"already given in {mid_sentence(earlier)}; keep one of the two."
    )


def limited(documents: Iterable[Placed], noun: str = "documents") -> list[Placed]:
    """The documents, refused as soon as there are too many."""
    kept = list(islice(documents, MOST_DOCUMENTS + 1))
    if len(kept) > MOST_DOCUMENTS:
        raise InputError(f"{kept[-1].place} passes the limit of {MOST_DOCUMENTS:,} {noun}.")
    return kept


def by_game(documents: Iterable[Document]) -> Games[Document]:
    """Documents by (ranker, query), round and author."""
    games: Games[Document] = {}
    rankers = set()
    for document in limited(documents):
        key = document.key
        rankers.add(key.ranker)
        authors = games.setdefault((key.ranker, key.query), {}).setdefault(key.round, {})
        if key.author in authors:
            raise repeated(key, document.place, authors[key.author].place)
        authors[key.author] = document
        if len(rankers) > MOST_RANKERS:
            raise InputError(f"{document.place} passes the limit of {MOST_RANKERS} rankers.")
        if len(authors) > MOST_AUTHORS:
            raise InputError(f"{document.place} passes the limit of {MOST_AUTHORS} authors in one round of a query.")
    return games


def previous_rounds(games: Games[Document]) -> dict[int, int]:
    """The round before each round. A game that missed that round is not compared across the gap."""
    numbers = sorted({number for rounds in games.values() for number in rounds})
    return dict(zip(numbers[1:], numbers, strict=False))
