"""A CSV file or workbook as a header and rows, however it was saved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.files import labels
from gtrank.files.cells import MOST_COLUMNS, Cell, Row, Sheet, letter, marks_in, number_fault, used_columns, value
from gtrank.files.delimited import text_sheet
from gtrank.files.numbers import readings, without_unit
from gtrank.files.text import MEGABYTE, check_size, decode
from gtrank.files.xlsx import workbook_sheets

__all__ = ["MOST_COLUMNS", "Row", "Table", "end_of_data", "is_table", "read_sheets", "read_table", "table_of"]
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".fods", ".numbers")


@dataclass(frozen=True)
class Table:
    """Rows under a header. Titles above the header, empty rows and empty columns are set aside. `name` is isolated."""

    name: str
    title: str
    head: Row
    rows: tuple[Row, ...]
    letters: tuple[str, ...]
    delimiter: str

    @property
    def header(self) -> tuple[str, ...]:
        return tuple(self.head.text(column) for column in range(len(self.head.cells)))

    def place(self, row: Row, column: int) -> str:
        """A cell's name for a message: `Cell B3 of market.csv (column "Health")`."""
        heading = self.head.text(column) if row is not self.head else ""
        place = f"Cell {self.letters[column]}{row.line} of {self.name}"
        return f"{place} (column {quoted(heading)})" if heading else place

    def number(self, row: Row, column: int, typed: Cell = "") -> float:
        """A cell as a finite number. The table's other cells decide whether "1,234" has a decimal comma."""
        number = value(row.cell(column), self._marks)
        if not abs(number) < float("inf"):
            raise InputError(f"{self.place(row, column)} {number_fault(row.cell(column), typed)}.")
        return number

    @cached_property
    def _marks(self) -> str:
        return marks_in((cell for row in self.rows for cell in row.cells), self.delimiter)


def is_table(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".tab", ".txt", *_WORKBOOKS, *_OTHER_WORKBOOKS))


def read_sheets(
    data: bytes,
    name: str,
    *,
    limit: int,
    most_rows: int,
    most_cells: int | None = None,
    delimiter: str = "",
    first: Mapping[str, int] | None = None,
) -> list[Sheet]:
    """The sheets of an xlsx workbook, or text as one sheet with no name.

    The file has at most `limit` bytes, and its sheets together `most_cells`, by default as many. The sheets named in
    `first` are read first, each with the limit of cells that it gives.
    """
    most_cells, first = most_cells or limit, first or {}
    check_size(len(data), name, limit)
    ending, name = name.lower(), isolated(name)
    if ending.endswith(_OTHER_WORKBOOKS):
        raise InputError(f"{name} is in a format that gtrank does not read; save it as xlsx or CSV.")
    if ending.endswith(_WORKBOOKS) or data.startswith(b"PK\x03\x04"):
        return workbook_sheets(data, name, most_rows, most_cells, first)
    return [text_sheet(decode(data, name), name, first.get("", most_cells), most_rows, delimiter)]


def read_table(data: bytes, name: str, *, limit: int = MEGABYTE, most_rows: int = 10_000) -> Table:
    """Read CSV (commas, semicolons or tabs), or the first sheet of an xlsx workbook that holds a table."""
    sheets = sorted(read_sheets(data, name, limit=limit, most_rows=most_rows), key=lambda sheet: sheet.hidden)
    for sheet in sheets:
        if sheet.fault:
            raise InputError(sheet.fault)
        if sum(len(row.cells) > 1 for row in sheet.rows) > 1:
            return table_of(sheet, name)
    if notes := next((sheet for sheet in sheets if sheet.rows), None):
        return table_of(notes, name)
    raise InputError(f"{isolated(name)} is empty.")


def table_of(sheet: Sheet, name: str) -> Table:
    """A sheet that is not empty, as one table in which every column has a heading."""
    rows, name = sheet.rows, isolated(name)
    start = _header_index(rows)
    title, used = next((text for row in rows[:start] for text in row.entries), ""), used_columns(rows[start:])
    head, *body = (Row(row.line, tuple(row.cells[c] for c in used if c < len(row.cells))) for row in rows[start:])
    for row in body:
        if len(row.cells) > len(head.cells):
            raise InputError(
                f"Row {row.line} of {name} has {len(row.cells)} cells but the header in row {head.line} has "
                f"{len(head.cells)}; name every column, and put quotes around text or numbers that hold the separator."
            )
    return Table(name, title, head, tuple(body), tuple(letter(column) for column in used), sheet.delimiter)


def end_of_data(rows: Sequence[Row]) -> int:
    """Closing rows are not data if they are lone remarks, or start with a word such as "Total" as no other row does."""
    firsts = [row.entries[0] for row in rows]
    counts = Counter(firsts)
    for end in range(len(rows), 0, -1):
        label, is_lone = firsts[end - 1], len(rows[end - 1].entries) == 1
        is_closing_word = label in labels.TOTAL or label in labels.STATISTIC or labels.is_note(label)
        is_summary = is_closing_word and counts[label] == 1
        if not is_summary and not (is_lone and not readings(without_unit(label)[0])):
            return end
    return 0


def _header_index(rows: Sequence[Row]) -> int:
    """Skip titles: leading rows with one entry, and narrow rows above a full row with fewer numbers than the next."""
    width = Counter(len(row.cells) for row in rows if len(row.cells) > 1).most_common(1)
    if not width:
        return 0
    full = next(index for index, row in enumerate(rows) if len(row.cells) >= width[0][0])
    numbers = [
        sum(isinstance(cell, float) or bool(readings(cell)) for cell in row.cells) for row in rows[full : full + 9]
    ]
    if numbers[0] == 0 or numbers[0] < min(numbers[1:], default=0):
        return full
    return next((index for index, row in enumerate(rows[:full]) if len(row.entries) > 1), full)
