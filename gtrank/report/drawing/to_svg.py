"""A chart as an SVG file of plain shapes and text, black on white, for any drawing program."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.basics.version import MAKER
from gtrank.report.drawing import shapes
from gtrank.report.drawing.chart import BarRows, Chart, Custom, Table, cell_text
from gtrank.report.drawing.colours import GREY, faint
from gtrank.report.drawing.plot import Plot, Rule
from gtrank.report.drawing.shapes import paint, tag

_WIDTH, _MARGIN, _LINE, _LETTER = 720, 12, 17, 7.2  # pixels; a letter is a wide one of 13-pixel type
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


@dataclass
class _Sheet:
    """It is filled from the top, and `y` is how far."""

    parts: list[Markup] = field(default_factory=list)
    y: float = 0
    width: float = _WIDTH

    def text(self, text: str, x: float, y: float, width: float = _WIDTH, centred: bool = False, **look: Any) -> float:
        """Wrapped text whose top, or middle if it is `centred`, is at `y`. Returns its height."""
        lines = [line for part in text.split("\n") for line in textwrap.wrap(part, int(width / _LETTER))]
        top = y + 13 - (len(lines) * _LINE / 2 if centred else 0)
        self.parts += [tag("text", isolated(line), x=x, y=top + k * _LINE, **look) for k, line in enumerate(lines)]
        return len(lines) * _LINE

    def box(self, x: float, y: float, width: float, height: float, **look: Any) -> None:
        self.parts.append(tag("rect", x=x, y=y, width=width, height=height, **look))

    def place(self, drawing: Markup, x: float, y: float) -> None:
        self.parts.append(tag("g", drawing, transform=f"translate({x:g} {y:g})"))


def _plot(sheet: _Sheet, plot: Plot) -> None:
    (across, up), x = plot.axes, 0.0
    for name, key in shapes.legend(plot, (26, 14)):
        if x and x + 32 + _LETTER * len(name) > _WIDTH:
            x, sheet.y = 0, sheet.y + _LINE + 3
        sheet.place(key, x, sheet.y + 2)
        sheet.text(name, x + 32, sheet.y)
        x += 44 + _LETTER * len(name)
    margin = _LETTER * min(max((len(text) for _, text in up.placed_ticks), default=0), 18) + 1
    left, top = margin + 44, sheet.y + _LINE + 14
    width, height = _WIDTH - left - 12, plot.height - 40
    rules = [Rule(y=value, colour=faint(GREY, 0.3), width=1) for value in up.ticks or () if up.grid]
    sheet.place(shapes.Area(across, up, (width, height)).svg([*rules, *plot.layers]), left, top)
    for place, text in up.placed_ticks:
        sheet.text(text, left - 6, top + height * (1 - place / 100), margin, centred=True, text_anchor="end")
    turned = f"translate({_LINE} {top + height / 2:g}) rotate(-90)"
    sheet.text(up.title, 0, 0, height, centred=True, text_anchor="middle", transform=turned)
    for item in shapes.texts(plot):
        label = item.label
        x, y = left + width * label.x / 100, top + height * (1 - label.y / 100) + item.lower
        if label.boxed:
            reach = _LETTER * len(label.text) + 6
            sheet.box(x - reach * ("start", "middle", "end").index(label.anchor) / 2, y - 9, reach, 18, fill="white")
        sheet.text(label.text, x, y, centred=True, text_anchor=label.anchor, fill=item.colour)
    sheet.y, ticks = top + height + 4, across.placed_ticks
    room = max(width / max(len(ticks), 1), 5 * _LETTER)
    tall = [sheet.text(text, left + width * at / 100, sheet.y, room, text_anchor="middle") for at, text in ticks]
    sheet.y += max(tall, default=0) + 4
    sheet.y += sheet.text(across.title, left + width / 2, sheet.y, width, text_anchor="middle")


def _bars(sheet: _Sheet, figure: BarRows) -> None:
    left, width, height = 170, 320, 18

    def stretch(start: float, end: float) -> tuple[float, float]:
        return left + width * figure.place(start) / 100, width * (figure.place(end) - figure.place(start)) / 100

    for colour in {span.colour for _, bars in figure.rows for bar in bars for span in bar.spans if span.hollow}:
        sheet.parts.append(shapes.hatching(f"hatch-{colour[1:]}", "/", colour[:7]))
    for label, bars in figure.rows:
        end = sheet.y + sheet.text(label, 0, sheet.y, left - 10)
        for bar in bars:
            sheet.box(left, sheet.y, width, height, **paint("fill", GREY, 0.15))
            for span in (span for span in bar.spans if span.end > span.start):
                (x, length), tall = stretch(span.start, span.end), height * span.height
                hollow = {"fill": f"url(#hatch-{span.colour[1:]})", "stroke": span.colour[:7]}
                look = hollow if span.hollow else {**paint("fill", span.colour), "stroke": "white"}
                sheet.box(x, sheet.y + height - tall, length, tall, **look)
            if figure.low < 0:
                sheet.box(stretch(0, 0)[0], sheet.y - 2, 1, height + 4)
            if bar.interval:
                x, length = stretch(*bar.interval)
                bracket = f"M{x:g} {sheet.y + 4:g}v10v-5h{length:g}v-5v10"
                sheet.parts.append(tag("path", d=bracket, stroke="black", fill="none"))
            sheet.y += max(sheet.text(bar.text, left + width + 8, sheet.y, _WIDTH - left - width - 8), height) + 3
        sheet.y = max(sheet.y, end) + 6
    sheet.y += sheet.text(figure.scale, 0, sheet.y)


def _table(sheet: _Sheet, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(map(cell_text, row)) for row in (header, *rows)]
    widths = [_LETTER * min(max(map(len, column)) + 1, 36) for column in zip(*lines, strict=False)]
    lefts = [sum(widths[:k]) + 12 * k for k in range(len(widths) + 1)]
    sheet.width = max(_WIDTH, lefts[-1])
    for line in lines:
        cells, weight = zip(line, lefts, widths, strict=False), "bold" if line is lines[0] else None
        sheet.y += max(sheet.text(text, x, sheet.y, width, font_weight=weight) for text, x, width in cells) + 8
        sheet.box(0, sheet.y - 4, lefts[-1], 1, **paint("fill", GREY, 0.4))


def svg(chart: Chart) -> str:
    sheet = _Sheet()
    sheet.y = sheet.text(chart.title, 0, 0, font_weight="bold") + 10
    match figure := chart.figure.bars if isinstance(chart.figure, Custom) else chart.figure:
        case Plot():
            _plot(sheet, figure)
        case BarRows():
            _bars(sheet, figure)
        case Table():
            _table(sheet, figure.header, figure.rows)
        case None:
            _table(sheet, list(chart.columns), zip_longest(*chart.columns.values()))
    size = {"width": round(sheet.width) + 2 * _MARGIN, "height": round(sheet.y) + 2 * _MARGIN}
    drawing = tag("g", Markup().join(sheet.parts), transform=f"translate({_MARGIN} {_MARGIN})")
    inside = tag("title", chart.title) + tag("desc", MAKER) + tag("rect", **size, fill="white") + drawing
    font = {"font_family": "Helvetica, Arial, sans-serif", "font_size": 13}
    return _NOT_XML.sub("", tag("svg", inside, xmlns="http://www.w3.org/2000/svg", **size, **font))
