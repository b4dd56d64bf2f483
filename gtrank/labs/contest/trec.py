"""The files that published competitions come in: TREC documents, positions and queries."""

import html
import re
from collections.abc import Iterator

from gtrank.basics.errors import InputError, quoted
from gtrank.files.text import Line, lines, matches
from gtrank.labs.contest.competition import ID_EXAMPLE, Entry, Key, limited, parse_id, plain_id, whole_number
from gtrank.solvers.budget import Progress

_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+"""
_TAG = re.compile(rf"<(/?(?:DOC|DOCNO|TEXT)){_ATTRIBUTES}>", re.IGNORECASE)
_MAY_FOLLOW = {
    "/DOC": ("DOC",),
    "DOC": ("DOCNO",),
    "DOCNO": ("/DOCNO",),
    "/DOCNO": ("/DOC", "TEXT"),
    "TEXT": ("/TEXT",),
    "/TEXT": ("/DOC", "TEXT"),
}
_MARKUP = re.compile(
    rf"<(DOCHDR|DOCOLDNO|script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|</?[a-z][a-z0-9]*+{_ATTRIBUTES}/?>",
    re.IGNORECASE | re.DOTALL,
)


def documents(data: bytes, name: str, progress: Progress) -> Iterator[Entry]:
    """TREC text is not XML, as a text may hold a bare & or <. Without TEXT tags, all after the id is text."""
    last, end, place, texts = "/DOC", 0, "", list[str]()
    for line, found in matches(_TAG, data, name, progress):
        place, tag, inside = f"Line {line} of {name}", found[1].upper(), found.string[end : found.start()]
        if tag not in _MAY_FOLLOW[last]:
            raise InputError(f"{place} has {found[0][:60]} where <{_MAY_FOLLOW[last][0]}> should come.")
        if tag == "/DOCNO":
            key, id_place, texts = _key(inside.strip(), place), place, []
        elif tag == "/TEXT":
            texts.append(inside)
        elif tag == "/DOC":
            yield Entry(key, _without_markup("\n".join(texts or [inside])), None, id_place)
        last, end = tag, found.end()
    if not place:
        raise InputError(f"Line 1 of {name} should start a document with <DOC>, but the file has none.")
    if last != "/DOC":
        raise InputError(f"{place} has no <{_MAY_FOLLOW[last][0]}> after it; the file may be cut short.")


def _without_markup(text: str) -> str:
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), _MARKUP.sub(" ", text)).strip()


def positions(data: bytes, name: str, progress: Progress) -> Iterator[Entry]:
    place = ""
    for place, line in lines(data, name, progress):
        fields = line.split(maxsplit=4)
        if len(fields) not in (2, 4):
            raise InputError(f'{place} should hold "id position" or "query 0 id position", not {quoted(line)}.')
        yield Entry(_key(fields[-2], place), None, whole_number(fields[-1], "position", place), place)
    if not place:
        raise InputError(f"Line 1 of {name} should hold an id and a position, but the file is empty.")


def queries(data: bytes, name: str, progress: Progress) -> dict[str, str]:
    return dict(map(_query, limited(lines(data, name, progress), "queries")))


def _query(line: Line) -> tuple[str, str]:
    if found := re.fullmatch(r"([^\s:]+)[\s:]+(.+)", line.text):
        return plain_id(found[1]), found[2]
    raise InputError(f"{line.place} should hold a query's id and then its words, not {quoted(line.text)}.")


def _key(text: str, place: str) -> Key:
    if key := parse_id(text):
        return key
    raise InputError(f"{place} has the id {quoted(text)}; an id looks like {ID_EXAMPLE}.")
