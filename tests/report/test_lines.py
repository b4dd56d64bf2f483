import base64
import json
import re
from html import unescape
from xml.etree import ElementTree

import pytest

from gtrank.analysis.market.curves import overview
from gtrank.report.drawing.lines import Axis, Lines, Series
from gtrank.report.market.curves import against_randomness
from tests.markets import preset

SVG = "{http://www.w3.org/2000/svg}"


def shapes(picture):
    image = re.findall(r'base64,([^"]*)', picture.html)[-1]
    return ElementTree.fromstring(base64.b64decode(image))


def readings(picture):
    return dict(json.loads(unescape(re.search("data-readings='(.*?)'", picture.html)[1]))["rows"])


def test_a_gap_breaks_the_line_and_the_band_goes_round():
    low, high = [0.1, 0.2, None, 0.4, 0.5], [0.1, 0.6, None, 0.9, 0.5]
    series = [Series("Band", high, "#000000", "band", base=low), Series("<b>'s", low, "#000000")]
    axes = Axis("Across", 0, 4, "level"), Axis("Up", 0, 1, "share")
    picture = Lines("Title", range(5), series, *axes, 1, [0.2, None], {}).picture()
    assert [path.get("d") for path in shapes(picture).iter(f"{SVG}path")] == [
        "M0 90 25 80 25 40 0 90M75 60 100 50 100 50 75 10",
        "M0 90 25 80M75 60 100 50",
    ]
    assert readings(picture)["Band"] == ["", "60.0%", "", "90.0%", ""]
    assert readings(picture)["<b>'s"] == ["10.0%", "20.0%", "", "40.0%", "50.0%"]
    assert "<b>" not in picture.html
    assert re.findall(r'data-y="(.*?)" style="(.*?)"', picture.html) == [("0.2", "left:25.0%;bottom:20.0%")]


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis("", -0.02, 1.03, "share"), "0% 20% 40% 60% 80% 100%"),
        (Axis("", 0.98, 1.5, "ratio"), "1 1.1 1.2 1.3 1.4 1.5"),
        (Axis("", 0, 2100, "ratio"), "0 500 1000 1500 2000"),
    ],
)
def test_ticks_are_round(axis, texts):
    assert [text for _, text in axis.ticks] == texts.split()


@pytest.mark.parametrize("key", ["newsroom", "endless-chase"])
@pytest.mark.parametrize("measure", ["welfare", "price_of_anarchy"])
def test_the_page_and_the_notebook_draw_the_same_points(key, measure):
    lines = against_randomness(overview(preset(key, "softmax")), [measure], 0.2, [1.0])
    figure = lines.plotted().figure
    (left, right), (bottom, top) = figure.layout.xaxis.range, figure.layout.yaxis.range
    plotted = [
        place
        for trace in figure.data
        if trace.mode != "markers"
        for x, y in zip(trace.x, trace.y, strict=True)
        if y is not None
        for place in (100 * (x - left) / (right - left), 100 * (top - y) / (top - bottom))
    ]
    paths = (path.get("d") for path in shapes(lines.picture()).findall(f"{SVG}svg/{SVG}path"))
    assert [float(n) for path in paths for n in re.findall(r"[\d.]+", path)] == pytest.approx(plotted, abs=0.02)
    assert min(plotted) >= 0
    assert max(plotted) <= 100
