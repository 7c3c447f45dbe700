"""Serving the files that notes embed."""

import mimetypes

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from reverie.errors import NotFoundError


def attachment(request: Request) -> Response:
    vault = request.app.state.session.vault_with_id(request.query_params.get("vault")).vault
    file = vault.resolve(request.query_params.get("path", ""))
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not kind.startswith("image/") or not file.is_file():
        raise NotFoundError("There is no such image.")
    # An SVG opened by its address would otherwise run its scripts as our page.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return FileResponse(file, media_type=kind, headers={"Content-Security-Policy": policy})
