"""The rooms on the web: the JSON routes and the student's page as Starlette routes."""

import base64
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from gtrank.basics.errors import InputError
from gtrank.rooms import admission, api, limits, store
from gtrank.rooms.refusals import Forbidden, Missing, Refusal, TooLarge
from gtrank.rooms.report.exports import File
from gtrank.rooms.waiting import Waiting

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_PAGE = Path(__file__).with_name("page")
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


def routes(base: str = "", rooms: Callable[[], store.Store] = store.shared) -> list[Route]:
    """`base` is the path under which the dashboard is served, if any."""
    prefix, waiting = f"/{base.strip('/')}".rstrip("/"), Waiting()

    def endpoint(handler: api.Handler) -> Callable[[Request], object]:
        async def respond(request: Request) -> Response:
            try:
                return await _answer(handler, request, rooms, waiting)
            except InputError as error:
                return _refusal(error)

        return respond

    async def page(request: Request) -> Response:
        html, policy = _student_page()
        return HTMLResponse(html, headers=_HEADERS | {"Content-Security-Policy": policy})

    async def unknown(request: Request) -> Response:
        return _refusal(Missing(f"There is no such route for {request.method}; docs/rooms.md lists them."))

    return [
        *(Route(prefix + path, endpoint(handler), methods=[method]) for (method, path), handler in api.ROUTES.items()),
        Route(prefix + "/api/rooms{rest:path}", unknown, methods=_METHODS),
        *(Route(prefix + path, page) for path in ("/play", "/play/", "/play/{code}", "/play/{code}/")),
    ]


async def _answer(
    handler: api.Handler, request: Request, rooms: Callable[[], store.Store], waiting: Waiting
) -> Response:
    # The only route that needs neither a code nor a secret, so any site that the lecturer visits could call it.
    if handler is api.open_room and request.headers.get("sec-fetch-site") == "cross-site":
        raise Forbidden("Another site's page cannot open a room here.")
    has_scenario = handler in (api.open_room, api.open_round)
    data = await _body(request, limits.LARGEST_BODY_WITH_SCENARIO if has_scenario else limits.LARGEST_BODY)
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    bearer = None if not scheme else secret.strip() if scheme.lower() == "bearer" else ""
    is_local = admission.is_own_machine(request.client.host if request.client else None, request.headers)

    def call() -> api.Call:
        return api.Call(rooms(), request.path_params, bearer, data, is_local)

    if handler is api.look and (after := request.query_params.get("after")):
        room = await run_in_threadpool(lambda: call().room)
        if after == str(room.revision):
            await waiting.until_changed(rooms(), room.code, room.revision)
    return await run_in_threadpool(lambda: _response(handler(call())))


async def _body(request: Request, most: int) -> bytes:
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > most:
                raise TooLarge(f"The body has over {most:,} bytes, which is the limit for this route.")
    except ClientDisconnect:
        raise InputError("The connection was lost before the whole body had arrived.") from None
    return bytes(data)


def _response(answer: api.Json | File) -> Response:
    if isinstance(answer, File):
        attachment = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
        return Response(answer.make(), media_type=answer.kind, headers=_HEADERS | attachment)
    return JSONResponse(answer, headers=_HEADERS)


def _refusal(error: InputError) -> Response:
    status = error.status if isinstance(error, Refusal) else 400
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JSONResponse({"error": str(error)}, status, _HEADERS | challenge)


@cache
def _student_page() -> tuple[str, str]:
    """One document for every room, with its style and script, and a security policy that lets nothing else load."""
    html, style, *scripts = (
        (_PAGE / name).read_text(encoding="utf-8") for name in ("play.html", "play.css", "draw.js", "play.js")
    )
    script = "\n".join(scripts)
    style_hash, script_hash = (base64.b64encode(hashlib.sha256(p.encode()).digest()).decode() for p in (style, script))
    policy = (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return html.replace("/* style */", style).replace("/* script */", script), policy
