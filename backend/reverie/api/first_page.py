"""The page's HTML, with the replies to its first calls, so that its first frame has the cards."""

import re
from contextlib import suppress

from reverie.api.rpc import call_named
from reverie.api.session import Session
from reverie.errors import ReverieError
from reverie.install.bundled import WEB_UI
from reverie.vault import preferences


def _reply(session: Session, name: str, vault_id: str | None = None) -> str:
    # Only a `<` could end the element, and in JSON it stands only within a string.
    text = call_named(name).run(session, vault_id, b"").decode().replace("<", "\\u003c")
    return f'<script type="application/json" data-reply="{name}">{text}</script>'


def first_page(session: Session) -> str:
    html, theme = (WEB_UI / "index.html").read_text("utf-8"), preferences.load().theme
    if theme in ("light", "dark"):  # So that the first paint already has it.
        html = html.replace("system", theme, 1)
    if session.shell:  # The window has its own, and would fetch and draw this one twice.
        html = re.sub(r'(?<=<link rel="icon" href=")[^"]*', "data:,", html)
    live, replies = session.live, _reply(session, "app")
    if live and live.is_current:  # Else the page asks, and shows the progress meanwhile.
        with suppress(ReverieError):  # The page asks too, and shows the cause.
            replies += _reply(session, "board/first", live.id)
    return html.replace("</head>", f"{replies}</head>", 1)
