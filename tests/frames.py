"""Frames, and what a page without a browser shows in their place."""

import gzip
import json
import re
from types import SimpleNamespace
from unittest.mock import patch

from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import silent
from gtrank.ui.dragging import frames


def offer(app, key):
    """As if the browser had asked for it."""
    found = app.session_state["_offers"][key]
    assert found.plan
    return found


def frame_at(plan, value):
    return plan.at(value, Results.here())[0]


def parts_of(plan, near=0, seconds=0.005):
    """All of them, as the browser reads them. Every frame takes so many `seconds`, by a clock of the test's own."""
    made, clock, at = frames.Frames(plan), SimpleNamespace(now=0.0), frames.FramePlan.at

    def timed(*arguments):
        clock.now += seconds
        return at(*arguments)

    frames._memory.cache_clear()
    with (
        patch.object(frames.FramePlan, "at", timed),
        patch.object(frames, "time", SimpleNamespace(thread_time=lambda: clock.now)),
    ):
        while not made.is_finished:
            made.add_part(near, silent)
    return [json.loads(gzip.decompress(part)) for part in made.parts]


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
    """Every part of the frame is the page's markup, or has its marks."""
    assert frame
    for key, html in frame.items():
        block = _block(app, key)
        if block is None or block.get("empty"):
            assert html == "", key
        elif "gt-marks" in html:
            _assert_marks(html, block)
        elif block.get("plotly_chart"):  # which a frame draws as markup, between the same title and table
            title, _, table = block.get("html")[0].proto.body.partition("\n")
            assert (html.startswith(title), html.endswith(table.strip())) == (True, True), key
        else:
            assert html.split() == block.get("html")[0].proto.body.split(), key
