"""An uploaded table as columns of numbers."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.errors import InputError, quoted
from gtrank.files.numbers import readings
from gtrank.files.tables import Row, Table, read_table
from gtrank.files.text import MEGABYTE
from gtrank.labs.duels.regression import MOST_POINTS
from gtrank.labs.duels.samples import FEWEST_ROWS, Dataset

LARGEST_FILE = 5 * MEGABYTE
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", ".", ".."})
_SUMMARY = re.compile(r"(grand total|totals?|sum|average|mean):?", re.IGNORECASE)
_WITH_UNIT = re.compile(
    r"(?P<sign>[-−+]?)(?P<before>[$£€¥₹]?)\s?(?P<number>-?\d[\d.,]*)\s?(?P<after>[^\d\s.,:/-]\S{0,9})?"
)
_PROBED_CELLS = 200


def read_dataset(data: bytes, name: str) -> Dataset:
    """Read CSV or xlsx with a header and one row a point. Columns of text and closing totals are set aside."""
    table = read_table(data, name, limit=LARGEST_FILE, most_rows=MOST_POINTS)
    if all(readings(heading) for heading in table.header):
        raise InputError(f"Row {table.head.line} of {name} holds only numbers; add a first row that names the columns.")
    rows, notes = list(table.rows), []
    while rows and _ends_in_footer(rows):
        notes.append(f"Row {rows.pop().line} is a total or a note, and is left out.")
    if len(rows) < FEWEST_ROWS:
        raise InputError(f"The duel needs at least {FEWEST_ROWS} rows under the header, and {name} has {len(rows)}.")

    for column in range(len(table.header)):
        rows = _without_unit(rows, column)
    table = replace(table, rows=tuple(rows))
    numeric = [column for column, heading in enumerate(table.header) if heading and _mostly_numbers(rows, column)]
    if len(numeric) < 2:
        raise InputError(
            f"The duel needs two named columns of numbers, each in one unit, and {name} has {len(numeric)}."
        )
    heading, count = Counter(table.header[column] for column in numeric).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} has {count} columns named {quoted(heading)}; give each its own name.")
    if unused := [column for column in range(len(table.header)) if column not in numeric]:
        names = [quoted(table.header[c]) if table.header[c] else f"column {table.letters[c]}" for c in unused]
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        notes.append(f"Columns left out, as they lack numbers or a name: {', '.join(names[:5])}{more}.")

    columns, faults = {}, {}
    for column in numeric:
        heading = table.header[column]
        try:
            columns[heading] = _numbers(table, rows, column)
        except InputError as error:
            columns[heading], faults[heading] = np.full(len(rows), np.nan), str(error)
    return Dataset(name, columns, faults, tuple(notes))


def _ends_in_footer(rows: list[Row]) -> bool:
    """Whether the last row is a lone remark, or starts with a word such as "Total" that no other row has there."""
    (column, label), *others = ((c, text) for c in range(len(rows[-1].cells)) if (text := rows[-1].text(c)))
    if _SUMMARY.fullmatch(label):
        return all(row.text(column) != label for row in rows[:-1])
    return not others and not readings(label)


def _without_unit(rows: list[Row], column: int) -> list[Row]:
    """The rows without a currency sign or unit that every value in this column carries, as in "£900" or "54 kg"."""
    units, bare = set(), {}
    for index, row in enumerate(rows):
        if (text := row.text(column)).lower() in _MISSING:
            continue
        if not (parts := _WITH_UNIT.fullmatch(text)) or readings(text):
            return rows
        units.add((parts["before"], parts["after"]))
        bare[index] = Row(row.line, (*row.cells[:column], parts["sign"] + parts["number"], *row.cells[column + 1 :]))
    return [bare.get(index, row) for index, row in enumerate(rows)] if len(units) == 1 else rows


def _mostly_numbers(rows: list[Row], column: int) -> bool:
    filled = [text for row in rows if (text := row.text(column)).lower() not in _MISSING]
    probed = filled[:: len(filled) // _PROBED_CELLS + 1]
    return 2 * sum(bool(readings(text)) for text in probed) > len(probed)


def _numbers(table: Table, rows: list[Row], column: int) -> Floats:
    """The column's values. Each distinct text is parsed once, since large tables repeat theirs."""
    texts, values = [row.text(column) for row in rows], {}
    for text, row in zip(texts, rows, strict=True):
        if text not in values:
            values[text] = np.nan if text.lower() in _MISSING else table.number(row, column)
    return np.array([values[text] for text in texts])
