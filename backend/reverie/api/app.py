"""The HTTP routes: the page, its files, the calls and one stream of events."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator

from pydantic_core import to_json
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from reverie.api.attachments import attachment
from reverie.api.first_page import first_page
from reverie.api.live import Event
from reverie.api.rpc import BadRequestError, call_named
from reverie.api.session import Session
from reverie.errors import NotFoundError, ReverieError
from reverie.install.bundled import WEB_UI

MAX_REQUEST_BYTES = 25 * 1024 * 1024


def _session(request: Request) -> Session:
    session: Session = request.app.state.session
    return session


def _page(request: Request) -> Response:
    return HTMLResponse(first_page(_session(request)))


async def _call(request: Request) -> Response:
    name, vault_id = request.path_params["name"], request.headers.get("x-vault")
    body = await request.body()
    reply = await run_in_threadpool(lambda: call_named(name).run(_session(request), vault_id, body))
    return Response(reply, media_type="application/json")


async def _events(request: Request) -> Response:
    """One stream for everything, as a browser allows a page only six connections."""
    session, loop = _session(request), asyncio.get_running_loop()
    news: asyncio.Queue[Event | None] = asyncio.Queue()

    def wake(event: Event | None) -> None:
        loop.call_soon_threadsafe(news.put_nowait, event)

    async def stream() -> AsyncIterator[dict[str, object]]:
        session.listeners.add(wake)
        last = None
        try:
            while not session.closed:
                if (status := session.status) != last:
                    last = status
                    yield {"data": to_json(status).decode()}
                if event := await news.get():
                    yield {"event": "news", "data": to_json(event).decode()}
        finally:
            session.listeners.discard(wake)

    return EventSourceResponse(stream())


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
            Route("/file", attachment),
            Route("/api/{name:path}", _call, methods=["POST"]),
            Mount("/assets", StaticFiles(directory=WEB_UI / "assets")),
        ],
        middleware=[Middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES)],
        exception_handlers={ReverieError: _refusal},
    )
    app.state.session = session
    return app
