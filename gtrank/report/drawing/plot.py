"""A plot as a value: layers between two axes. It knows nothing of the subject, nor of what draws it.

    layers = [Band("", x, low, high, BLUE), Line("Welfare", x, mean, BLUE), Rule(y=0)]
    Chart("The point it makes", Plot(layers, Axis("Round", whole=True), Axis("Welfare", 0, 1, ".1%")), columns)

All text is plain and as typed: the renderers escape and wrap it. Values are lists or arrays, in which None or NaN is a
gap. Layers are drawn in order, and the legend lists those that have a name, each name once. Categories stand at 0, 1,
2 and so on (see `categories`), so bars are grouped by shifting their `x` and stacked by giving them a `base`.
"""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.language import local
from gtrank.report.drawing.colours import GREY, RED

Values = Sequence[float | None] | NDArray[Any]
Dash = Literal["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]
DASHES: tuple[Dash, ...] = get_args(Dash)
Symbol = Literal[
    "circle", "circle-open", "square", "square-open", "diamond", "triangle-up", "triangle-down", "cross", "x", "star"
]
Hatch = Literal["", "/", "x", "."]
_MOST_TICKS, _MOST_DOTS = 6, 200


def numbers(values: Values | Sequence[Values] | float) -> NDArray[np.float64]:
    """With NaN for each gap."""
    return np.array(values, dtype=float)


@dataclass(frozen=True)
class Axis:
    """From `low`, at the left or the bottom, to `high`; the larger may come first. An end left out fits the layers.

    `form` is the format of a value under the pointer; if it ends in %, the ticks are percentages too. They are round
    values (`whole` ones if asked), or else `ticks`, a text for each value. With `ticks={}` the axis is bare.
    """

    title: str = ""
    low: float | None = None
    high: float | None = None
    form: str = ",.6g"
    _: KW_ONLY
    ticks: Mapping[float, str] | None = None
    whole: bool = False
    log: bool = False
    grid: bool = True

    @property
    def ends(self) -> tuple[float, float]:
        """Of a fitted axis; as powers of ten if it is logarithmic."""
        assert self.low is not None
        assert self.high is not None
        return (math.log10(self.low), math.log10(self.high)) if self.log else (self.low, self.high)

    def place(self, values: Values | float) -> NDArray[np.float64]:
        """In hundredths of a fitted axis."""
        low, high = self.ends
        return 100 * ((np.log10(numbers(values)) if self.log else numbers(values)) - low) / (high - low or 1)

    @property
    def placed_ticks(self) -> list[tuple[float, str]]:
        places = self.place(list(self.ticks or ())).round(2).tolist()
        return [tick for tick in zip(places, (self.ticks or {}).values(), strict=True) if -0.1 < tick[0] < 100.1]

    @property
    def tick_lines(self) -> int:
        """The most lines that a tick's text takes along the foot of a plot on a phone."""
        texts = [text for _, text in self.placed_ticks]
        wrap = textwrap.TextWrapper(max(44 // max(len(texts), 1), 6), break_long_words=False).wrap
        return max((sum(len(wrap(line)) for line in text.split("\n")) for text in texts), default=0)

    def write(self, value: float) -> str:
        """In the axis's form if it was given one, or else as its tick reads."""
        names = self.ticks if self.ticks and self.form == Axis.form else {}
        return names.get(value, local(format(value, self.form)))

    def fitted(self, values: Sequence[Values | float]) -> "Axis":
        """With both ends, and its ticks."""
        axis = self
        if self.low is None or self.high is None:
            known = np.concatenate([np.ravel(numbers(some)) for some in (*values, [self.low, self.high])])
            known = known[np.isfinite(known)]
            known = np.log10(known) if self.log else known
            least, most = (known.min(), known.max()) if known.size else (0, 1)
            room = (most - least) / 20 if most - least > 1e-9 else abs(most) / 20 or 1
            low, high = (float(10**end if self.log else end) for end in (least - room, most + room))
            axis = replace(axis, low=low) if self.low is None else axis
            axis = replace(axis, high=high) if self.high is None else axis
        return axis if axis.ticks is not None else replace(axis, ticks=axis._round_ticks())

    def _round_ticks(self) -> dict[float, str]:
        low, high = sorted(self.ends)
        least = max((high - low) / _MOST_TICKS, self.whole or self.log)
        step = next(s for k in (1, 2, 5, 10) if (s := k * 10.0 ** math.floor(math.log10(least))) >= least)
        values = [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        values = [10**value for value in values] if self.log else values
        if self.form.endswith("%"):
            return {value: local(f"{100 * value:.6g}%") for value in values if value < 1 + 1e-9 or high > 1.5}
        return {value: local(f"{value:,.10g}") for value in values}


def categories(title: str, names: Sequence[str], *, downward: bool = False) -> Axis:
    """An axis with the names at 0, 1, 2 and so on."""
    ends = (len(names) - 0.5, -0.5) if downward else (-0.5, len(names) - 0.5)
    return Axis(title, *ends, ticks=dict(enumerate(names)), whole=True, grid=False)


@dataclass(frozen=True)
class Series:
    """`labels` are drawn at the points, and `notes` are shown under the pointer: one text for each point, or none."""

    name: str
    x: Values
    y: Values
    colour: str
    _: KW_ONLY
    opacity: float = 1
    in_legend: bool = True
    labels: Sequence[str] = ()
    labels_at: Literal["above", "below"] = "above"
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Line(Series):
    """With a `symbol` at each point, if one is given."""

    dash: Dash = "solid"
    width: float = 2.5
    symbol: Symbol | None = None
    size: float = 7


@dataclass(frozen=True)
class Dots(Series):
    """With an upright interval through each, if `low` and `high` are given."""

    symbol: Symbol = "circle"
    size: float = 11
    low: Values = ()
    high: Values = ()


@dataclass(frozen=True)
class Mark(Dots):
    """The diamonds that mark a setting, which a dragged slider moves."""

    colour: str = RED
    symbol: Symbol = "diamond"
    size: float = 13


@dataclass(frozen=True)
class Bars(Series):
    """Upright bars from `base` to `y`, each `width` wide in the units of `x`. For level ones, see `chart.BarRows`."""

    base: Values | float = 0
    width: float = 0.8
    hatch: Hatch = ""


@dataclass(frozen=True)
class Band:
    """The area between two curves."""

    name: str
    x: Values
    low: Values
    high: Values
    colour: str
    opacity: float = 0.2
    in_legend: bool = True


@dataclass(frozen=True)
class Cells:
    """A heat map on evenly spaced `x` and `y`. `values`, `labels` and `notes` have a row for each y.

    `colours` are spread evenly from `scale.low` to `scale.high`. A scale that has a title is drawn as a key.
    """

    x: Values
    y: Values
    values: Sequence[Values] | NDArray[Any]
    colours: Sequence[str]
    scale: Axis
    labels: Sequence[Sequence[str]] = ()
    notes: Sequence[Sequence[str]] = ()

    @property
    def centres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return numbers(self.x), numbers(self.y)

    @property
    def each(self) -> Iterator[tuple[float, float, float, tuple[int, int]]]:
        """The x, y, value, and row and column of each cell that has a value."""
        (x, y), values = self.centres, numbers(self.values)
        return ((x[j], y[i], values[i, j], (i, j)) for i, j in np.argwhere(np.isfinite(values)))


@dataclass(frozen=True)
class Replay:
    """Numbered dots, one of each colour, that Play moves: `x` and `y` are steps x dots. A still picture omits them."""

    x: Sequence[Values]
    y: Sequence[Values]
    colours: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A line through the whole plot: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None
    colour: str = GREY
    dash: Dash = "solid"
    width: float = 1.5


@dataclass(frozen=True)
class Shade:
    """A grey stretch of the plot, from `left` to `right`."""

    left: float
    right: float


@dataclass(frozen=True)
class Label:
    """Text that starts, is centred or ends at a point, and breaks at each newline. A `boxed` one is black on white."""

    text: str
    x: float
    y: float
    anchor: Literal["start", "middle", "end"] = "middle"
    boxed: bool = False


Layer = Line | Dots | Bars | Band | Cells | Replay | Rule | Shade | Label


@dataclass(frozen=True)
class Plot:
    """`height` is in pixels, axes and legend included. `large` type is for the back of a room."""

    layers: Sequence[Layer]
    across: Axis
    up: Axis
    height: int = 320
    large: bool = False

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """Both, fitted."""
        x, y = list[Values | float](), list[Values | float]()
        for layer in self.layers:
            match layer:
                case Bars():
                    x += [numbers(layer.x) + side * layer.width for side in (-0.5, 0.5)]
                    y += [layer.y, layer.base]
                case Band() | Dots():
                    x.append(layer.x)
                    y += [layer.low, layer.high, getattr(layer, "y", ())]
                case Line() | Cells():
                    x.append(layer.x)
                    y.append(layer.y)
                case Rule():
                    x.append([layer.x])
                    y.append([layer.y])
        return self.across.fitted(x), self.up.fitted(y)

    @property
    def is_interactive(self) -> bool:
        """Whether a page needs Plotly for it: to play it, or to tell of any one of many dots or cells."""
        return any(
            isinstance(layer, Replay)
            or (isinstance(layer, Dots | Cells) and len(layer.notes))
            or (isinstance(layer, Dots) and len(layer.x) > _MOST_DOTS)
            for layer in self.layers
        )

    @property
    def legend(self) -> list[Series | Band]:
        """The first layer of each name."""
        named = [layer for layer in self.layers if isinstance(layer, Series | Band) and layer.name and layer.in_legend]
        first = {layer.name: layer for layer in reversed(named)}
        return [layer for layer in named if first[layer.name] is layer]


def stretches(*coordinates: Values) -> list[NDArray[np.float64]]:
    """The runs of points that have every coordinate, each as coordinates x points."""
    points = numbers(coordinates)
    edges = np.flatnonzero(np.diff(np.isfinite(points).all(axis=0), prepend=False, append=False))
    return [points[:, start:end] for start, end in edges.reshape(-1, 2)]


def outlines(band: Band) -> list[NDArray[np.float64]]:
    """The x and y of the way round each unbroken stretch."""
    runs = stretches(band.x, band.low, band.high)
    return [np.array([[*x, *x[::-1]], [*low, *high[::-1]]]) for x, low, high in runs]
