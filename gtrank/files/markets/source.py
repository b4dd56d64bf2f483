"""A file or pasted text, parsed once into the tables that it holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.files import layout
from gtrank.files.cells import Cell, Rows, Sheet, used_columns
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.delimited import text_sheet
from gtrank.files.layout import Grid
from gtrank.files.market_table import CORNER, DEMAND, ITEM
from gtrank.files.markets import shapes
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.tables import Table, read_sheets
from gtrank.files.text import check_size
from gtrank.files.visits.words import is_of_counts
from gtrank.files.workbook import MARKET_SHEET, PLAN_SHEET, RULES_SHEET, VISITS_SHEET, plan_table, rules_table
from gtrank.model.faults import MOST_CHOICES, MOST_PUBLISHERS, MOST_TOPICS

MOST_ROWS = MOST_PUBLISHERS * MOST_CHOICES + 100
_MOST_CATALOGUE_CELLS = MOST_ROWS * (2 * MOST_TOPICS + 4)  # names, items, qualities, costs and boosts
MOST_LONG_CELLS = 1_000_000  # of a keyword export, or of visits in long form
_OUR_START = re.compile(f"\ufeff{CORNER},.*\r\n{DEMAND}[^,;\t\n]*,".encode())


@dataclass(frozen=True)
class Part:
    """A sheet, or one of several tables on it. It has a grid, or else the fault that kept it from being read."""

    name: str
    grid: Grid | None
    hidden: bool = False
    fault: str = ""
    untouched: bool = False
    delimiter: str = ""

    @cached_property
    def understood(self) -> Grid:
        assert self.grid is not None
        return shapes.understood(self.grid)


@dataclass(frozen=True)
class Source:
    """`rules` is a market's sheet Rules, and `plan` a forecast's sheet Plan.

    `data` is the file, when it begins as the CSV that gtrank writes for a market does.
    """

    name: str
    parts: tuple[Part, ...]
    rules: Table | None = None
    data: bytes = b""
    plan: Table | None = None

    @property
    def label(self) -> str:
        """The name as it goes into messages."""
        return isolated(self.name)


def parse(data: bytes, name: str, most_cells: int = shapes.MOST_CELLS) -> Source:
    """Raises InputError for what no choice can mend: a file that is unreadable, empty or too large.

    `most_cells` is how many of a workbook's cells are worth unpacking.
    """
    ours = _OUR_START.match(data) is not None
    first = dict.fromkeys(("", MARKET_SHEET), _MOST_CATALOGUE_CELLS)
    first |= dict.fromkeys((RULES_SHEET, VISITS_SHEET, PLAN_SHEET), shapes.MOST_CELLS)
    sheets = read_sheets(
        data,
        name,
        limit=MOST_BYTES,
        most_rows=MOST_ROWS,
        most_cells=most_cells,
        delimiter="," if ours else "",
        first=first,
    )
    return _source(sheets, name, data if ours else b"")


def parse_text(text: str, name: str = "the pasted table") -> Source:
    check_size(len(text), name, MOST_BYTES)
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    return _source([text_sheet(text, name, _MOST_CATALOGUE_CELLS, MOST_ROWS)], name)


def from_cells(rows: Sequence[Sequence[Cell]], name: str = "the grid") -> Source:
    """Cells typed on screen, to be read with `Choices(literal=True)`."""
    data = rows_to_csv(rows)
    check_size(len(data), name, MOST_BYTES)
    text = data.decode("utf-8-sig")
    return _source([text_sheet(text, name, _MOST_CATALOGUE_CELLS, MOST_ROWS, ",")], name, split=False)


def from_rows(rows: Iterable[list[Cell]], name: str) -> Source:
    """A table that a program holds, whose numbers are numbers already."""
    found = Rows(name, MOST_ROWS, MOST_LONG_CELLS)
    for line, cells in enumerate(rows, 1):
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            found.add(line, cells)
    return _source([Sheet("", tuple(found.rows))], name, split=False)


def _source(sheets: Sequence[Sheet], name: str, data: bytes = b"", *, split: bool = True) -> Source:
    rules, plan, cells_left, label = None, None, shapes.MOST_CELLS, isolated(name)
    parts: dict[str, list[Part]] = {}
    for sheet in sorted(sheets, key=lambda sheet: (sheet.name not in (MARKET_SHEET, VISITS_SHEET), sheet.hidden)):
        size = len(sheet.rows) * len(used_columns(sheet.rows))
        if size <= _MOST_CATALOGUE_CELLS and sheet.name in ("", MARKET_SHEET) and _is_catalogue(sheet):
            size = 0
        if cells_left < size <= MOST_LONG_CELLS and _counts_visits(sheet):
            size = 0
        if table := rules_table(sheet, name):
            rules = table
        elif table := plan_table(sheet, name):
            plan = table
        elif sheet.fault or size > cells_left:
            subject = f"{label} (sheet {quoted(sheet.name)})" if len(sheets) > 1 else label
            fault = f"{subject} goes past the limit of {shapes.MOST_CELLS:,} cells; copy the market to a new file."
            parts[sheet.name] = [Part(sheet.name, None, sheet.hidden, sheet.fault or fault)]
        elif sheet.rows:
            cells_left -= size
            grid = layout.grid_of(sheet)
            tables = layout.tables_in(grid) if split else [grid]
            parts[sheet.name] = [
                Part(_title(sheet, table, len(tables)), table, sheet.hidden, "", sheet.untouched, sheet.delimiter)
                for table in tables
            ]
    found = tuple(part for sheet in sheets for part in parts.get(sheet.name, ()))
    if all(part.grid is None for part in found):
        raise InputError(found[0].fault if found else f"{label} is empty.")
    return Source(name, found, rules, data, plan)


def _is_catalogue(sheet: Sheet) -> bool:
    """Only a catalogue can be a market and have very many cells."""
    return any(row.text(1).casefold() == ITEM.casefold() for row in sheet.rows[:10])


def _counts_visits(sheet: Sheet) -> bool:
    return any(is_of_counts(text) for row in sheet.rows[:10] for text in row.entries)


def _title(sheet: Sheet, table: Grid, tables: int) -> str:
    """The sheet's name, and the table's range where it shares the sheet: "Data A1:D4"."""
    if tables == 1:
        return sheet.name
    corners = (table.columns[end].id.split()[1] + table.rows[end].id.split()[1] for end in (0, -1))
    return f"{sheet.name} {':'.join(corners)}".strip()
