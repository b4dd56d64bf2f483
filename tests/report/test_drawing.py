import base64
import json
import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import pytest

from gtrank.analysis.market.curves import overview
from gtrank.report.drawing import to_plotly
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Custom, Span, table
from gtrank.report.drawing.markup import drawn
from gtrank.report.drawing.plot import Axis, Band, Bars, Cells, Dots, Label, Line, Mark, Plot, categories
from gtrank.report.drawing.to_svg import svg
from gtrank.report.market.curves import against_randomness
from tests.markets import preset

SVG = "{http://www.w3.org/2000/svg}"


def shapes(picture):
    image = re.findall(r'base64,([^"]*)', drawn(picture.figure))[-1]
    return ElementTree.fromstring(base64.b64decode(image))


def readings(picture):
    return dict(json.loads(unescape(re.search("data-readings='(.*?)'", drawn(picture.figure))[1]))["rows"])


def test_a_gap_breaks_the_line_and_the_band_goes_round():
    low, high = [0.1, 0.2, None, 0.4, 0.5], [0.1, 0.6, None, 0.9, 0.5]
    x, black = range(5), "#000000"
    layers = [Band("Band", x, low, high, black), Line("<b>'s", x, low, black), Mark("Now", [1, 1], [0.2, None])]
    picture = Chart("Title", Plot(layers, Axis("Across", 0, 4), Axis("Up", 0, 1, ".1%")), {})
    assert [path.get("d") for path in shapes(picture).iter(f"{SVG}path")] == [
        "M0 90 25 80 25 40 0 90M75 60 100 50 100 50 75 10",
        "M0 90 25 80M75 60 100 50",
    ]
    assert readings(picture)["Band"] == ["", "60.0%", "", "90.0%", ""]
    assert readings(picture)["<b>'s"] == ["10.0%", "20.0%", "", "40.0%", "50.0%"]
    assert "<b>" not in drawn(picture.figure)
    assert re.findall(r'data-y="(.*?)" style="(.*?)"', drawn(picture.figure)) == [("0.2", "left:25.0%;bottom:20.0%")]


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis("", -0.02, 1.03, ".1%"), "0% 20% 40% 60% 80% 100%"),
        (Axis("", 0.98, 1.5), "1 1.1 1.2 1.3 1.4 1.5"),
        (Axis("", 0, 2100), "0 500 1,000 1,500 2,000"),
        (Axis("", 0.5, 3.5, whole=True), "1 2 3"),
        (Axis("", 0.05, 200, log=True), "0.1 1 10 100"),
    ],
)
def test_ticks_are_round(axis, texts):
    assert [text for _, text in axis.fitted([]).placed_ticks] == texts.split()


@pytest.mark.parametrize("key", ["newsroom", "endless-chase"])
@pytest.mark.parametrize("measure", ["welfare", "price_of_anarchy"])
def test_the_page_and_the_notebook_draw_the_same_points(key, measure):
    lines = against_randomness(overview(preset(key, "softmax")), [measure], 0.2, [1.0])
    figure = to_plotly.figure(lines.figure)
    (left, right), (bottom, top) = figure.layout.xaxis.range, figure.layout.yaxis.range
    plotted = [
        place
        for trace in figure.data
        if trace.mode != "markers"
        for x, y in zip(trace.x, trace.y, strict=True)
        if y is not None
        for place in (100 * (x - left) / (right - left), 100 * (top - y) / (top - bottom))
    ]
    paths = (path.get("d") for path in shapes(lines).findall(f"{SVG}svg/{SVG}path"))
    assert [float(n) for path in paths for n in re.findall(r"[\d.]+", path)] == pytest.approx(plotted, abs=0.02)
    assert min(plotted) >= 0
    assert max(plotted) <= 100


NAME = "<b>A & B</b>"


def saved(figure, columns=None):
    return ElementTree.fromstring(svg(Chart("Title", figure, columns or {})))


def boxes(drawing, colour, *sides):
    found = (box for box in drawing.iter(f"{SVG}rect") if box.get("fill") == colour)
    return [float(box.get(side).rstrip("%")) for box in found for side in sides]


@pytest.mark.parametrize(
    "figure",
    [
        Plot([Line(NAME, [0, 1], [0, 1], "#000000")], Axis(), Axis()),
        Plot([Bars("", [0], [1], "#000000")], categories("", [NAME]), Axis()),
        Plot([Dots("", [0], [1], "#000000", labels=[NAME])], Axis(), Axis()),
        Plot([Label(NAME, 0, 0)], Axis(), Axis()),
        Plot([Cells([0], [0], [[1]], ["#000000", "#ffffff"], Axis("", 0, 1), [[NAME]])], Axis(), Axis()),
        BarRows([(NAME, [Bar([Span(0, 1, "#000000", hollow=True)], "", (0.2, 0.4))])], -1, 1, ""),
        table("", ["Name"], [[NAME]]).figure,
    ],
)
def test_a_name_stays_text_on_the_page_and_in_the_file(figure):
    assert NAME in unescape(drawn(figure))
    assert "<b>" not in drawn(figure)
    assert NAME in [text.text for text in saved(figure).iter(f"{SVG}text")]


def test_cards_are_saved_as_a_table_of_their_numbers():
    drawing = saved(Custom(""), {"Name": [NAME, "B\x01"], "Share": [1 / 3]})
    assert [text.text for text in drawing.iter(f"{SVG}text")] == ["Title", "Name", "Share", NAME, "0.3333", "B"]


def test_bars_have_the_same_proportions_on_the_page_and_in_the_file():
    plot = Plot([Bars("", [0, 1], [3, -1], "#123456", base=[1, 0], width=0.5)], categories("", "ab"), Axis("", -1, 3))
    page = boxes(shapes(Chart("", plot, {})), "#123456", "x", "y", "width", "height")
    assert page == [12.5, 0, 25, 50, 62.5, 75, 25, 25]
    tall, short = boxes(saved(plot), "#123456", "height")
    assert tall == 2 * short
    rows = BarRows([("", [Bar([Span(0, 0.6, "#123456"), Span(0.6, 0.8, "#123456")], "")])], 0, 2, "")
    assert re.findall(r"width:([\d.]+)%", drawn(rows)) == ["30.0", "10.0"]
    wide, narrow = boxes(saved(rows), "#123456", "width")
    assert wide == pytest.approx(3 * narrow)


def test_a_chart_is_described_and_drawn_without_plotly():
    modules = "gtrank.report.scenes.market, gtrank.report.policy.brief, gtrank.report.drawing.to_svg"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('plotly' in sys.modules)"], check=True)


def test_a_value_between_two_gaps_is_a_dot():
    plot = Plot([Line("", range(3), [None, 1, None], "#000000")], Axis("", 0, 2), Axis("", 0, 4))
    assert [(dot.get("x"), dot.get("y")) for dot in shapes(Chart("", plot, {})).iter(f"{SVG}use")] == [("50%", "75%")]
