"""Where the tables lie on a sheet, and what in them is not data: titles, footers, remarks, indexes and totals."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.arrays import Bools, Floats
from gtrank.basics.errors import quoted
from gtrank.files import labels
from gtrank.files.cells import Formula, Sheet, letter, marks_in, text_of, used_columns, value

Role = (
    Literal["header", "names", "data", "topic", "left out"]
    | Literal["publisher", "items", "demand", "cost", "boost"]  # of a market
    | Literal["outlet", "topics", "revenue", "costs", "other income", "currency", "advantage", "group"]  # of visits
)
Indices = Sequence[int]
ABOVE_THE_HEADER = "is above the header"
HIDDEN = "is hidden"
_MOST_TABLES = 10
_FAILED_NUMBER = re.compile(r"#[A-Z/0!?]*$|Err:\d+$|[-+~<>≈$€£ ]*[.,]?\d(?!\d*[-./]\d+[-./]\d).{0,6}$")


@dataclass(frozen=True)
class Line:
    """A row or column. `id` is its place in the file, as "row 3" or "column B"; `reason` says why it is left out."""

    id: str
    label: str = ""
    role: Role = "data"
    reason: str = ""

    def left_out(self, reason: str) -> Self:
        return replace(self, role="left out", reason=reason)

    @property
    def named(self) -> str:
        """For a sentence: `row 3 ("Ada")`."""
        if not self.id.startswith(("row ", "column ")):
            return f"the {self.id.partition(' ')[0]} {quoted(self.label)}"
        return f"{self.id} ({quoted(self.label)})" if self.label else self.id


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of cells, and their `cells.value`s. Rows and columns that hold nothing are not in it."""

    rows: tuple[Line, ...]
    columns: tuple[Line, ...]
    cells: NDArray[Any]
    values: Floats

    def turned(self) -> "Grid":
        return Grid(self.columns, self.rows, self.cells.T, self.values.T)

    def changed(self, change: Callable[[Line], Line]) -> "Grid":
        return replace(self, rows=tuple(map(change, self.rows)), columns=tuple(map(change, self.columns)))

    @property
    def lines(self) -> tuple[Line, ...]:
        return (*self.rows, *self.columns)

    def part(self, rows: Indices, columns: Indices) -> "Grid":
        box = np.ix_(rows, columns)
        lines = tuple(self.rows[i] for i in rows), tuple(self.columns[j] for j in columns)
        return Grid(*lines, self.cells[box], self.values[box])

    def text(self, row: int, column: int) -> str:
        return text_of(self.cells[row, column])

    @property
    def numeric(self) -> Bools:
        return ~np.isnan(self.values)

    @property
    def filled(self) -> Bools:
        return self.cells != ""

    @property
    def gaps(self) -> list[bool]:
        """For each row, whether an empty one comes before it in the file."""
        places = [_position(line) for line in self.rows]
        return [False, *(after - before > 1 for before, after in pairwise(places))]


def _position(line: Line) -> int:
    place = line.id.partition(" ")[2]
    return int(place) if place.isdecimal() else sum((ord(c) - 64) * 26**k for k, c in enumerate(reversed(place)))


def having(lines: Sequence[Line], *roles: Role) -> list[int]:
    return [index for index, line in enumerate(lines) if line.role in roles]


def grid_of(sheet: Sheet) -> Grid:
    """A sheet that is not empty. What is hidden is left out."""
    used = used_columns(sheet.rows)
    cells = np.empty((len(sheet.rows), len(used)), dtype=object)
    cells[:] = [[row.cell(column) for column in used] for row in sheet.rows]
    marks = marks_in(cells.flat, sheet.delimiter)
    number = cache(lambda cell: value(cell, marks))

    def line(place: str, hidden: bool) -> Line:
        return Line(place).left_out(HIDDEN) if hidden else Line(place)

    return Grid(
        tuple(line(f"row {row.line}", row.hidden) for row in sheet.rows),
        tuple(line(f"column {letter(column)}", column in sheet.hidden_columns) for column in used),
        cells,
        np.array([number(cell) for cell in cells.flat]).reshape(cells.shape),
    )


def tables_in(grid: Grid) -> list[Grid]:
    """The tables that lie under or beside each other, each with the titles above it."""
    found = [part for tier in _cut(grid, _lower_starts(grid)) for part in _cut(tier.turned(), _right_starts(tier))]
    return [table.turned() for table in found] if 1 < len(found) <= _MOST_TABLES else [grid]


def _cut(grid: Grid, starts: Iterator[int]) -> list[Grid]:
    edges, filled = [0, *starts, len(grid.rows)], grid.filled
    if len(edges) > _MOST_TABLES + 1:
        return [grid]
    return [grid.part(range(a, b), np.flatnonzero(filled[a:b].any(axis=0)).tolist()) for a, b in pairwise(edges)]


def _lower_starts(grid: Grid) -> Iterator[int]:
    """A lower table has the same header again, or after a gap a row of words with numbers under it."""
    head, gaps = header_row(grid), grid.gaps
    numbers, filled = grid.numeric.sum(axis=1), grid.filled.sum(axis=1)
    last, counted = head, numbers.cumsum()
    for i in range(head + 2, len(grid.rows) - 1):
        if filled[i] < 2 or i < last + 2 or not numbers[i + 1] or not counted[i - 1] - counted[last]:
            continue
        start = i
        while filled[start - 1] == 1 and not gaps[start] and start > last + 2:
            start -= 1
        again = filled[i] == filled[head] and (grid.cells[i, 1:] == grid.cells[head, 1:]).all()
        fresh = gaps[start] and not numbers[i] and not all(gaps[head + 1 : i]) and numbers[i + 1] >= filled[i] - 2
        if (again and are_years(grid.values[i][~np.isnan(grid.values[i])])) or (
            fresh and len(set(grid.cells[i]) - {""}) == filled[i]
        ):
            last = i
            yield start


def _right_starts(grid: Grid) -> Iterator[int]:
    """A table to the right has, after an empty column, its own column of names with numbers beside it."""
    numbers, gaps = grid.numeric.sum(axis=0), grid.turned().gaps
    words = grid.filled.sum(axis=0) - numbers
    for j in range(2, len(grid.columns) - 1):
        if gaps[j] and not gaps[j + 1] and words[j] > 1 and not numbers[j] and numbers[j + 1] and numbers[:j].any():
            yield j


def header_row(grid: Grid) -> int:
    """The row that best names the columns of numbers, above the first row that fills most of them with numbers."""
    numeric, filled = grid.numeric, grid.filled
    counts = numeric.sum(axis=0)
    if not counts.any():
        return int(filled.sum(axis=1).argmax())
    core = 2 * counts > counts.max()
    wordy = 2 * (filled & ~numeric).sum(axis=0) > counts.max() + counts
    if (after_names := core & np.logical_or.accumulate(wordy)).any():
        core = after_names
    numbers, named = numeric[:, core].sum(axis=1), filled[:, core].sum(axis=1)
    first = int((2 * numbers > core.sum()).argmax()) if (2 * numbers > core.sum()).any() else int(numbers.argmax())
    above = [i for i in range(first) if 2 * named[i] >= core.sum() and filled[i].sum() > 1]
    if not above:
        return first
    merit = {i: (len(set(grid.cells[i, core]) - {""}), -numbers[i]) for i in above}
    best, gaps = max(merit.values()), grid.gaps
    # Headings such as 2024 and 2025, under a title of several cells.
    if best[0] < core.sum() and are_years(grid.values[first, core]):
        return first
    tied = {i for i in above if merit[i] == best}
    return max(i for i in tied if gaps[i] or i - 1 not in tied)


def are_years(values: Floats) -> bool:
    return bool(((values > 1900) & (values < 2100)).all() and len(set(values)) == len(values))


def is_index(label: str, values: Floats) -> bool:
    """Whether a column numbers or ranks its rows: whole numbers under a heading that says so, or a count under none."""
    numbers = values[np.isfinite(values)]
    if not len(numbers) or (numbers % 1).any():
        return False
    return label in labels.INDEX if label else len(numbers) > 1 and bool((np.diff(numbers) == 1).all())


def holds_no_numbers(cells: NDArray[Any], values: Floats) -> bool:
    """Whether these cells are words only, with no number and nothing that was meant as one, such as 0.9* or #REF!."""
    return bool(np.isnan(values).all()) and not any(
        cell and (isinstance(cell, Formula) or _FAILED_NUMBER.match(cell)) for cell in cells
    )


def framed(grid: Grid, head: int, names: int) -> Grid:
    """The grid with its header row and its column of names, and every line labelled by them."""
    rows = [replace(line, label=grid.text(i, names)) for i, line in enumerate(grid.rows)]
    columns = [replace(line, label=grid.text(head, j)) for j, line in enumerate(grid.columns)]
    rows[head] = replace(rows[head], role="header", reason="")
    columns[names] = replace(columns[names], role="names", reason="")
    for i in range(head):
        rows[i] = Line(rows[i].id, first_text(grid, i)).left_out(ABOVE_THE_HEADER)
    return replace(grid, rows=tuple(rows), columns=tuple(columns))


def first_text(grid: Grid, row: int) -> str:
    return next((text_of(cell) for cell in grid.cells[row] if cell != ""), "")


def without_footers(grid: Grid) -> Grid:
    """Leave out the rows of a `framed` grid that are notes, wherever they stand."""
    rows, body, columns = list(grid.rows), having(grid.rows, "data"), having(grid.columns, "data")
    numeric, filled, gaps = grid.numeric, grid.filled, grid.gaps
    counts = numeric[body].sum(axis=0)
    core = [j for j in columns if 2 * counts[j] > counts[columns].max()]
    numbers, entries = numeric[:, core].sum(axis=1), filled.sum(axis=1)
    last_full = max((i for i in body if numbers[i] == len(core)), default=len(rows))
    for i in body:
        label, values = rows[i].label, grid.values[i, core]
        could_be_qualities = numbers[i] == filled[i, core].sum() > 0 and not (values > 100).any()
        if labels.is_note(label) and could_be_qualities:
            is_note = label.partition("=")[0] in labels.SAMPLE_SIZE and bool((values > 1).any())
        elif numbers[i] == len(core) > 0:
            is_note = labels.is_note(label)
        elif labels.is_note(label) or label.endswith(":") or (entries[i] == 1 and not numbers[i]):
            is_note = True
        else:
            below = i > last_full and any(gaps[last_full + 1 : i + 1]) and not all(gaps[body[0] : last_full + 1])
            is_note = (below or not label) and (holds_no_numbers(grid.cells[i, core], values) or any(values > 100))
            is_note = is_note and (below or not numbers[i])
        if is_note:
            reason = "is a note" if entries[i] > 1 else "has no numbers"
            rows[i] = Line(rows[i].id, label or first_text(grid, i)).left_out(reason)
    return replace(grid, rows=tuple(rows))


def summary_of(line: Floats, others: Floats) -> str:
    """ "sum" or "average" if `line`, shape (k,), is that of `others`, shape (n, k), to the decimals shown; or ""."""
    known = np.isfinite(line) & np.isfinite(others).all(axis=0)
    if not len(others) or not known.any():
        return ""
    line, others = line[known], others[:, known]
    shown, given = _decimals(line), _decimals(others)
    # Whole numbers and tenths are taken as exact. Finer ones may have been rounded for display themselves.
    blur = 0.499 * 10.0**-given * (given >= 2)
    slack = 0.5 * 10.0 ** -max(shown, min(given, 1)) + 1e-9
    if (abs(line - others.sum(axis=0)) <= slack + blur * len(others)).all():
        return "sum"
    return "average" if (abs(line - others.mean(axis=0)) <= slack + blur).all() else ""


def _decimals(values: Floats) -> int:
    return next((places for places in range(9) if (abs(values.round(places) - values) < 1e-11).all()), 9)
