"""An uploaded table as columns of numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import counted, listed
from gtrank.files import labels
from gtrank.files.cells import Cell, Sheet, text_of
from gtrank.files.numbers import readings, without_unit
from gtrank.files.tables import Row, Table, end_of_data, read_sheets, table_of
from gtrank.files.text import MEGABYTE, Files
from gtrank.labs.duels.regression import MOST_POINTS
from gtrank.labs.duels.samples import FEWEST_ROWS, LONGEST_NAME, Dataset
from gtrank.solvers.budget import Progress, part_of, silent

LARGEST_FILE = 5 * MEGABYTE
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", ".", ".."})
_ID = re.compile(r"(?i:(^|[\W_])id($|[\W_]))|[a-z]I[dD]$")
_PROBED_CELLS = 200


def read_datasets(files: Files, progress: Progress = silent) -> dict[str, Dataset]:
    """Each sheet of one file that holds a header and one row a point, by name. CSV is one sheet, with no name."""
    ((name, data),) = files.items()
    found, faults = {}, []
    sheets = read_sheets(data, name, limit=LARGEST_FILE, most_rows=MOST_POINTS)
    sheets = sorted((sheet for sheet in sheets if sheet.rows or sheet.fault), key=lambda sheet: sheet.hidden)
    for turn, sheet in enumerate(sheets):
        part = part_of(progress, turn / len(sheets), 1 / len(sheets))
        try:
            found[sheet.name[:LONGEST_NAME]] = _dataset(sheet, name, part)
        except InputError as error:
            faults.append((sheet, str(error)))
    if not found:
        raise InputError(max(faults, key=lambda f: len(f[0].rows) or np.inf)[1] if faults else f"{name} is empty.")
    skipped = tuple(f"Sheet {quoted(sheet.name)} is left out. {fault}" for sheet, fault in faults[:3])
    return {sheet: replace(dataset, notes=dataset.notes + skipped) for sheet, dataset in found.items()}


def _dataset(sheet: Sheet, name: str, progress: Progress) -> Dataset:
    progress(0)
    if sheet.fault:
        raise InputError(sheet.fault)
    table = table_of(sheet, name)
    header = [heading[:LONGEST_NAME] for heading in table.header]
    if all(map(readings, header)):
        raise InputError(f"Row {table.head.line} of {name} holds only numbers; add a first row that names the columns.")
    rows = table.rows[: end_of_data(table.rows)]
    if len(rows) < FEWEST_ROWS:
        raise InputError(f"The duel needs at least {FEWEST_ROWS} rows under the header, and {name} has {len(rows)}.")

    cells = []
    for column in range(len(header)):
        progress(column / len(header) / 2)
        cells.append(_bare([row.cell(column) for row in rows]))
    numeric = [column for column, heading in enumerate(header) if heading and _mostly_numbers(cells[column])]
    if len(numeric) < 2:
        raise InputError(
            f"The duel needs two named columns of numbers, each in one unit, and {name} has {len(numeric)}."
        )
    heading, count = Counter(header[column] for column in numeric).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} has {count} columns named {quoted(heading)}; give each its own name.")

    bare = replace(table, rows=tuple(map(Row, (row.line for row in rows), zip(*cells, strict=True))))
    columns, faults = {}, {}
    for column in numeric:
        progress(0.5 + column / len(header) / 2)
        try:
            columns[header[column]] = _numbers(bare, column, rows)
        except InputError as error:
            columns[header[column]], faults[header[column]] = np.full(len(rows), np.nan), str(error)
    ids = tuple(heading for heading, values in columns.items() if _is_id(heading, values))
    unused = [
        quoted(heading) if heading else f"column {table.letters[c]}"
        for c, heading in enumerate(header)
        if c not in numeric
    ]
    hidden = sum(row.hidden for row in sheet.rows)
    notes = {
        "Left out above the header": [quoted(table.title)] if table.title else [],
        "Left out as totals or notes": [f"row {row.line}" for row in table.rows[len(rows) :]],
        "Left out, as they lack numbers or a name": unused,
        "Not used unless you choose them, as they only number the rows": list(map(quoted, ids)),
        "Hidden in the file, but read": [counted(hidden, "row")] if hidden else [],
    }
    sentences = tuple(f"{why}: {listed(cases, 6)}." for why, cases in notes.items() if cases)
    return Dataset(name, columns, faults, sentences, ids)


def _bare(cells: list[Cell]) -> list[Cell]:
    """A column with its gaps empty, its brackets as minus signs, and without a unit if it is the only and usual one."""
    counts = Counter(cell for cell in cells if isinstance(cell, str))
    parts = {text: without_unit(text) for text in counts if text.lower() not in _MISSING}
    units = {unit for _, unit in parts.values() if unit}
    is_shared = len(units) == 1 and sum(counts[text] * (1 if unit else -1) for text, (_, unit) in parts.items()) > 0
    bare = {text: number if is_shared or not unit else text for text, (number, unit) in parts.items()}
    return [bare.get(cell, "") if isinstance(cell, str) else cell for cell in cells]


def _mostly_numbers(cells: list[Cell]) -> bool:
    filled = [cell for cell in cells if cell != ""]
    probed = filled[:: len(filled) // _PROBED_CELLS + 1]
    return 2 * sum(bool(readings(text_of(cell))) for cell in probed) > len(probed)


def _numbers(table: Table, column: int, typed: Sequence[Row]) -> Floats:
    """The column's values. Each distinct cell is parsed once, since large tables repeat theirs."""
    values: dict[Cell, float] = {"": np.nan}
    for row, original in zip(table.rows, typed, strict=True):
        if row.cells[column] not in values:
            values[row.cells[column]] = table.number(row, column, original.cell(column))
    return np.array([values[row.cells[column]] for row in table.rows])


def _is_id(heading: str, values: Floats) -> bool:
    """Whole numbers under a heading such as "Patient ID", or a count of the rows under one such as "No." or "Row"."""
    if _ID.search(heading):
        return not np.nan_to_num(values % 1).any()
    return heading in labels.INDEX and bool((np.diff(np.sort(values)) == 1).all())
