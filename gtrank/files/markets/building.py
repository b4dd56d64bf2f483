"""A scenario from a grid whose lines have their roles. Every table becomes a scenario here."""

import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.files import labels
from gtrank.files.cells import ErrorValue, Formula, is_error, is_percent, number_fault
from gtrank.files.layout import Grid, Line, having
from gtrank.files.markets.choices import ADDED_NAMES, SCALES, Choice, Option, Stop
from gtrank.files.markets.words import EMPTY, PLAIN, PUBLISHER, TOPIC, demand_rank
from gtrank.model.faults import MOST_PUBLISHERS, MOST_TOPICS
from gtrank.model.scenario import FORMAT

_OTHER_SCALES = (20, 25, 30, 40, 50, 60, 80, 200, 500, 1000)
_DOUBTFUL_UP_TO = 80  # a top mark that fits another scale as well as 100


class Places:
    """Names the cells of a `framed` grid in messages. `exact` leaves names as they are."""

    def __init__(self, grid: Grid, name: str, exact: bool = False) -> None:
        self.grid, self.name, self.exact = grid, name, exact
        self.head, self.names = having(grid.rows, "header")[0], having(grid.columns, "names")[0]

    def place(self, i: int, j: int) -> str:
        row, column = self.grid.rows[i], self.grid.columns[j]
        if row.id.startswith("column "):
            row, column = column, row
        if not (row.id.startswith("row ") and column.id.startswith("column ")):
            return f"The entry of {self.name} for {quoted(row.label)} on {quoted(column.label)}"
        heading = f" (column {quoted(column.label)})" if column.label and i != self.head and j != self.names else ""
        return f"Cell {column.id.split()[1]}{row.id.split()[1]} of {self.name}{heading}"

    def stop_at(self, i: int, j: int, remedy: str, choice: Choice | None = None, *options: Option) -> Stop:
        return Stop(f"{self.place(i, j)} holds {quoted(self.grid.text(i, j))}; {remedy}.", choice, *options)

    def name_at(self, i: int, j: int) -> str:
        if isinstance(cell := self.grid.cells[i, j], Formula):
            raise Stop(f"{self.place(i, j)} {number_fault(cell)}.")
        text = self.grid.text(i, j)
        if isinstance(cell, ErrorValue) or (not self.exact and is_error(text)):
            raise self.stop_at(i, j, "that is a formula's error, so correct the formula or type the name")
        if text.isprintable() or (self.exact and not any(unicodedata.category(c) == "Cc" for c in text)):
            return text
        return " ".join(text.split())  # a wrapped cell holds line breaks


class Market(Places):
    """The steps of building, in the order to take them. Each raises Stop."""

    def __init__(self, grid: Grid, name: str, exact: bool) -> None:
        super().__init__(grid, name, exact)
        self.rows, self.columns = having(grid.rows, "publisher"), having(grid.columns, "topic")
        self.demand, self.items = having(grid.rows, "demand"), having(grid.columns, "items")

    def check_shape(self) -> None:
        grid, name = self.grid, self.name
        if not self.rows or not self.columns:
            raise Stop(
                f"{name} does not hold a market: it needs a header row of topics, then a row for each publisher."
            )
        if self._lacks_header():
            raise Stop(f"In {name}, {grid.rows[self.head].id} holds numbers; put the topics' names in a row above it.")
        publishers = len({grid.rows[i].label for i in self.rows} - {""}) if self.items else len(self.rows)
        sizes = ((publishers, "publishers", MOST_PUBLISHERS), (len(self.columns), "topics", MOST_TOPICS))
        if over := [f"{count:,} {noun} and the limit is {most}" for count, noun, most in sizes if count > most]:
            raise Stop(f"{name} has {', and '.join(over)}; drop or merge some.", "drop", "NAME")
        for j in self.columns:
            if not grid.columns[j].label:
                few = [i for i in self.rows + self.demand if grid.cells[i, j] != ""]
                split = j == self.columns[-1] and 0 < len(few) < len(self.rows + self.demand)
                cause = (
                    f", or put quotes around any number in {grid.rows[few[0]].id} that holds a comma" if split else ""
                )
                text = f"{self.place(self.head, j)} is empty; give the topic a name{cause}."
                raise Stop(text, "drop", grid.columns[j].id)
        for i in self.rows:
            continues = self.items and i != self.rows[0] and grid.text(i, self.items[0])
            if not grid.rows[i].label and not continues:
                text = f"{self.place(i, self.names)} is empty; give the publisher a name."
                raise Stop(text, "drop", grid.rows[i].id)

    def _lacks_header(self) -> bool:
        corner, values = self.grid.text(self.head, self.names), self.grid.values[self.head, self.columns]
        if demand_rank(corner) >= PLAIN:
            return True
        is_left_empty = not corner and self.grid.columns[self.names].id != ADDED_NAMES
        if is_left_empty or corner in PUBLISHER or corner in TOPIC or np.isnan(values).any():
            return False
        marks = (self.grid.values[np.ix_(self.rows, self.columns)] > 1).any() and (np.diff(values) != 1).any()
        fractions = ((values >= 0) & (values <= 1)).all() and (values % 1).any()
        return bool(fractions or (marks and (values <= 100).all()))

    def check_numbers(self) -> None:
        rows = self.demand + self.rows
        faulty = ~np.isfinite(self.grid.values[np.ix_(rows, self.columns)])
        for down, across in np.argwhere(faulty)[:1]:
            i, j = rows[down], self.columns[across]
            column = faulty[:, across].mean() > faulty[down].mean() or i in self.demand
            line = self.grid.columns[j] if column else self.grid.rows[i]
            fault = f"{self.place(i, j)} {number_fault(self.grid.cells[i, j])}."
            is_gap = self.grid.cells[i, j] in EMPTY and i not in self.demand
            raise Stop(fault, "empty_as_zero", True) if is_gap else Stop(fault, "drop", line.id)
        for i in self.demand:
            for j in self.columns:
                if self.grid.values[i, j] < 0:
                    raise self.stop_at(i, j, "a demand cannot be negative")
            # A workbook's percentage is only a format, so its number means the same as its neighbours'.
            typed = [self.grid.cells[i, j] for j in self.columns if self.grid.values[i, j]]
            if len({isinstance(cell, str) and is_percent(cell) for cell in typed}) > 1:
                raise Stop(
                    f"In {self.name}, {self.grid.rows[i].named} mixes percentages with plain numbers; "
                    "use one or the other."
                )

    def scale(self, given: float | None) -> float:
        """What the qualities are out of. Only marks that cannot well be out of anything but 100 are taken to be."""
        box = np.ix_(self.rows, self.columns)
        values, percent = self.grid.values[box], np.vectorize(is_percent, otypes=[bool])(self.grid.cells[box])

        def stop(where: Any, remedy: str, choice: Choice | None = None, *options: Option) -> Stop:
            down, across = np.argwhere(where)[0]
            return self.stop_at(self.rows[down], self.columns[across], remedy, choice, *options)

        if (values < 0).any():
            raise stop(values < 0, "a quality cannot be negative")
        if (over := percent & (values > 1)).any():
            raise stop(over, "a quality is at most 100%")
        marks = np.where(percent, 0, values)
        top = marks.max()
        if top <= (given or 1):
            return given or 1
        fractions = (percent | ((values > 0) & (values < 1))).sum()
        mostly_small = fractions >= (marks > 1).sum() or (marks > 1).sum() == 1 < marks.size
        for level in (given,) if given else ((1,) if mostly_small else ()) + (100,) + ((10,) if top > 10 else ()):
            high = marks > level
            lines = [self.grid.rows[self.rows[k]] for k in np.flatnonzero(high.any(axis=1))]
            across = [self.grid.columns[self.columns[k]] for k in np.flatnonzero(high.any(axis=0))]
            if line := self._standing_out(lines, across, int(high.sum()), level):
                if not self.demand and line.label not in labels.TOTAL:
                    kind = "row" if line in lines else "column"
                    remedy = f"the other qualities run from 0 to {level:g}, so if this {kind} is the demand, name it so"
                    raise stop(high, remedy + ", or else drop it or choose the scale", "demand", line.id)
                if level != 10:
                    remedy = f"a quality runs from 0 to {level:g}, so correct or drop {line.named}"
                    raise stop(high, remedy, "drop", line.id)
        nearest = [scale for scale in _OTHER_SCALES if scale >= top > 10 and not _DOUBTFUL_UP_TO < top <= 100][:1]
        fitting = sorted([scale for scale in SCALES if scale >= top] + nearest)
        if top > (most := given or 100):
            remedy = f"a quality runs from 0 to {most:g}, so correct it, or choose the scale that they are all out of"
            raise stop(marks > most, remedy, "scale", *fitting)
        if mostly_small or (top > 10 and fractions):
            remedy = "other qualities run from 0 to 1, so correct it, or choose the scale that they are all out of"
            raise stop(marks > 1, remedy, "scale", *fitting)
        if top <= _DOUBTFUL_UP_TO or 4 * (marks > 10).sum() <= marks.size:
            scales = " or ".join(map(str, fitting)) if len(fitting) > 1 else "100, though most are far lower"
            remedy = f"that is the top mark, so they could be out of {scales}: choose the scale"
            raise stop(marks == top, remedy, "scale", *fitting)
        return 100

    def _standing_out(self, rows: list[Line], columns: list[Line], cells: int, level: float) -> Line | None:
        """The one row or column that holds all the `cells` above `level`, when they are more than a slip."""
        if len(rows) == 1 < len(self.rows) and cells > 1 and (level != 10 or cells == len(self.columns)):
            return rows[0]
        if len(columns) == 1 < len(self.columns) and cells > 1 and (level != 10 or cells == len(self.rows)):
            return columns[0]
        return None

    def content(self, scale: float, title: str, levers: Callable[[list[int]], dict[str, Any]]) -> dict[str, Any]:
        """The keys of a scenario file. `levers` gives the further keys of the publisher that has some rows."""
        grid, divisor = self.grid, Decimal(str(scale))

        def quality(i: int, j: int) -> float:
            value = float(grid.values[i, j])
            return value if scale == 1 or is_percent(grid.cells[i, j]) else float(Decimal(repr(value)) / divisor)

        entries: list[tuple[dict[str, Any], list[int]]] = []
        catalogues: dict[str, tuple[dict[str, Any], list[int]]] = {}
        for i in self.rows:
            name, values = self.name_at(i, self.names) or self._name_above(i), [quality(i, j) for j in self.columns]
            if self.items and (item := self.name_at(i, self.items[0])):
                if name not in catalogues:
                    entries.append(catalogues.setdefault(name, ({"name": name, "items": []}, [])))
                catalogues[name][0]["items"].append({"name": item, "relevance": values})
                catalogues[name][1].append(i)
            else:
                entries.append(({"name": name, "quality": values}, [i]))
        publishers = [entry | levers(rows) for entry, rows in entries]
        topics = [
            {"name": self.name_at(self.head, j), "demand": float(grid.values[self.demand[0], j]) if self.demand else 1}
            for j in self.columns
        ]
        return {"format": FORMAT, "title": title, "topics": topics, "publishers": publishers}

    def _name_above(self, row: int) -> str:
        """An item without a publisher belongs to the one above, even when that one's own row is left out."""
        return next(name for i in range(row, -1, -1) if (name := self.name_at(i, self.names)))
