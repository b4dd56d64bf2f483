"""Where the header and the names of a table of visits are, which way it runs, and which rows are only notes."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

from gtrank.files import labels, layout
from gtrank.files.cells import text_of
from gtrank.files.layout import Grid, Line, Role, having
from gtrank.files.markets import roles, shapes
from gtrank.files.markets.words import EMPTY
from gtrank.files.units import amount_in, without_units
from gtrank.files.visits import words

# A line is "data" until its role is certain, by its mark or by a choice.
OUTLETS: tuple[Role, ...] = ("data", "outlet")
TOPICS: tuple[Role, ...] = ("data", "topic")
_UNITS_ROW = "gives the units"


def framed(grid: Grid) -> Grid:
    """With its header and names found. Values are rough: a dash is 0, and 1.200 is the larger of its readings."""
    grid = _with_amounts(grid)
    head = layout.header_row(grid)
    grid = _with_units_row(layout.framed(grid, head, _names_column(grid, head)), head)
    body, columns = having(grid.rows, "data"), list(grid.columns)
    for j in having(columns, "data"):
        if layout.is_index(columns[j].label, grid.values[body, j]) and not is_position(columns[j].label):
            columns[j] = columns[j].left_out("numbers or ranks the rows")
    return replace(
        grid,
        rows=tuple(_named(line, words.OUTLET_MARK, "outlet") for line in grid.rows),
        columns=tuple(_named(line, words.TOPIC_MARK, "topic") for line in columns),
    )


def is_position(label: str) -> bool:
    return not labels.words_of(label).isdisjoint(words.POSITION_WORDS.split())


def _with_amounts(grid: Grid) -> Grid:
    @cache
    def rough(text: str) -> float:
        if amount := amount_in(text):
            return max(amount.readings.values(), key=abs) * (amount.unit.multiple or 1)
        return 0 if text in EMPTY else np.nan

    values, unread = grid.values.copy(), grid.filled & ~np.isfinite(grid.values)
    values[unread] = [rough(cell) for cell in grid.cells[unread]]
    return replace(grid, values=values)


def _named(line: Line, mark: str, role: Role) -> Line:
    if line.role == "data" and line.label.startswith(mark):
        return replace(line, label=line.label.removeprefix(mark), role=role)
    return line if line.label.isprintable() else replace(line, label=" ".join(line.label.split()))


def _names_column(grid: Grid, head: int) -> int:
    """Of two columns such as Publisher and Title, the one with more names."""
    below, headings = slice(head + 1, None), [grid.text(head, j) for j in range(len(grid.columns))]
    numbers = grid.numeric[below]
    texts = np.flatnonzero((grid.filled[below] & ~numbers).sum(axis=0) > numbers.sum(axis=0)).tolist()
    if titled := [j for j in (*texts, 0) if headings[j] in words.OUTLET]:
        return int(max(titled, key=lambda j: len(set(grid.cells[below, j]))))
    found = shapes.names_column(grid, head)
    is_long = headings[found] in words.SUBJECT and any(words.bare(heading) in words.VISITS for heading in headings)
    if is_long or (headings[found] in words.GROUP and headings[found] not in words.SUBJECT):
        others = (j for j in texts if headings[j] not in words.GROUP and not labels.is_note(headings[j]))
        return int(next((j for j in others if j != found), found))
    return found


def _with_units_row(grid: Grid, head: int) -> Grid:
    """A row of nothing but units, such as £000, belongs to the headings above it."""
    i = head + 1
    if i == len(grid.rows) or any(without_units(text_of(cell), is_expected=True) for cell in grid.cells[i]):
        return grid
    columns = tuple(
        replace(line, label=f"{line.label} ({grid.text(i, j).strip('()')})") if grid.text(i, j) else line
        for j, line in enumerate(grid.columns)
    )
    return replace(grid, rows=(*grid.rows[:i], grid.rows[i].left_out(_UNITS_ROW), *grid.rows[i + 1 :]), columns=columns)


def corner(grid: Grid) -> str:
    return grid.columns[having(grid.columns, "names")[0]].label


def outlets_are_columns(grid: Grid) -> bool:
    """They are when the names are headed Topic, or when rows hold the accounts."""
    if corner(grid) in words.OUTLET or any(words.account_of(line.label) for line in grid.columns):
        return False
    down = Counter(words.account_of(line.label) for line in grid.rows[: len(grid.columns) + 200] if line.role == "data")
    return words.bare(corner(grid)) in words.SUBJECT or down["costs"] + down["advantage"] > 0


def turned(grid: Grid) -> Grid:
    opposite: dict[Role, Role] = {"outlet": "topic", "topic": "outlet"}
    return roles.turned(grid).changed(lambda line: replace(line, role=opposite.get(line.role, line.role)))


def holds_numbers(grid: Grid, rows: list[int], j: int) -> bool:
    """Whether a column holds numbers rather than words. Dashes and the like count as neither."""
    cells, values = grid.cells[rows, j], grid.values[rows, j]
    texts = [cell for cell in cells[np.isnan(values)] if cell.casefold() not in words.NOTHING]
    if not texts:
        return not np.isnan(values).all()
    failed = sum(not layout.holds_no_numbers(np.array([text], dtype=object), np.array([np.nan])) for text in texts[:50])
    return bool(np.count_nonzero(np.nan_to_num(values)) + failed >= len(texts) - failed)


def without_notes(grid: Grid) -> Grid:
    """Leave out the rows that have no numbers, and remarks such as "Source: our survey, 2025"."""
    rows, columns = list(grid.rows), having(grid.columns, *TOPICS)
    cells, values = grid.cells[:, columns], grid.values[:, columns]
    numbers = (~np.isnan(values)).sum(axis=1)
    for i in having(rows, "data"):
        label = rows[i].label
        if not numbers[i] and layout.holds_no_numbers(cells[i], values[i]):
            rows[i] = Line(rows[i].id, label or layout.first_text(grid, i)).left_out("has no numbers")
        elif (numbers[i] < min(2, len(columns)) or ":" in label or "=" in label) and labels.is_note(label):
            rows[i] = rows[i].left_out("is a note")
    return replace(grid, rows=tuple(rows))


def remarks(grid: Grid) -> list[str]:
    """The titles, the notes and the corner, any of which may give a unit."""
    reasons = (layout.ABOVE_THE_HEADER, "has no numbers", "is a note")
    found = [corner(grid)]
    for side in (grid, grid.turned()):
        rows = [i for i, line in enumerate(side.rows) if line.reason in reasons][:20]
        found += [cell for i in rows for cell in side.cells[i, :200] if cell and isinstance(cell, str)]
    return found
