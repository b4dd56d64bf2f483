"""A plot's layers as SVG shapes, with its labels and legend: what the page's markup and the SVG file both hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from gtrank.report.drawing.colours import GREY, channels
from gtrank.report.drawing.plot import (
    Axis,
    Band,
    Bars,
    Cells,
    Dots,
    Label,
    Layer,
    Line,
    Plot,
    Rule,
    Series,
    Shade,
    Values,
    numbers,
    outlines,
    stretches,
)

_DASHES = {"dash": "9 6", "dot": "2.5 3", "dashdot": "9 3 3 3", "longdash": "15 9", "longdashdot": "15 6 3 6"}
_SYMBOLS = {  # two units wide
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0",
    "square": "M-.9 -.9h1.8v1.8h-1.8z",
    "diamond": "M0 -1.3l1.3 1.3l-1.3 1.3l-1.3 -1.3z",
    "triangle-up": "M0 -1.2l1.2 2h-2.4z",
    "triangle-down": "M0 1.2l1.2 -2h-2.4z",
    "cross": "M-.4 -1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
    "x": "M0 -.5l.6 -.6l.5 .5l-.6 .6l.6 .6l-.5 .5l-.6 -.6l-.6 .6l-.5 -.5l.6 -.6l-.6 -.6l.5 -.5z",
    "star": "M0 -1.4L.82 1.13L-1.33 -.43H1.33L-.82 1.13z",
}
_HATCHES = {"/": "M0 8L8 0", "x": "M0 8L8 0M0 0L8 8", ".": "M3 4h2"}
_OFFSETS = {"above": -13, "below": 16}
_UNIT = Axis("", 0, 1)


def tag(name: str, inside: str = "", /, **attributes: object) -> Markup:
    """An element, without the attributes that are None."""
    written = "".join(
        f' {key.replace("_", "-")}="{f"{value:.6g}" if isinstance(value, float) else escape(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{escape(inside)}</{name}>")


def paint(what: str, colour: str, opacity: float = 1) -> dict[str, object]:
    """A fill or a stroke. Drawing programs know no colour with an opacity inside it."""
    opacity *= channels(colour)[3] / 255
    return {what: colour[:7], f"{what}_opacity": round(opacity, 2) if opacity < 1 else None}


def hatching(name: str, hatch: str, colour: str) -> Markup:
    """The pattern that the fill `url(#name)` refers to."""
    lines = tag("path", d=_HATCHES[hatch], stroke=colour, stroke_width=1.5)
    return tag("pattern", lines, id=name, width=8, height=8, patternUnits="userSpaceOnUse")


def _shade(cells: Cells, value: float) -> str:
    stops = np.array([channels(colour) for colour in cells.colours])
    at, places = cells.scale.place(value), np.linspace(0, 100, len(stops))
    return "#" + bytes(round(float(np.interp(at, places, channel))) for channel in stops.T).hex()


@dataclass(frozen=True)
class Text:
    """At a place in hundredths from the bottom left, and then `lower` by some pixels. No `colour` is the page's."""

    label: Label
    lower: int = 0
    colour: str | None = None


@dataclass(frozen=True)
class Area:
    """The space between two fitted axes. One with no `size` in pixels stretches to fill the image that holds it."""

    across: Axis
    up: Axis
    size: tuple[float, float] | None = None

    def _at(self, x: Values | float, y: Values | float) -> list[list[float]]:
        width, height = self.size or (100, 100)
        places = self.across.place(x) * width / 100, (100 - self.up.place(y)) * height / 100
        points: list[list[float]] = np.column_stack(np.broadcast_arrays(*places)).round(2).tolist()
        return points

    def _lengths(self, **lengths: float) -> dict[str, Any]:
        return {name: f"{length:.5g}{'' if self.size else '%'}" for name, length in lengths.items()}

    def _path(self, runs: Sequence[Any], **look: Any) -> Markup:
        path = "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in self._at(*run)) for run in runs)
        if self.size:
            return tag("path", d=path, **look)
        stretched = tag("path", d=path, vector_effect="non-scaling-stroke", **look)
        return tag("svg", stretched, viewBox="0 0 100 100", preserveAspectRatio="none")

    def _stroke(self, runs: Sequence[Any], colour: str, dash: str, width: float, opacity: float = 1) -> Markup:
        look = {"stroke_width": width, "stroke_linejoin": "round", "stroke_dasharray": _DASHES.get(dash)}
        return self._path(runs, fill="none", **paint("stroke", colour, opacity), **look)

    def _box(self, x: Values, y: Values, **look: Any) -> Markup:
        (left, right), (top, bottom) = map(sorted, zip(*self._at(x, y), strict=True))
        return tag("rect", **self._lengths(x=left, y=top, width=right - left, height=bottom - top), **look)

    def _symbols(self, layer: Line | Dots, symbol: str) -> Iterator[Markup]:
        is_open, radius = symbol.endswith("-open"), layer.size / 2
        look = paint("stroke" if is_open else "fill", layer.colour, layer.opacity)
        look |= {"fill": "none", "stroke_width": 1.2 / radius} if is_open else {}
        name = f"{symbol}-{layer.colour[1:]}-{layer.size}-{layer.opacity}"
        outline = _SYMBOLS[symbol.removesuffix("-open")]
        yield tag("defs", tag("path", id=name, d=outline, transform=f"scale({radius})", **look))
        for run in stretches(layer.x, layer.y):
            yield from (tag("use", **{"xlink:href": f"#{name}"}, **self._lengths(x=x, y=y)) for x, y in self._at(*run))

    def _shapes(self, layer: Layer) -> Iterator[Markup]:
        wide, tall = [self.across.low, self.across.high], [self.up.low, self.up.high]
        match layer:
            case Band():
                yield self._path(outlines(layer), **paint("fill", layer.colour, layer.opacity))
            case Line():
                runs = stretches(layer.x, layer.y)
                yield self._stroke(runs, layer.colour, layer.dash, layer.width, layer.opacity)
                for x, y in (run for run in runs if run.shape[1] == 1):  # a value between two gaps makes no stroke
                    yield from self._symbols(Dots("", x, y, layer.colour, size=layer.width + 1), "circle")
                yield from self._symbols(layer, layer.symbol) if layer.symbol else ()
            case Dots():
                if intervals := [([x, x], ends) for x, *ends in zip(layer.x, layer.low, layer.high, strict=False)]:
                    yield self._stroke(intervals, layer.colour, "solid", 1.5)
                yield from self._symbols(layer, layer.symbol)
            case Bars():
                fills = [paint("fill", layer.colour, layer.opacity)]
                if layer.hatch:
                    yield hatching(name := f"hatch-{ord(layer.hatch)}", layer.hatch, "white")
                    fills.append({"fill": f"url(#{name})"})
                for run in stretches(layer.x, layer.y, np.broadcast_to(numbers(layer.base), len(layer.x))):
                    for x, *ends in run.T:
                        yield from (self._box([x - layer.width / 2, x + layer.width / 2], ends, **f) for f in fills)
            case Cells():
                half_x, half_y = (np.ptp(at) / (len(at) - 1) / 2 if len(at) > 1 else 0.5 for at in layer.centres)
                for x, y, value, _ in layer.each:
                    look = paint("fill", _shade(layer, value)) | {"shape_rendering": "crispEdges"}
                    yield self._box([x - half_x, x + half_x], [y - half_y, y + half_y], **look)
            case Rule():
                ends = (wide, [layer.y] * 2) if layer.x is None else ([layer.x] * 2, tall)
                yield self._stroke([ends], layer.colour, layer.dash, layer.width)
            case Shade():
                yield self._box([layer.left, layer.right], tall, **paint("fill", GREY, 0.2))

    def svg(self, layers: Sequence[Layer], **place: Any) -> Markup:
        shapes = Markup().join(shape for layer in layers for shape in self._shapes(layer))
        spaces = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
        return tag("svg", shapes, **spaces, **dict(zip(("width", "height"), self.size or (), strict=False)), **place)


def texts(plot: Plot) -> Iterator[Text]:
    """The labels of every layer."""

    def placed(label: Label) -> Label:
        return replace(label, x=float(plot.axes[0].place(label.x)), y=float(plot.axes[1].place(label.y)))

    for layer in plot.layers:
        if isinstance(layer, Label):
            yield Text(placed(layer), colour="black" if layer.boxed else None)
        elif isinstance(layer, Series):
            points = zip(layer.labels, numbers(layer.x), numbers(layer.y), strict=False)
            yield from (Text(placed(Label(*at)), _OFFSETS[layer.labels_at]) for at in points if np.isfinite(at[2]))
        elif isinstance(layer, Cells) and layer.labels:
            for x, y, value, (row, column) in layer.each:
                *light, opacity = channels(_shade(layer, value))
                ink = None if opacity < 255 else "black" if sum(light) > 380 else "white"
                yield Text(placed(Label(layer.labels[row][column], x, y)), colour=ink)


@lru_cache(maxsize=256)
def _key(layer: Layer, size: tuple[float, float] | None) -> Markup:
    return Area(_UNIT, _UNIT, size).svg([layer])


def legend(plot: Plot, size: tuple[float, float] | None = None) -> Iterator[tuple[str, Markup]]:
    """Each name, with a small picture of its layer."""
    for cells in (layer for layer in plot.layers if isinstance(layer, Cells) and layer.scale.title):
        for value in np.linspace(*cells.scale.ends, 5):
            name = f"{cells.scale.title} {cells.scale.write(value)}"
            yield name, _key(Bars("", (0.5,), (1,), _shade(cells, value)), size)
    for layer in plot.legend:
        match layer:
            case Band():
                key: Layer = Band("", (0, 1), (0.1, 0.1), (0.9, 0.9), layer.colour, layer.opacity)
            case Bars():
                key = Bars("", (0.5,), (1,), layer.colour, 0, 0.6, layer.hatch, opacity=layer.opacity)
            case Line():
                look = layer.colour, layer.dash, layer.width, layer.symbol, min(layer.size, 9)
                key = Line("", (-1, 0.5, 2), (0.5, 0.5, 0.5), *look, opacity=layer.opacity)
            case Dots():
                key = Dots("", (0.5,), (0.5,), layer.colour, layer.symbol, min(layer.size, 9), opacity=layer.opacity)
        yield layer.name, _key(key, size)
