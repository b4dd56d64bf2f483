"""What every chart shares: a title that makes its point, one palette, and its numbers."""

import colorsys
import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

from gtrank.basics.user_text import isolated
from gtrank.files.csv_export import Columns

# The first six are Okabe and Ito's colour-blind-safe hues; all twelve read on light and dark backgrounds.
PALETTE = (
    "#2f83c4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
    "#999933", "#8a6fdf", "#a6761d", "#44aa99", "#e0607e", "#7f8c9a",
)  # fmt: skip
BLUE, ORANGE, GREEN, PINK, RED, SKY = PALETTE[:6]
GREY = "#8b929b"


@dataclass(frozen=True)
class Chart:
    """A figure, the point it makes (plain text, drawn above it so that it wraps), and its numbers for download."""

    title: str
    figure: Any
    columns: Columns


def colour(index: int) -> str:
    """Past the palette, hues a golden angle apart, in turn lighter and darker, so that no two publishers share one."""
    if index < len(PALETTE):
        return PALETTE[index]
    channels = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.42, 0.54, 0.66)[index % 3], 0.5)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def faint(hex_colour: str, opacity: float = 0.2) -> str:
    """A see-through colour, for bands and fills."""
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def literal(text: str) -> str:
    """A name that Plotly shows as typed, and isolated, in labels, legends and hover templates."""
    return html.escape(isolated(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def wrapped(text: str, width: int) -> str:
    """As `literal`, on up to three lines."""
    return "<br>".join(map(literal, textwrap.wrap(text, width, max_lines=3, placeholder="…")))


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    """An axis that makes room for its labels and does not zoom under a scrolling finger."""
    return {"title": {"text": title}, "fixedrange": True, "automargin": True, **options}


def figure(
    traces: Sequence[Any], x: dict[str, Any], y: dict[str, Any], *, height: int = 320, **layout: Any
) -> go.Figure:
    """A figure in the house style. `x` and `y` come from `axis`; `layout` adds to or replaces Plotly layout keys."""
    base = {
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "dragmode": False,
    }
    return go.Figure(data=list(traces), layout=base | layout)


def line(name: str, x: Any, y: Any, hex_colour: str, dash: str = "solid", **more: Any) -> go.Scatter:
    style = {"color": hex_colour, "dash": dash, "width": more.pop("width", 2.5)}
    return go.Scatter(x=x, y=y, name=name, line=style, **{"mode": "lines"} | more)


def dots(name: str, x: Any, y: Any, hex_colour: str, symbol: str = "circle", size: int = 11, **more: Any) -> go.Scatter:
    marker = {"color": hex_colour, "symbol": symbol, "size": size}
    return go.Scatter(x=x, y=y, name=name, marker=marker, cliponaxis=False, **{"mode": "markers"} | more)


def mark(x: Sequence[float | None], y: Sequence[float | None], name: str = "Now") -> dict[str, Any]:
    """The diamond that marks a setting."""
    marker = {"color": RED, "size": 12, "symbol": "diamond", "line": {"color": "white", "width": 1}}
    look = {"type": "scatter", "mode": "markers", "marker": marker, "cliponaxis": False}
    return {"x": list(x), "y": list(y), "name": name, "meta": "mark", **look}  # a dragged slider finds it by `meta`


def level(y: float, hex_colour: str = GREY, dash: str = "solid") -> dict[str, Any]:
    """A line across the whole plot, for a figure's `shapes`."""
    style = {"color": hex_colour, "dash": dash, "width": 1.5}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": style}


def band(x: Sequence[Any], low: Sequence[Any], high: Sequence[Any], hex_colour: str, name: str = "") -> go.Scatter:
    """The area between two curves, for an interval or a best-to-worst range."""
    return go.Scatter(
        x=[*x, *x[::-1]],
        y=[*high, *low[::-1]],
        mode="none",
        fill="toself",
        fillcolor=faint(hex_colour),
        hoverinfo="skip",
        name=name,
        showlegend=bool(name),
    )


def upright(x: float, **style: Any) -> dict[str, Any]:
    """A grey line up the whole plot that marks a setting, for a figure's `shapes`."""
    return {"type": "line", "yref": "paper", "x0": x, "x1": x, "y0": 0, "y1": 1, "line": {"color": GREY, **style}}


def hatched(hex_colour: str | list[str], shape: str | list[str]) -> dict[str, Any]:
    """The marker of bars that differ by more than colour."""
    return {"color": hex_colour, "pattern": {"shape": shape, "fillmode": "overlay", "solidity": 0.15}}
