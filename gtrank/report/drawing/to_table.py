"""A plot as short tables, for a screen reader. Every other drawing is a table already, by its roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from gtrank.basics.arrays import Item, thinned
from gtrank.files.csv_export import Columns
from gtrank.report.drawing.chart import cell_text
from gtrank.report.drawing.plot import Axis, Band, Bars, Cells, Dots, Line, Plot, Series, numbers

_MOST_WHOLE, _OF_MANY = 16, 11  # eleven cut a range into tenths
_MOST_IN_A_CELL = 8


@dataclass(frozen=True)
class Excerpt:
    """Some rows and columns of a table. The first column names the rows, and the totals leave the names out."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    total_rows: int
    total_columns: int = 0


def _spread(items: Sequence[Item], count: int = _OF_MANY) -> Sequence[Item]:
    """All of a few. Of many, `count` evenly from the first to the last."""
    return items if len(items) <= _MOST_WHOLE else thinned(items, count - 1)


def _points(layer: Series | Band, across: Axis) -> list[tuple[float, float, int]]:
    """The x, y and index of each. A band has its far edge, where it has a width."""
    x, y = numbers(layer.x), numbers(layer.high if isinstance(layer, Band) else layer.y)
    if isinstance(layer, Band):
        y[y == numbers(layer.low)] = np.nan
    if across.whole and isinstance(layer, Line) and (x % 1 > 0).any():  # a level that runs through the whole values
        passed = np.arange(np.ceil(x.min()), x.max())
        x, y = passed, np.interp(passed, x, y)
    x = x.round(0 if across.whole else 9) + 0  # bars stand to either side of their category; adding 0 mends -0
    drawn = np.flatnonzero(np.isfinite(y) & (abs(across.place(x) - 50) < 50.001))
    return list(zip(x[drawn].tolist(), y[drawn].tolist(), drawn.tolist(), strict=True))


def _interval(layer: Series, y: float, k: int, plot: Plot) -> Sequence[float]:
    """A dot's own, or that of the nameless band of its colour that lies to both sides of a line."""
    if isinstance(layer, Dots):
        ends = numbers([layer.low[k], layer.high[k]]).tolist() if len(layer.low) else []
        return ends if len(set(ends)) > 1 else ()
    for band in plot.layers:
        if isinstance(band, Band) and (band.name, band.colour, len(band.x)) == ("", layer.colour, len(layer.x)):
            low, high = numbers([band.low[k], band.high[k]]).tolist()
            if band.x[k] == layer.x[k] and low < y < high:
                return low, high
    return ()


def _told(layer: Series | Band, y: float, k: int, plot: Plot) -> str:
    up = plot.axes[1]
    value = up.write(round(y) if up.whole and plot.up.ticks else y)  # lines lie side by side in a category
    if isinstance(layer, Band):
        return value
    note = layer.notes[k] if len(layer.notes) else ""
    if note and not isinstance(layer, Dots):  # in a stack, y is only where the part ends
        return note
    if ends := _interval(layer, y, k, plot):
        value += f" ({' to '.join(map(up.write, ends))})"
    label = layer.labels[k] if layer.labels and any(map(str.isalpha, layer.labels[k])) else ""  # or it is the value
    return ", ".join(filter(None, (value, label, note)))


def _of_series(plot: Plot) -> Excerpt | None:
    """A column for each name and a row for each x. A line or a band without a name or notes has none."""
    (across, up), columns = plot.axes, dict[str, dict[float, list[tuple[Series | Band, float, int]]]]()
    for layer in plot.layers:
        if isinstance(layer, Series | Band) and (
            layer.name or isinstance(layer, Bars | Dots) or (isinstance(layer, Line) and layer.notes)
        ):
            for x, y, k in _points(layer, across):
                columns.setdefault(layer.name or up.title, {}).setdefault(x, []).append((layer, y, k))
    if not columns:
        return None
    longest = max(columns.values(), key=len)
    shown = set(_spread(sorted(longest)))
    for column in columns.values():
        if len(shown & column.keys()) < min(2, len(column)):  # such as the mark of a setting
            shown |= {min(column), max(column)}
    every = set().union(*columns.values())

    def cell(points: Sequence[tuple[Series | Band, float, int]]) -> str:
        texts = list({y: _told(layer, y, k, plot) for layer, y, k in points}.values())
        rest = texts[_MOST_IN_A_CELL:]
        return "; ".join(texts[:_MOST_IN_A_CELL]) + (f"; and {len(rest)} more" if rest else "")

    rows = [
        [across.write(x), *(cell(column.get(x, ())) for column in columns.values())]
        for x in sorted(every if len(every) <= _MOST_WHOLE else shown)
    ]
    return Excerpt([across.title, *columns], rows, len(every))


def _of_cells(cells: Cells, across: Axis, up: Axis) -> Excerpt:
    (x, y), values, texts = cells.centres, numbers(cells.values), cells.labels or cells.notes

    def cell(row: int, column: int) -> str:
        if np.isnan(values[row, column]):
            return ""
        value = cells.scale.write(values[row, column]) if cells.scale.title or not texts else ""
        said = texts[row][column].rpartition("\n")[2] if texts else ""  # the lines before a note's last give its place
        return ", ".join(filter(None, (value, said)))

    columns = _spread(range(len(x)), 6)
    rows = [[up.write(y[row]), *(cell(row, column) for column in columns)] for row in _spread(range(len(y)))]
    header = [up.title, *(f"{across.title} {across.write(x[column])}".strip() for column in columns)]
    return Excerpt(header, rows, len(y), len(x))


def _of_numbers(columns: Columns) -> Excerpt:
    rows = [list(map(cell_text, row)) for row in islice(zip_longest(*columns.values()), _MOST_WHOLE)]
    return Excerpt(list(columns), rows, max(map(len, columns.values()), default=0))


def excerpts(plot: Plot, columns: Columns) -> list[Excerpt]:
    """A plot with a bare axis is a diagram, such as a tree, and its table is the start of its CSV."""
    if not all(axis.ticks for axis in plot.axes):
        return [_of_numbers(columns)]
    maps = [_of_cells(layer, *plot.axes) for layer in plot.layers if isinstance(layer, Cells)]
    return [*maps, *filter(None, [_of_series(plot)])]
