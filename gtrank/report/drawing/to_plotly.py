"""A plot as a Plotly figure: for notebooks, and for the plots of a page that need Plotly's pointer."""

import html
import math
import textwrap
from functools import lru_cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gtrank.basics.user_text import isolated
from gtrank.basics.version import MAKER
from gtrank.report.drawing.colours import GREY, channels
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
    Replay,
    Rule,
    Series,
    Shade,
    numbers,
    outlines,
)

PlotlyFigure = go.Figure
Options = dict[str, Any]
_SIDES = {"above": "top center", "below": "bottom center"}


@lru_cache(maxsize=1024)  # the cells of a map repeat a few notes
def literal(text: str, width: int = 1000) -> str:
    """Text that Plotly shows as typed, with each of its lines on up to three of `width` characters."""
    lines = (part for line in text.split("\n") for part in textwrap.wrap(line, width, max_lines=3, placeholder="…"))
    return "<br>".join(html.escape(isolated(line), quote=False) for line in lines).replace("$", "&#36;")


def _rgba(colour: str, opacity: float = 1) -> str:
    red, green, blue, alpha = channels(colour)
    return f"rgba({red},{green},{blue},{opacity * alpha / 255:.2f})"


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
        marker = {"color": _rgba(layer.colour), "pattern": pattern}
        return trace | {"width": layer.width, "marker": marker, "textposition": "outside", "type": "bar"}
    assert isinstance(layer, Line | Dots)
    modes = {"lines": isinstance(layer, Line), "markers": layer.symbol, "text": len(layer.labels)}
    trace |= {"mode": "+".join(mode for mode, is_on in modes.items() if is_on), "textposition": _SIDES[layer.labels_at]}
    trace |= {"marker": {"color": _rgba(layer.colour), "symbol": layer.symbol, "size": layer.size}, "cliponaxis": False}
    if isinstance(layer, Line):
        trace["line"] = {"color": _rgba(layer.colour), "dash": layer.dash, "width": layer.width}
    elif len(layer.low):
        y = numbers(layer.y)
        trace["error_y"] = {"array": numbers(layer.high) - y, "arrayminus": y - numbers(layer.low), "thickness": 1.5}
    if isinstance(layer, Mark):  # a dragged slider finds it by `meta`
        trace |= {"meta": "mark", "marker": trace["marker"] | {"line": {"color": "white", "width": 1}}}
    return trace


def _band(band: Band) -> Options:
    x, y = ([value for outline in outlines(band) for value in (*outline[k], None)] for k in (0, 1))
    fill = {"fill": "toself", "fillcolor": _rgba(band.colour, band.opacity)}
    return {"x": x, "y": y, "mode": "none", "hoverinfo": "skip", **fill}


def _cells(cells: Cells) -> Options:
    scale, notes = cells.scale, [list(map(literal, row)) for row in cells.notes]
    reading = ["%{hovertext}"] if notes else []
    reading += [f"%{{z:{scale.form}}}"] if scale.title or not notes else []
    title = {"text": literal(scale.title), "side": "right"}
    return {
        "type": "heatmap",
        "x": list(cells.x),
        "y": list(cells.y),
        "z": numbers(cells.values),  # Plotly checks and copies a list entry by entry
        "zmin": scale.low,
        "zmax": scale.high,
        "colorscale": list(map(_rgba, cells.colours)),
        "showscale": bool(scale.title),
        "colorbar": {"title": title, "tickformat": scale.form, "thickness": 12},
        "text": [list(map(literal, row)) for row in cells.labels],
        "texttemplate": "%{text}" if cells.labels else "",
        "hovertext": np.array(notes),
        "hovertemplate": "<br>".join(reading) + "<extra></extra>",
        "hoverongaps": False,
    }


def _shape(layer: Rule | Shade) -> Options:
    upright = {"yref": "paper", "y0": 0, "y1": 1}
    if isinstance(layer, Shade):
        look = {"type": "rect", "fillcolor": _rgba(GREY, 0.2), "line": {"width": 0}, "layer": "below"}
        return upright | look | {"x0": layer.left, "x1": layer.right}
    level = {"xref": "paper", "x0": 0, "x1": 1, "y0": layer.y, "y1": layer.y}
    line = {"type": "line", "line": {"color": _rgba(layer.colour), "dash": layer.dash, "width": layer.width}}
    return line | (level if layer.x is None else upright | {"x0": layer.x, "x1": layer.x})


def _label(label: Label, plot: Plot) -> Options:
    x, y = (math.log10(at) if axis.log else at for at, axis in zip((label.x, label.y), plot.axes, strict=True))
    side = {"start": "left", "middle": "center", "end": "right"}[label.anchor]
    box = {"bgcolor": "white", "font": {"color": "black"}} if label.boxed else {}
    return {"text": literal(label.text), "x": x, "y": y, "xanchor": side, "align": side, "showarrow": False, **box}


def _add_replay(drawn: go.Figure, replay: Replay) -> None:
    steps, numbered = range(len(replay.x)), [str(k) for k, _ in enumerate(replay.colours, 1)]
    look = {"mode": "markers+text", "text": numbered, "textfont": {"color": "black", "size": 11}, "cliponaxis": False}
    dots = {"color": replay.colours, "size": 18}
    drawn.add_scatter(x=replay.x[0], y=replay.y[0], marker=dots, showlegend=False, hoverinfo="skip", **look)
    moved = [len(drawn.data) - 1]
    drawn.frames = [{"name": str(k), "data": [{"x": replay.x[k], "y": replay.y[k]}], "traces": moved} for k in steps]
    pace = 700 if len(steps) < 30 else 120
    play = {"frame": {"duration": pace, "redraw": False}, "transition": {"duration": pace * 0.7}, "fromcurrent": True}
    jump = {"frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}, "mode": "immediate"}
    buttons = [
        {"label": "Replay", "method": "animate", "args": [None, play]},
        {"label": "Pause", "method": "animate", "args": [[None], jump]},
    ]
    stops = [{"label": str(k), "method": "animate", "args": [[str(k)], jump]} for k in steps]
    place = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top", "pad": {"t": 48}}
    colours = {"showactive": False, "bgcolor": "#e8eef4", "font": {"color": "#16202a"}}
    menu = {"type": "buttons", "direction": "left", "buttons": buttons, **place, **colours}
    scrubber = {"steps": stops, "y": 0, "pad": {"t": 58}, "currentvalue": {"prefix": "Step ", "xanchor": "right"}}
    drawn.update_layout(updatemenus=[menu], sliders=[scrubber])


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
    drawn = go.Figure(traces, layout)
    for layer in plot.layers:
        if isinstance(layer, Replay):
            _add_replay(drawn, layer)
    return drawn


def titled(title: str, plot: Plot) -> go.Figure:
    """For a notebook, where no page gives it a title, a width or a theme."""
    height = plot.height + 170
    heading = {"text": literal(title, 75), "font": {"size": 15}, "yref": "container", "y": 1 - 25 / height}
    look = {"template": "plotly_white", "width": 720, "height": height, "margin": {"t": 120}, "meta": MAKER}
    return figure(plot).update_layout(title=heading, **look)
