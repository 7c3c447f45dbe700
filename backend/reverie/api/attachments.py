"""Serving the files that notes embed."""

import mimetypes
import os

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from reverie.errors import NotFoundError
from reverie.notes.kinds import kind_of
from reverie.vault.writing import reading


def attachment(request: Request) -> Response:
    vault = request.app.state.session.vault_with_id(request.query_params.get("vault")).vault
    path = request.query_params.get("path", "")
    with reading(path):
        file = vault.resolve(path)
    kind = mimetypes.guess_type(file.name)[0] or ""
    if kind_of(file.name) not in ("image", "audio", "video") or not os.path.isfile(file):
        raise NotFoundError("There is no such image, sound or video.")
    # An SVG opened by its address would otherwise run its scripts as our page.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return FileResponse(file, media_type=kind, headers={"Content-Security-Policy": policy})
