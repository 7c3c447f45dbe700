"""The HTTP routes: the page, its files, the calls and one stream of events."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator
from dataclasses import asdict

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import reverie.api.calls  # noqa: F401
from reverie.api.rpc import CALLS, BadRequestError
from reverie.api.session import Session
from reverie.errors import NotFoundError, ReverieError
from reverie.install.bundled import WEB_UI
from reverie.vault import preferences

MAX_REQUEST_BYTES = 25 * 1024 * 1024


def _session(request: Request) -> Session:
    session: Session = request.app.state.session
    return session


def _page(_request: Request) -> Response:
    # The theme is in the markup so that the first paint already has it.
    theme = preferences.load().theme
    html = (WEB_UI / "index.html").read_text("utf-8")
    return HTMLResponse(html.replace("system", theme, 1) if theme in ("light", "dark") else html)


async def _call(request: Request) -> Response:
    call = CALLS.get(request.path_params["name"])
    if call is None:
        raise NotFoundError("There is no such call.")
    vault_id, body = request.headers.get("x-vault"), await request.body()
    reply = await run_in_threadpool(call.run, _session(request), vault_id, body)
    return Response(reply, media_type="application/json")


async def _events(request: Request) -> Response:
    session, loop, changed = _session(request), asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    async def statuses() -> AsyncIterator[dict[str, object]]:
        session.listeners.add(wake)
        last = None
        try:
            while not session.closed:
                changed.clear()
                if (status := session.status) != last:
                    last = status
                    yield {"data": json.dumps(asdict(status))}
                await changed.wait()
        finally:
            session.listeners.discard(wake)

    return EventSourceResponse(statuses())


def _image(request: Request) -> Response:
    vault = _session(request).vault_with_id(request.query_params.get("vault")).vault
    file = vault.resolve(request.query_params.get("path", ""))
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not kind.startswith("image/") or not file.is_file():
        raise NotFoundError("There is no such image.")
    # An SVG opened by its address would otherwise run its scripts as our page.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return FileResponse(file, media_type=kind, headers={"Content-Security-Policy": policy})


def _refusal(_request: Request, error: Exception) -> Response:
    status = {NotFoundError: 404, BadRequestError: 400}.get(type(error), 409)  # type: ignore[arg-type]
    return JSONResponse({"error": str(error)}, status)


def create_app(session: Session) -> Starlette:
    if not (WEB_UI / "index.html").is_file():
        raise ReverieError("The web UI has not been built. In the checkout, run: make install")
    # Windows can have these wrong in its registry, and the page forbids guessing.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(
        routes=[
            Route("/", _page),
            Route("/events", _events),
            Route("/image", _image),
            Route("/api/{name:path}", _call, methods=["POST"]),
            Mount("/assets", StaticFiles(directory=WEB_UI / "assets")),
        ],
        middleware=[Middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES)],
        exception_handlers={ReverieError: _refusal},
    )
    app.state.session = session
    return app
