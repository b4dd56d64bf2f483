"""Frames, and what a page without a browser shows in their place."""

import json
import re
from html import unescape

from streamlit.proto.Metric_pb2 import Metric

from gtrank.report.scenes.results import Results
from gtrank.ui.dragging import frames


def offer(app, key):
    return app.session_state["_offers"][key]


def frame_at(plan, value):
    return frames.frame(plan, plan.subject.at(value, Results.here()))


def _plain(markdown):
    return re.sub(r"\\(.)", r"\1", re.sub(r"\*\*|^:\w+-badge\[(.*?)\]", r"\1", markdown)).replace("\u2060", "")


def _words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def _block(app, key):
    blocks = {node.proto.id.rpartition("-")[2]: node for node in app.main if node.type == "flex_container"}
    return blocks.get(f"chart_{key}", blocks.get(key))


def has_part(app, key):
    return _block(app, key) is not None


def _diamonds(html):
    return [(float(x), float(y)) for x, y in re.findall(r'data-x="([^"]*)" data-y="([^"]*)"', html)]


def _assert_marks(html, block):
    drawn = _diamonds(block.get("html")[0].proto.body)
    for chart in block.get("plotly_chart"):
        marks = [trace for trace in json.loads(chart.proto.spec)["data"] if trace.get("meta") == "mark"]
        points = (point for own in marks for point in zip(own["x"], own["y"], strict=True))
        drawn = [(round(x, 5), round(y, 5)) for x, y in points if y is not None]
    assert _diamonds(html) == drawn


def assert_shown(frame, app):
    """Every part of the frame has the page's words, pictures, colours and marks."""
    assert frame
    for key, html in frame.items():
        block = _block(app, key)
        if block is None or block.get("empty"):
            assert html == "", key
        elif "gt-marks" in html:
            _assert_marks(html, block)
        elif "gt-title" in html:
            title, picture = html.split("\n", 1)
            assert _words(title) == _plain(block.markdown[0].value)
            assert picture.split() == block.get("html")[0].proto.body.split(), key
        elif block.get("html"):
            assert html.split() == block.get("html")[0].proto.body.split(), key
        elif block.metric:
            shown = [own.proto for own in block.metric]
            assert _words(html) == " ".join(
                _plain(text) for own in shown for text in (own.label, own.body, own.delta) if text
            )
            looks = [
                (Metric.MetricColor.Name(own.color), Metric.MetricDirection.Name(own.direction))
                for own in shown
                if own.delta
            ]
            assert [
                (a.upper(), b.upper() or "NONE") for a, b in re.findall(r'gt-(\w+)" data-arrow="(\w*)', html)
            ] == looks
        else:
            assert [_words(html)] == [own.value for own in block.text] + [_plain(own.value) for own in block.caption], (
                key
            )
