"""The route that serves frames, called as the web server calls it."""

import asyncio
import gzip
import json
import threading
import time

import pytest
from starlette.routing import Router

from gtrank.model.levers import RANDOMNESS
from gtrank.report.scenes import market
from gtrank.report.scenes.solved import Along
from gtrank.ui import cache
from gtrank.ui.dragging import declare, frames, routes
from gtrank.ui.workarounds import run_queue
from tests.markets import preset


@pytest.fixture
def offered(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Cache())
    monkeypatch.setattr(run_queue, "shared", run_queue.Queue())
    subject = Along.of(preset("two-authors"), RANDOMNESS, None)
    plan = frames.FramePlan(subject, 0.0, 1.0, 0.25, ((market.market, ("welfare", ())),))
    offer = declare.Offer(plan)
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


def test_an_idle_tab_waits_for_a_lull_unless_the_frames_are_known(offered):
    address = f"/base/dragging/frames/{offered.name}"
    run_queue.shared.last_started = time.monotonic() + 60
    assert get(address + "?idle")[0] == 503
    status, body = get(address)
    assert (status, len(json.loads(gzip.decompress(body))["frames"])) == (200, 5)
    assert get(address + "?idle") == (200, body)


def test_only_offered_frames_and_the_scripts_are_served(offered):
    gone = declare.Offer(offered.plan)
    declare.offers[name := gone.name] = gone
    del gone
    assert get(f"/base/dragging/frames/{name}")[0] == get("/base/dragging/routes.py")[0] == 404
    assert get("/base/dragging/follow.js")[0] == 200


def test_the_work_stops_when_the_visitor_leaves(offered, monkeypatch):
    stopped = threading.Event()

    def endless(plan, progress):
        try:
            while True:
                progress(0.0)
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(frames, "packed", endless)
    get(f"/base/dragging/frames/{offered.name}", has_left=True)
    assert stopped.wait(30)
    assert offered.plan not in cache.shared
