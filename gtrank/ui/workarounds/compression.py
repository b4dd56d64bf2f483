"""Streamlit's scripts and styles, gzipped once each. It serves them uncompressed, which triples a first visit."""

import gzip
from functools import cache
from pathlib import Path

import streamlit
from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

# The files' names hold a hash of their content, so a browser may keep them for good.
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",
}


class CompressedAssets:
    """ASGI middleware. It answers only for the files that Streamlit ships."""

    def __init__(self, app: ASGIApp) -> None:
        folder = Path(streamlit.__file__).parent / "static"
        files = (*folder.glob("static/js/*.js"), *folder.glob("static/css/*.css"))
        self._app, self._files = app, {file.relative_to(folder).parts: file for file in files}
        self._one_at_a_time = CapacityLimiter(1)  # so that a class arriving together compresses each file once

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = self._files.get(tuple(scope["path"].split("/")[-3:])) if scope.get("method") == "GET" else None
        if file is None or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self._app(scope, receive, send)
        body = await to_thread.run_sync(_compressed, file, limiter=self._one_at_a_time)
        kind = "text/css" if file.suffix == ".css" else "text/javascript"
        return await Response(body, headers=_HEADERS, media_type=kind)(scope, receive, send)


@cache  # all of them together come to under 10 MB
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)
