"""A line chart as plain values, drawn in HTML for a page and by Plotly for a notebook.

Streamlit rebuilds a Plotly chart whenever a value changes, which takes the browser longer than all the rest of a page.
"""

import base64
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest
from typing import Any, Literal

from gtrank.files.csv_export import Columns
from gtrank.report.drawing import chart, words
from gtrank.report.drawing.markup import Picture, render

Values = Sequence[float | None]
Style = Literal["solid", "dash", "dot", "band", "circle", "circle-open", "triangle-up", "triangle-down"]
Points = list[tuple[float, float]]
_STROKES = ("solid", "dash", "dot")
_KEYS: dict[str, Points] = {stroke: [(0, 50), (100, 50)] for stroke in _STROKES}
_KEYS["band"] = [(0, 10), (100, 10), (100, 90), (0, 90)]
_MOST_TICKS = 6


@dataclass(frozen=True)
class Series:
    """One value for each x, or None for a gap. A band reaches from `base` to `y`."""

    name: str
    y: Values
    colour: str
    style: Style = "solid"
    in_legend: bool = True
    base: Values = ()


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    kind: Literal["level", "share", "ratio"]

    @property
    def percent(self) -> float:
        """A hundredth of the axis."""
        return (self.high - self.low) / 100

    def place(self, value: float) -> float:
        return round((value - self.low) / self.percent, 2)

    @property
    def write(self) -> Callable[[float], str]:
        writers: dict[str, Callable[[float], str]] = {"share": words.percent, "ratio": words.ratio}
        return writers.get(self.kind, words.level)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Round values, each with its place and its text."""
        least = (self.high - self.low) / _MOST_TICKS
        step = next(s for k in (1, 2, 5, 10) if (s := k * 10.0 ** math.floor(math.log10(least))) >= least)
        values = (k * step for k in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1))
        return [(self.place(v), f"{v:.0%}" if self.kind == "share" else f"{v:.6g}") for v in values]

    def for_plotly(self) -> dict[str, Any]:
        forms: dict[str, dict[str, Any]] = {
            "level": {"hoverformat": ".4~g", "zeroline": False},
            "share": {"tickformat": ".0%", "hoverformat": ".1%"},
            "ratio": {"hoverformat": ".2f"},
        }
        return chart.axis(self.title, range=[self.low, self.high], **forms[self.kind])


def _path(stretches: list[Points]) -> str:
    return "".join(f"M{' '.join(['%.4g %.4g'] * len(run)) % tuple(chain(*run))}" for run in stretches)


@dataclass(frozen=True)
class Lines:
    """An upright line stands at `now`, with a diamond at each of `marks`."""

    title: str
    x: Sequence[float]
    series: Sequence[Series]
    across: Axis
    up: Axis
    now: float
    marks: Values
    columns: Columns

    def _stretches(self, own: Series) -> list[Points]:
        """The points of each unbroken stretch. Those of a band go round it."""
        known = groupby(range(len(self.x)), lambda k: own.y[k] is not None and not (own.base and own.base[k] is None))
        runs = [list(run) for is_known, run in known if is_known]

        def along(values: Values, run: Sequence[int]) -> Points:
            return [(self.x[k], value) for k in run if (value := values[k]) is not None]

        return [along(own.base, run) + along(own.y, run[::-1]) if own.base else along(own.y, run) for run in runs]

    def _readings(self) -> dict[str, list[str]]:
        """What a pointer shows at each x. The far edge of a band is left out where it has no width."""
        readings = {self.across.title: list(map(self.across.write, self.x))}
        for own in self.series:
            if own.name not in readings:
                write, pairs = self.up.write, zip_longest(own.y, own.base)
                readings[own.name] = ["" if value is None or value == low else write(value) for value, low in pairs]
        return readings

    def picture(self) -> Picture:
        def image(*drawn: tuple[Series, list[Points]]) -> str:
            """Streamlit strips SVG from HTML, but not from an image."""
            shapes = render("line_shapes", drawn=drawn, path=_path)
            return f"data:image/svg+xml;base64,{base64.b64encode(shapes.encode()).decode()}"

        def placed(own: Series) -> list[Points]:
            left, top, width, height = self.across.low, self.up.high, self.across.percent, self.up.percent
            return [[((x - left) / width, (top - y) / height) for x, y in run] for run in self._stretches(own)]

        def key(own: Series) -> str:
            return image((own, [_KEYS.get(own.style, [(50, 50)])]))

        html = render(
            "lines",
            lines=self,
            image=image(*((own, placed(own)) for own in self.series)),
            legend=[(own.name, key(own)) for own in self.series if own.in_legend],
            readings={"x": list(self.x), "rows": list(self._readings().items())},
        )
        return Picture(self.title, html, self.columns)

    def _trace(self, own: Series) -> Any:
        if own.style == "band":
            points = [point for stretch in self._stretches(own) for point in (*stretch, (None, None))]
            look = {"mode": "none", "fill": "toself", "fillcolor": chart.faint(own.colour, 0.25), "hoverinfo": "skip"}
            x, y = ([point[k] for point in points] for k in (0, 1))
            return {"type": "scatter", "name": own.name, "x": x, "y": y, "showlegend": own.in_legend, **look}
        if own.style in _STROKES:
            return chart.line(own.name, self.x, own.y, own.colour, own.style, showlegend=own.in_legend)
        return chart.dots(own.name, self.x, own.y, own.colour, own.style, 6, showlegend=own.in_legend)

    def plotted(self) -> chart.Chart:
        traces = [*map(self._trace, self.series), chart.mark([self.now] * len(self.marks), self.marks)]
        axes, upright = (self.across.for_plotly(), self.up.for_plotly()), chart.upright(self.now, width=1, dash="dot")
        return chart.Chart(self.title, chart.figure(traces, *axes, height=275, shapes=[upright]), self.columns)
