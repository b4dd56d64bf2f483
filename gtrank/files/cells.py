"""Cells, rows and sheets, as every kind of table file gives them."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from gtrank.basics.errors import InputError, quoted
from gtrank.files.numbers import decimal_marks, in_ascii, readings
from gtrank.files.units import Unit

Cell = str | float
MOST_COLUMNS = 500
_ERROR = re.compile(r"#(?:N/A|NV|N/D|[¡¿]?[A-Z/0]+[!?])|Err:\d{3}")


class Percent(float):
    """A workbook's number that is shown as a percentage: 0.9 for 90%."""


class WithUnit(float):
    """A workbook's number whose format shows a currency, or thousands or millions."""

    unit = Unit()


class Money(WithUnit):
    """A workbook's number that is shown with a currency."""


class Formula(str):
    """A workbook's formula that was saved without its result."""


class ErrorValue(str):
    """What a workbook's formula gave in place of a result, such as #REF!."""


def text_of(cell: Cell) -> str:
    """A number that a workbook stored as 2024.0 is "2024"."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def is_error(text: str) -> bool:
    """Whether this is how a spreadsheet writes an ErrorValue as text."""
    return _ERROR.fullmatch(text) is not None


def is_percent(cell: Cell) -> bool:
    return "%" in in_ascii(cell) if isinstance(cell, str) else isinstance(cell, Percent)


@dataclass(frozen=True)
class Row:
    """The cells of one row, without trailing empty ones, and its line in the file."""

    line: int
    cells: tuple[Cell, ...]
    hidden: bool = False

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, column: int) -> str:
        return text_of(self.cell(column))

    @property
    def entries(self) -> list[str]:
        """The text of each cell that is not empty."""
        return [text_of(cell) for cell in self.cells if cell != ""]


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything. Text has a `delimiter` and no name. A sheet past the limits has only its `fault`.

    `untouched` says that gtrank wrote the workbook, and no spreadsheet program has saved it since.
    """

    name: str
    rows: tuple[Row, ...] = ()
    delimiter: str = ""
    hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    fault: str = ""
    untouched: bool = False


class Rows:
    """Collects rows, and refuses at the first one that passes a limit."""

    def __init__(self, name: str, most_rows: int, most_cells: int) -> None:
        self.name, self.most_rows, self.most_cells = name, most_rows, most_cells
        self.rows: list[Row] = []
        self.cells = 0

    def check_column(self, line: int, column: int) -> None:
        if column >= MOST_COLUMNS:
            raise InputError(
                f"Cell {letter(column)}{line} of {self.name} lies beyond the limit of {MOST_COLUMNS} columns; clear it."
            )

    def add(self, line: int, cells: list[Cell], hidden: bool = False) -> None:
        """`cells` ends in one that is not empty."""
        self.check_column(line, len(cells) - 1)
        if len(self.rows) == self.most_rows:
            raise InputError(f"{self.name} has more than {self.most_rows:,} rows, which is the limit.")
        self.count(len(cells))
        self.rows.append(Row(line, tuple(cells), hidden))

    def count(self, cells: int) -> None:
        self.cells += cells
        self.check_cells(self.cells)

    def check_cells(self, cells: int) -> None:
        if cells > self.most_cells:
            raise InputError(f"{self.name} has more than {self.most_cells:,} cells, which is the limit.")


def used_columns(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell != ""})


def letter(column: int) -> str:
    """A column's letters, counting from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def marks_in(cells: Iterable[Cell], delimiter: str) -> str:
    """The decimal marks that these cells prove to be in use. Without proof, commas between cells suggest a point."""
    proven = "".join(decimal_marks({cell for cell in cells if isinstance(cell, str)}))
    return proven or ("?" if delimiter == "," else "")


def value(cell: Cell, marks: str) -> float:
    """A cell's number: NaN if it is none, and infinity if it has two readings that `marks_in` did not settle."""
    if isinstance(cell, float):
        return float(cell)
    values = readings(cell)
    if len(set(values.values())) < 2:
        return next(iter(values.values()), math.nan)
    return values.get("." if marks == "?" and "." in cell else marks, math.inf)


def number_fault(cell: Cell, typed: Cell = "") -> str:
    """Why a cell has no `value`, and the remedy, to follow the cell's name in a sentence.

    `typed` is what the file holds, when `cell` was made from that.
    """
    if isinstance(cell, Formula):
        return "holds a formula that was never calculated; open the file in a spreadsheet program and save it again"
    if cell == "":
        return "is empty; type a number there, or 0 for none"
    if len(values := readings(text_of(cell))) < 2:
        return f"holds {quoted(typed or cell)}, which is not a number"
    low, high = sorted(values.values(), key=abs)
    return (
        f"holds {quoted(typed or cell)}, which could mean {low:g} or {high:g}; "
        "drop the thousands separator, or add a 0 after the decimals"
    )
