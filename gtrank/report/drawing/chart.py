"""A chart as a value. `markup` draws it for a page, a frame or a document, and `to_svg` for a drawing program."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from markupsafe import Markup

from gtrank.analysis.market.change import FEW
from gtrank.basics.user_text import isolated
from gtrank.files.csv_export import Columns, by_column
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.plot import Plot

Row = TypeVar("Row")
Rows = Sequence[Sequence[object]]
SHOWN = 8


@dataclass(frozen=True)
class Span:
    """A stretch of a bar. A hollow one is outlined and hatched, so that it differs by more than colour."""

    start: float
    end: float
    colour: str
    hollow: bool = False
    height: float = 1


@dataclass(frozen=True)
class Bar:
    """Spans on one line, the text beside them, and optionally an interval."""

    spans: Sequence[Span]
    text: str
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class BarRows:
    """Labelled rows of horizontal bars on one scale from `low` to `high`, which the text `scale` describes.

    Rows past the first `shown` are folded.
    """

    rows: Sequence[tuple[str, Sequence[Bar]]]
    low: float
    high: float
    scale: str
    shown: int | None = None

    def place(self, value: float) -> float:
        """In hundredths of the scale."""
        return round(100 * (value - self.low) / max(self.high - self.low, 1e-12), 2)


@dataclass(frozen=True)
class Table:
    """Its first column names the rows. Those past the first `shown` are folded."""

    header: Sequence[str]
    rows: Rows
    shown: int | None = None


@dataclass(frozen=True)
class Custom:
    """Markup from a template of its own, such as cards. Its SVG shows `bars`, or else the chart's numbers."""

    html: Markup
    bars: BarRows | None = None


Drawing = Plot | BarRows | Table | Custom


@dataclass(frozen=True)
class Chart:
    """A figure, the point it makes (plain text, drawn above it), and its numbers for download."""

    title: str
    figure: Drawing
    columns: Columns


def leading(rows: Sequence[Row], sizes: Sequence[float], found: Collection[int] = ()) -> tuple[list[Row], int]:
    """The rows, and how many to show. A few keep their order. Of many, those `found` come first, then the largest."""
    if len(rows) <= FEW:
        return list(rows), len(rows)
    order = sorted(range(len(rows)), key=lambda row: (row not in found, -round(sizes[row], 9)))
    return [rows[row] for row in order], SHOWN


def cell_text(cell: object) -> str:
    """One of a chart's numbers for download, where it must be shown without a format of its own."""
    return "" if cell is None else f"{cell:.4g}" if isinstance(cell, float) else str(cell)


def plain_bar(start: float, end: float, hex_colour: str, text: str, hollow: bool = False) -> Bar:
    return Bar([Span(min(start, end), max(start, end), hex_colour, hollow)], text)


def table(title: str, header: Sequence[str], rows: Rows) -> Chart:
    return Chart(title, Table(header, rows), by_column(header, rows))


def named_table(title: str, header: Sequence[str], rows: Callable[[Naming], Rows]) -> Chart:
    """A table whose cells hold users' names: isolated where it is drawn, and as typed in its download."""
    return Chart(title, Table(header, rows(isolated)), by_column(header, rows(str)))
