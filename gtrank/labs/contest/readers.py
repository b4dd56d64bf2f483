"""A competition from its files: which of them to read, and how they fit together."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

from gtrank.basics.errors import InputError
from gtrank.basics.wording import listed
from gtrank.files.text import Files, check_size, read_bytes
from gtrank.labs.contest import table, trec
from gtrank.labs.contest.competition import MOST_BYTES, Competition, Entry, Key, limited, repeated
from gtrank.solvers.budget import Progress, part_of, silent

MOST_FILES = 20_000
_KINDS = {
    "texts": r".*\.trectext(\.txt)?",
    "positions": r"(.*\.)?positions?(\.txt)?",
    "table": r".*\.(csv|tsv|xlsx|xlsm|xls|ods|numbers)",
    "queries": r".*queries.*\.txt|queries",
}
_PUBLISHED = {"texts", "positions"}
_DOCUMENTS = {*_PUBLISHED, "table"}
_HIDDEN = (".", "~$", "__MACOSX")


def load_competition(path: str | Path) -> Competition:
    """Read a folder of competition files, with its subfolders, or one file."""
    path = Path(path)
    if not os.path.isdir(path):
        return read_competition({path.name: read_bytes(path, MOST_BYTES)})
    names = list(islice(_walk(path), MOST_FILES + 1))
    is_vast = len(names) > MOST_FILES
    files = {name: b"" for name in sorted(names) if not (is_vast and "/" in name)}
    if not _DOCUMENTS & set(map(_kind, files)):
        reason = f", and its subfolders pass the limit of {MOST_FILES:,} files" if is_vast else ""
        raise InputError(f"{path} holds no .trectext, .position, CSV or xlsx file{reason}.")
    size = 0
    for name in _chosen(files):
        files[name] = read_bytes(path / name, MOST_BYTES)
        check_size(size := size + len(files[name]), str(path), MOST_BYTES)
    return read_competition(files)


def _walk(top: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if not name.startswith(_HIDDEN)]
        files = (Path(folder, name) for name in names if not name.startswith(_HIDDEN))
        yield from (file.relative_to(top).as_posix() for file in files if os.path.isfile(file))


def read_competition(files: Files, *, progress: Progress = silent) -> Competition:
    """Read files by name or path: .trectext, .position and queries.txt, or else CSV or xlsx tables."""
    check_size(sum(map(len, files.values())), "The competition", MOST_BYTES)
    chosen = _chosen(files)
    unused = tuple(sorted(files.keys() - chosen.keys()))
    order = sorted(chosen, key=lambda name: list(_KINDS).index(chosen[name]))
    parts = {name: part_of(progress, turn / len(order), 1 / len(order)) for turn, name in enumerate(order)}
    named = {kind: [(files[name], name, parts[name]) for name in order if chosen[name] == kind] for kind in _KINDS}
    notes = [f"Not used: {listed(unused, 7)}."] if unused else []
    try:
        texts = limited(entry for file in named["texts"] for entry in trec.documents(*file))
        places = limited(entry for file in named["positions"] for entry in trec.positions(*file))
        rows = limited(entry for file in named["table"] for entry in table.entries(*file, notes))
        if not (entries := rows or _joined(texts, places)):
            advice = "unpack the zip file" if any(n.lower().endswith(".zip") for n in files) else "add a .trectext file"
            raise InputError(f"These files hold no competition; {advice}, or give a CSV.")
    except InputError as error:
        if skipped := [name for name in unused if _kind(name) in _DOCUMENTS]:
            raise InputError(f"{error} Not used, since other files take their place: {listed(skipped, 4)}.") from None
        raise
    queries = {entry.key.query: entry.key.query for entry in rows if not entry.key.query.isdecimal()}
    for file in named["queries"]:
        queries |= trec.queries(*file)
    return Competition(tuple(entries), queries, tuple(notes), unused)


def added(files: Files, new: Files) -> Files:
    """The files in use once `new` ones come. They join only to supply what is lacking, such as the texts' positions.

    Any other documents are another competition, which takes the place of all the files.
    """
    new = {name: data for name, data in new.items() if not any(f"/{start}" in name for start in _HIDDEN)}
    before, after = (set(_chosen(some).values()) for some in (files, new))
    had, come = before & _DOCUMENTS, after & _DOCUMENTS
    if had and come and (had & come or "table" in had | come):
        return new
    return {name: data for name, data in files.items() if _kind(name) not in after} | new


def _kind(name: str) -> str | None:
    last = name.rpartition("/")[2].lower()
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, last)), None)


def _chosen(names: Collection[str]) -> dict[str, str]:
    """The files to read, with their kinds. Subfolders may hold backups, so they supply only what the top lacks."""
    kinds = {name: kind for name in names if (kind := _kind(name))}
    if not kinds:
        return {name: "table" for name in names if len(names) == 1 and not name.lower().endswith(".zip")}
    folders = [name.split("/")[:-1] for name in kinds]
    depth = sum(1 for _ in takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False)))
    on_top = {kind for name, kind in kinds.items() if name.count("/") == depth}
    forms = on_top & _DOCUMENTS or set(kinds.values())
    other_form = {"table"} if forms & _PUBLISHED else _PUBLISHED
    return {
        name: kind
        for name, kind in kinds.items()
        if kind not in other_form and (name.count("/") == depth or kind not in on_top)
    }


def _joined(texts: list[Entry], positions: list[Entry]) -> list[Entry]:
    if not texts:
        return positions
    known = {entry.key for entry in texts}
    placed: dict[Key, Entry] = {}
    for entry in positions:
        if entry.key in placed:
            raise repeated(entry.key, entry.place, placed[entry.key].place)
        if entry.key not in known and entry.key.round > 0:
            raise InputError(f"{entry.place} gives a position to a document that no .trectext file holds.")
        placed[entry.key] = entry
    # The first text of a key takes its position and that line; a repeat keeps its own line, to be reported.
    repeats = len(known) < len(texts)
    return [replace(placed[e.key], text=e.text) if e.key in placed and not repeats else e for e in texts]
