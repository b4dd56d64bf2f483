"""A competition as a plain table: one row for each document."""

import re
from collections.abc import Iterator

from gtrank.basics.errors import InputError
from gtrank.files.numbers import readings
from gtrank.files.tables import Row, Table, end_of_data, read_table
from gtrank.labs.contest.competition import MOST_BYTES, MOST_DOCUMENTS, Entry, Key, plain_id, whole_number
from gtrank.solvers.budget import Progress

_COLUMNS = {
    "query": ("query", "queryid", "qid", "topic"),
    "round": ("round", "roundnumber", "epoch"),
    "author": ("author", "authorid", "publisher", "player"),
    "text": ("text", "document"),
    "position": ("position", "positions", "rank"),
    "ranker": ("ranker",),
}


def entries(data: bytes, name: str, progress: Progress, notes: list[str]) -> Iterator[Entry]:
    """What is left out is added to `notes`."""
    table = read_table(data, name, limit=MOST_BYTES, most_rows=MOST_DOCUMENTS + 10)
    columns = _columns(table)
    rows = _without_footer(table, columns["round"], notes)
    if not rows:
        raise InputError(f"Line {table.head.line} of {name} is a header with nothing under it.")
    spellings: dict[tuple[str, str], str] = {}
    # A text of several lines makes a spreadsheet's rows differ from the file's lines.
    unit = "Line" if table.delimiter else "Row"
    for row in rows:
        progress(row.line / rows[-1].line)
        place = f"{unit} {row.line} of {name}"
        cells = {field: row.text(column) for field, column in columns.items()}
        names = {}
        for field in ("ranker", "query", "author"):
            if cells.get(field) == "":
                raise InputError(f"{place} has no {field}; fill it in on every row.")
            text = plain_id(" ".join(cells.get(field, "").split()))
            names[field] = spellings.setdefault((field, text.casefold()), text)  # "ada" and "Ada" are one author
        if "\n" in cells.get("text", ""):
            unit = "Row"
            if table.delimiter and re.search(_row_start(table.delimiter), cells["text"]):
                raise InputError(f"{place} has a text that runs on into the next rows; close its quote.")
        key = Key(names["ranker"], names["query"], whole_number(cells["round"], "round", place), names["author"])
        position = whole_number(cells["position"], "position", place) if cells.get("position") else None
        yield Entry(key, cells.get("text"), position, place)


def _without_footer(table: Table, round_column: int, notes: list[str]) -> tuple[Row, ...]:
    """A row with a round is a document, however it starts."""
    dated = (end for end in range(len(table.rows), 0, -1) if readings(table.rows[end - 1].text(round_column)))
    rows = table.rows[: max(end_of_data(table.rows), next(dated, 0))]
    if footer := table.rows[len(rows) :]:
        notes.append(f"The footer of {table.name}, from row {footer[0].line}, is left out.")
    return rows


def _row_start(delimiter: str) -> str:
    """A line that starts as the rows do: query, round and author, with no space after a separator as prose has."""
    return rf"\n[^{delimiter}\n]+{delimiter}[0-9]{{1,2}}{delimiter}[^{delimiter}\s][^{delimiter}\n]*{delimiter}"


def _columns(table: Table) -> dict[str, int]:
    header = [re.sub(r"[\W_]", "", heading.lower()) for heading in table.header]
    place = f"Line {table.head.line} of {table.name}"
    columns = {}
    for field, spellings in _COLUMNS.items():
        if heading := next((spelling for spelling in spellings if spelling in header), None):
            if header.count(heading) > 1:
                raise InputError(f'{place} names the column "{heading}" twice; keep one.')
            columns[field] = header.index(heading)
    for field in ("query", "round", "author", *(() if "position" in columns else ("text",))):
        if field not in columns:
            raise InputError(
                f'{place} has no column "{field}"; the header should name query, round, author, text and position.'
            )
    return columns
