"""The frames and their scripts, served beside the pages. Frames are made one part at a time, between runs."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from gtrank.report.drawing.markup import SCRIPTS
from gtrank.ui.dragging.declare import offers
from gtrank.ui.dragging.frames import Frames
from gtrank.ui.workarounds import run_queue

_FOLDERS = (Path(__file__).parent / "browser", Path(__file__).parents[1] / "workarounds" / "slider", SCRIPTS)
_FILES = {file.name: file.read_bytes() for folder in _FOLDERS for file in folder.iterdir()}
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_IDLE_AFTER = 0.5  # seconds without a run, after which an idle tab may have frames made
_YIELD_AFTER = 0.003  # seconds of work, after which the runs that are waiting go first
_WATCH_AFTER = 0.1  # seconds between two looks at whether the browser is still there
_MOST_WAITING = 32
_making = threading.Lock()


def _make(frames: Frames, part: int, near: int, has_left: Callable[[], bool]) -> None:
    """Unless another visitor has had that part made meanwhile."""
    waited, watched = time.thread_time(), time.monotonic()

    def giving_way(_: float = 0.0) -> None:
        nonlocal waited, watched
        if time.thread_time() > waited + _YIELD_AFTER:
            with run_queue.shared.turn():
                waited = time.thread_time()
        if time.monotonic() > watched + _WATCH_AFTER:
            watched = time.monotonic()
            if has_left():
                raise ClientDisconnect

    while not _making.acquire(timeout=_WATCH_AFTER):
        giving_way()
    try:
        if part == len(frames.parts):
            frames.add_part(near, giving_way)
    finally:
        _making.release()


def _is_busy() -> bool:
    return _making.locked() or time.monotonic() < run_queue.shared.last_started + _IDLE_AFTER


def routes(base: str = "") -> list[Route]:
    """`base` is the path under which the dashboard is served, if any."""
    prefix, waiting = f"/{base.strip('/')}".rstrip("/"), CapacityLimiter(_MOST_WAITING)

    async def of_slider(request: Request) -> Response:
        """One `part` of its frames, for a thumb at the step `near`. 503 means to ask again later.

        With `idle` in the query, nobody has reached for the slider yet.
        """
        name, part, near = (request.path_params[key] for key in ("name", "part", "near"))
        frames = offer.frames if (offer := offers.get(name)) else None
        if frames is None or part > len(frames.parts) - frames.is_finished:
            return Response(status_code=404, headers=_HEADERS)
        if part == len(frames.parts):
            if not waiting.available_tokens or ("idle" in request.query_params and not part and _is_busy()):
                return Response(status_code=503, headers=_HEADERS)
            try:
                has_left = partial(from_thread.run, request.is_disconnected)
                await to_thread.run_sync(_make, frames, part, near, has_left, limiter=waiting)
            except ClientDisconnect:
                return Response(status_code=503, headers=_HEADERS)
        headers = _HEADERS | {"Content-Encoding": "gzip"}
        return Response(frames.parts[part], headers=headers, media_type="application/json")

    async def file(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _FILES:
            return Response(status_code=404, headers=_HEADERS)
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return Response(_FILES[name], headers=_HEADERS, media_type=kind)

    parts = Route(prefix + "/dragging/frames/{name}/{part:int}/{near:int}", of_slider)
    return [parts, Route(prefix + "/dragging/{name}", file)]
