"""The frames and their scripts, served beside the pages. Frames are made one set at a time, between runs."""

import threading
import time
from pathlib import Path

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from gtrank.report.drawing.markup import SCRIPTS
from gtrank.solvers.budget import Progress
from gtrank.ui import cache
from gtrank.ui.dragging import frames
from gtrank.ui.dragging.declare import offers
from gtrank.ui.workarounds import run_queue

_FOLDERS = (Path(__file__).parent / "browser", Path(__file__).parents[1] / "workarounds" / "slider", SCRIPTS)
_FILES = {file.name: file.read_bytes() for folder in _FOLDERS for file in folder.iterdir()}
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_IDLE_AFTER = 0.5  # seconds without a run, after which an idle tab may have frames made
_YIELD_AFTER = 0.003  # seconds of work, after which the runs that are waiting go first
_MOST_WAITING = 32
_making = threading.Lock()


def _made(plan: frames.FramePlan, progress: Progress) -> bytes:
    waited = time.thread_time()

    def giving_way(done: float) -> None:
        nonlocal waited
        if time.thread_time() > waited + _YIELD_AFTER:
            with run_queue.shared.turn():
                waited = time.thread_time()
        progress(done)

    while not _making.acquire(timeout=0.1):
        progress(0.0)
    try:
        return frames.packed(plan, giving_way)
    finally:
        _making.release()


def _is_busy() -> bool:
    return _making.locked() or time.monotonic() < run_queue.shared.last_started + _IDLE_AFTER


def routes(base: str = "") -> list[Route]:
    """`base` is the path under which the dashboard is served, if any."""
    prefix, waiting = f"/{base.strip('/')}".rstrip("/"), CapacityLimiter(_MOST_WAITING)

    async def of_slider(request: Request) -> Response:
        """With `idle` in the query, nobody has reached for the slider yet. 503 means to ask again later."""
        if (plan := getattr(offers.get(request.path_params["name"]), "plan", None)) is None:
            return Response(status_code=404, headers=_HEADERS)
        must_wait = not waiting.available_tokens or ("idle" in request.query_params and _is_busy())
        if must_wait and plan not in cache.shared:
            return Response(status_code=503, headers=_HEADERS)

        def watch(_: float) -> None:
            if from_thread.run(request.is_disconnected):
                raise ClientDisconnect

        def get() -> bytes:
            return cache.shared.get(plan, lambda progress: _made(plan, progress), watch)

        try:
            body = await to_thread.run_sync(get, limiter=None if plan in cache.shared else waiting)
        except ClientDisconnect:
            return Response(status_code=503, headers=_HEADERS)
        return Response(body, headers=_HEADERS | {"Content-Encoding": "gzip"}, media_type="application/json")

    async def file(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _FILES:
            return Response(status_code=404, headers=_HEADERS)
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return Response(_FILES[name], headers=_HEADERS, media_type=kind)

    return [Route(prefix + "/dragging/frames/{name}", of_slider), Route(prefix + "/dragging/{name}", file)]
