"""A plot as a Plotly figure: for notebooks, and for the plots of a page that need Plotly's pointer."""

import html
import math
import textwrap
from typing import Any

import plotly.graph_objects as go

from gtrank.basics.user_text import isolated
from gtrank.report.drawing.chart import GREY, faint
from gtrank.report.drawing.plot import (
    Axis,
    Band,
    Bars,
    Cells,
    Dots,
    Label,
    Line,
    Mark,
    Plot,
    Rule,
    Series,
    Shade,
    numbers,
    outlines,
)

Options = dict[str, Any]
_SIDES = {"above": "top center", "below": "bottom center", "middle": "middle center"}


def literal(text: str, width: int = 1000) -> str:
    """Text that Plotly shows as typed, with each of its lines on up to three of `width` characters."""
    lines = (part for line in text.split("\n") for part in textwrap.wrap(line, width, max_lines=3, placeholder="…"))
    return "<br>".join(html.escape(isolated(line), quote=False) for line in lines).replace("$", "&#36;")


def _axis(axis: Axis) -> Options:
    """It does not zoom under a scrolling finger."""
    ticks = axis.ticks or {}
    return {
        "title": {"text": literal(axis.title, 45)},
        "type": "log" if axis.log else "linear",
        "range": axis.ends,
        "tickvals": list(ticks),
        "ticktext": [literal(text, 18) for text in ticks.values()],
        "hoverformat": axis.form.replace("g", "~g"),
        "showgrid": axis.grid,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
    }


def _series(layer: Series) -> Options:
    trace: Options = {"x": list(layer.x), "y": list(layer.y), "opacity": layer.opacity}
    trace |= {"text": list(map(literal, layer.labels)) or None, "hovertext": list(map(literal, layer.notes)) or None}
    if isinstance(layer, Bars):
        pattern = {"shape": layer.hatch, "fillmode": "overlay", "solidity": 0.15}
        trace |= {"y": numbers(layer.y) - numbers(layer.base), "base": numbers(layer.base).tolist()}
        look = {"width": layer.width, "marker": {"color": layer.colour, "pattern": pattern}, "textposition": "outside"}
        return trace | look | {"type": "bar"}
    assert isinstance(layer, Line | Dots)
    modes = {"lines": isinstance(layer, Line), "markers": layer.symbol, "text": len(layer.labels)}
    trace |= {"mode": "+".join(mode for mode, is_on in modes.items() if is_on), "textposition": _SIDES[layer.labels_at]}
    trace |= {"marker": {"color": layer.colour, "symbol": layer.symbol, "size": layer.size}, "cliponaxis": False}
    if isinstance(layer, Line):
        trace["line"] = {"color": layer.colour, "dash": layer.dash, "width": layer.width}
    elif len(layer.low):
        y = numbers(layer.y)
        trace["error_y"] = {"array": numbers(layer.high) - y, "arrayminus": y - numbers(layer.low), "thickness": 1.5}
    if isinstance(layer, Mark):  # a dragged slider finds it by `meta`
        trace |= {"meta": "mark", "marker": trace["marker"] | {"line": {"color": "white", "width": 1}}}
    return trace


def _band(band: Band) -> Options:
    x, y = ([value for outline in outlines(band) for value in (*outline[k], None)] for k in (0, 1))
    fill = {"fill": "toself", "fillcolor": faint(band.colour, band.opacity)}
    return {"x": x, "y": y, "mode": "none", "hoverinfo": "skip", **fill}


def _cells(cells: Cells) -> Options:
    scale, notes = cells.scale, [list(map(literal, row)) for row in cells.notes]
    reading = ["%{hovertext}"] if notes else []
    reading += [f"%{{z:{scale.form}}}"] if scale.title or not notes else []
    return {
        "type": "heatmap",
        "x": list(cells.x),
        "y": list(cells.y),
        "z": [list(row) for row in cells.values],
        "zmin": scale.low,
        "zmax": scale.high,
        "colorscale": list(cells.colours),
        "showscale": bool(scale.title),
        "colorbar": {
            "title": {"text": literal(scale.title), "side": "right"},
            "tickformat": scale.form,
            "thickness": 12,
        },
        "text": [list(map(literal, row)) for row in cells.labels],
        "texttemplate": "%{text}" if cells.labels else "",
        "hovertext": notes,
        "hovertemplate": "<br>".join(reading) + "<extra></extra>",
        "hoverongaps": False,
    }


def _shape(layer: Rule | Shade) -> Options:
    upright = {"yref": "paper", "y0": 0, "y1": 1}
    if isinstance(layer, Shade):
        look = {"type": "rect", "fillcolor": faint(GREY), "line": {"width": 0}, "layer": "below"}
        return upright | look | {"x0": layer.left, "x1": layer.right}
    level = {"xref": "paper", "x0": 0, "x1": 1, "y0": layer.y, "y1": layer.y}
    line = {"type": "line", "line": {"color": layer.colour, "dash": layer.dash, "width": layer.width}}
    return line | (level if layer.x is None else upright | {"x0": layer.x, "x1": layer.x})


def _label(label: Label, plot: Plot) -> Options:
    x, y = (math.log10(at) if axis.log else at for at, axis in zip((label.x, label.y), plot.axes, strict=True))
    side = {"start": "left", "middle": "center", "end": "right"}[label.anchor]
    box = {"bgcolor": "white", "font": {"color": "black"}} if label.boxed else {}
    return {"text": literal(label.text), "x": x, "y": y, "xanchor": side, "align": side, "showarrow": False, **box}


def figure(plot: Plot) -> go.Figure:
    traces, listed = list[Options](), set(map(id, plot.legend))
    for layer in plot.layers:
        if isinstance(layer, Cells):
            traces.append(_cells(layer))
        elif isinstance(layer, Series | Band):
            trace = _band(layer) if isinstance(layer, Band) else _series(layer)
            trace |= {"name": literal(layer.name, 30), "showlegend": id(layer) in listed}
            traces.append(trace | ({} if layer.name or trace.get("hovertext") else {"hoverinfo": "skip"}))
    layout = {
        "xaxis": _axis(plot.axes[0]),
        "yaxis": _axis(plot.axes[1]),
        "height": plot.height,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "showlegend": bool(listed),
        "dragmode": False,
        "barmode": "overlay",
        "shapes": [_shape(layer) for layer in plot.layers if isinstance(layer, Rule | Shade)],
        "annotations": [_label(layer, plot) for layer in plot.layers if isinstance(layer, Label)],
    }
    return go.Figure(traces, layout)
