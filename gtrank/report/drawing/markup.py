"""Pictures made of HTML, whose labels wrap at any width and which print; the pages and the brief share them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.files.csv_export import Columns, by_column
from gtrank.report.drawing import words
from gtrank.report.drawing.chart import colour
from gtrank.report.drawing.names import Naming

_FOLDER = Path(__file__).parent.parent / "templates"


@dataclass(frozen=True)
class Picture:
    """As a Chart, but drawn in HTML."""

    title: str
    html: Markup
    columns: Columns


@dataclass(frozen=True)
class Span:
    """A stretch of a bar. A hollow one is outlined and hatched, so that it differs by more than colour."""

    start: float
    end: float
    colour: str
    hollow: bool = False


@dataclass(frozen=True)
class Bar:
    """Spans on one line, the text beside them, and optionally an interval."""

    spans: Sequence[Span]
    text: str
    interval: tuple[float, float] | None = None


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"percent": words.percent, "whole": words.whole, "colour": colour, "counted": counted}
    environment.filters |= {"isolated": isolated, "payoff": words.payoff}
    environment.globals["zip"] = zip
    return environment


def render(template: str, **values: object) -> Markup:
    """Fill a template. Every value is escaped unless it is itself Markup."""
    return Markup(_environment().get_template(f"{template}.html").render(values))


@cache
def stylesheet() -> str:
    return (_FOLDER / "pictures.css").read_text(encoding="utf-8")


def bars(
    rows: Sequence[tuple[str, Sequence[Bar]]], low: float, high: float, scale: str, shown: int | None = None
) -> Markup:
    """Labelled rows of horizontal bars on one scale from `low` to `high`, which the text `scale` describes.

    Rows past the first `shown` are folded.
    """
    width, shown = max(high - low, 1e-12), shown or len(rows)
    layout = {"rows": rows[:shown], "folded": rows[shown:], "scale": scale, "signed": low < 0}
    return render("bars", at=lambda value: round(100 * (value - low) / width, 2), **layout)


def one(start: float, end: float, hex_colour: str, text: str, hollow: bool = False) -> Bar:
    return Bar([Span(min(start, end), max(start, end), hex_colour, hollow)], text)


def grid(header: Sequence[str], rows: Sequence[Sequence[object]], shown: int | None = None) -> Markup:
    """A plain table whose first column names the rows. Those past the first `shown` are folded."""
    shown = shown or len(rows)
    return render("grid", header=header, rows=rows[:shown], folded=rows[shown:])


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> Picture:
    columns = by_column(header, rows)
    return Picture(title, grid(header, rows), columns)


def named_table(title: str, header: Sequence[str], rows: Callable[[Naming], Sequence[Sequence[object]]]) -> Picture:
    """A table whose cells hold users' names: isolated where it is drawn, and as typed in its download."""
    return Picture(title, grid(header, rows(isolated)), by_column(header, rows(str)))
