"""The route that serves frames, called as the web server calls it."""

import asyncio
import gzip
import json
import time

import pytest
from starlette.routing import Router

from gtrank.model.levers import RANDOMNESS
from gtrank.report.scenes import market
from gtrank.report.scenes.solved import Along
from gtrank.ui.dragging import declare, frames, routes
from gtrank.ui.workarounds import run_queue
from tests.markets import preset


@pytest.fixture
def offered(monkeypatch):
    frames.shared.cache_clear()
    monkeypatch.setattr(frames, "PART_SECONDS", (0, 0))
    monkeypatch.setattr(run_queue, "shared", run_queue.Queue())
    subject = Along.of(preset("two-authors"), RANDOMNESS, None)
    plan = frames.FramePlan(subject, 0.0, 1.0, 0.25, ((market.market, ("welfare", ())),), str)
    offer = declare.Offer(lambda: plan)
    declare.offers[offer.name] = offer
    return offer


def get(address, has_left=False):
    sent, (path, _, query) = [], address.partition("?")

    async def receive():
        return {"type": "http.disconnect"} if has_left else await asyncio.Future()

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), "headers": []}
    asyncio.run(Router(routes.routes("base"))(scope, receive, send))
    return sent[0]["status"], sent[1]["body"]


def part(offered, number, near=0, query=""):
    status, body = get(f"/base/dragging/frames/{offered.name}/{number}/{near}{query}")
    return [*json.loads(gzip.decompress(body))["frames"]] if status == 200 else status


def test_each_part_begins_at_the_thumb_and_is_made_once(offered):
    assert part(offered, 1) == 404
    assert [part(offered, *asked) for asked in enumerate((2, 999, 0, 0, 0))] == [["2"], ["4"], ["0"], ["1"], ["3"]]
    assert part(offered, 5) == 404
    other = declare.Offer(offered.make_plan)
    declare.offers[other.name] = other
    assert part(other, 0, near=4) == ["2"]


def test_an_idle_tab_waits_for_a_lull_unless_the_frames_are_begun(offered):
    run_queue.shared.last_started = time.monotonic() + 60
    assert part(offered, 0, query="?idle") == 503
    assert part(offered, 0) == part(offered, 0, query="?idle") == ["0"]
    assert part(offered, 1, query="?idle") == ["1"]


def test_only_offered_frames_and_the_scripts_are_served(offered):
    gone = declare.Offer(offered.make_plan)
    declare.offers[name := gone.name] = gone
    del gone
    assert get(f"/base/dragging/frames/{name}/0/0")[0] == get("/base/dragging/routes.py")[0] == 404
    assert get("/base/dragging/follow.js")[0] == 200


def test_the_work_stops_when_the_visitor_leaves_and_the_next_one_gets_it(offered, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(routes, "_WATCH_AFTER", 0)
        assert get(f"/base/dragging/frames/{offered.name}/0/0", has_left=True)[0] == 503
    assert offered.frames.parts == []
    assert part(offered, 0) == ["0"]
