"""Charts as HTML, whose labels wrap at any width and which prints: for pages, frames and documents."""

import base64
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
import numpy as np
from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.basics.version import __version__
from gtrank.basics.wording import counted
from gtrank.report.drawing import shapes, to_table, words
from gtrank.report.drawing.chart import BarRows, Chart, Custom, Drawing, Rows, Table
from gtrank.report.drawing.colours import colour
from gtrank.report.drawing.plot import Band, Bars, Mark, Plot, Rule, Series, numbers, stretches

_FOLDER = Path(__file__).parent.parent / "templates"
SCRIPTS = _FOLDER.with_name("browser")  # those that bring the markup to life, on a page and in a file alike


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
    environment.filters |= {"isolated": isolated, "payoff": words.payoff, "drawn": drawn, "image": _image}
    environment.filters |= {"number": words.number, "plot_tables": plot_tables}
    environment.globals |= {"zip": zip, "stylesheet": stylesheet, "version": __version__}
    return environment


def render(template: str, **values: object) -> Markup:
    """Fill a template. Every value is escaped unless it is itself Markup."""
    return Markup(_environment().get_template(f"{template}.html").render(values))


@cache
def stylesheet(name: str = "pictures") -> str:
    return (_FOLDER / f"{name}.css").read_text(encoding="utf-8")


def drawn(figure: Drawing) -> Markup:
    match figure:
        case Plot():
            return _plot(figure)
        case BarRows():
            shown = figure.shown or len(figure.rows)
            return render("bars", figure=figure, rows=figure.rows[:shown], folded=figure.rows[shown:])
        case Table():
            return grid(figure.header, figure.rows, figure.shown)
        case Custom():
            return figure.html


def plot_tables(chart: Chart) -> Markup:
    """What a screen reader has in place of a plot. Empty for any other drawing."""
    if not isinstance(chart.figure, Plot):
        return Markup()
    return render("plot_tables", tables=to_table.excerpts(chart.figure, chart.columns), axes=chart.figure.axes)


def grid(header: Sequence[str], rows: Rows, shown: int | None = None) -> Markup:
    shown = shown or len(rows)
    return render("grid", header=header, rows=rows[:shown], folded=rows[shown:])


def _image(svg: str) -> str:
    """Streamlit strips SVG from HTML, but not from an image."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _readings(plot: Plot) -> dict[str, object]:
    """What a pointer shows at each x. A band shows its far edge, where it has a width."""
    (across, up), rows = plot.axes, list[tuple[str, dict[float, str]]]()
    for layer in plot.layers:
        if isinstance(layer, Series) and layer.notes:
            rows.append((layer.name, dict(zip(numbers(layer.x).tolist(), layer.notes, strict=True))))
        elif isinstance(layer, Series | Band) and layer.name and up.ticks and not isinstance(layer, Mark):
            y = numbers(layer.high if isinstance(layer, Band) else layer.y)
            y = np.where(y == numbers(layer.low), np.nan, y) if isinstance(layer, Band) else y
            points = zip(numbers(layer.x).tolist(), y.tolist(), strict=True)
            if layer.name not in dict(rows) or isinstance(layer, Bars):
                rows.append((layer.name, {x: "" if math.isnan(at) else up.write(at) for x, at in points}))
    x = np.unique([at for _, row in rows for at in row])
    x = x[abs(across.place(x) - 50) <= 50]
    listed = [(isolated(name), [row.get(at, "") for at in x.tolist()]) for name, row in rows]
    return {
        "at": across.place(x).round(2).tolist(),
        "rows": [(isolated(across.title), [*map(across.write, x.tolist())]), *listed],
    }


def _plot(plot: Plot) -> Markup:
    """Marks and upright rules are elements of their own, so that a frame can take their place."""
    marks = [layer for layer in plot.layers if isinstance(layer, Mark)]
    uprights = [layer for layer in plot.layers if isinstance(layer, Rule) and layer.x is not None]
    rest = [layer for layer in plot.layers if not any(layer is other for other in (*marks, *uprights))]
    return render(
        "plot",
        plot=plot,
        shapes=shapes.Area(*plot.axes).svg(rest),
        legend=shapes.legend(plot),
        texts=shapes.texts(plot),
        uprights=uprights,
        marks=[at for mark in marks for run in stretches(mark.x, mark.y) for at in run.T.tolist()],
        readings=_readings(plot),
    )
