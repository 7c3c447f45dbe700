"""Telling someone who has no terminal why the app did not start, or stopped."""

import ctypes
import html
import logging
import sys
import threading

from reverie.vault import programs
from reverie.vault.logs import log_file
from reverie_desktop import toolkit

log = logging.getLogger(__name__)

_PAGE = """
<body style="font: 14px/1.5 system-ui, sans-serif; margin: 28px; overflow-wrap: anywhere">
<h1 style="font-size: 17px">{title}</h1>
<p>{cause}</p>
<p style="color: #666">Nothing that was saved is lost. The details are in {log}</p>"""


def _alert(title: str, cause: str) -> None:
    """Without our own toolkit, borrow the system's."""
    text = f"{title}. {cause}"
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "Reverie", 0x10)
        return
    for command in (["zenity", "--error", "--no-markup", "--text"], ["notify-send"], ["xmessage"]):
        if programs.find_program(command[0]):
            programs.start([*command, text])
            return


def show_failure(title: str, cause: str) -> None:
    try:
        toolkit.prepare()
        import webview

        page = _PAGE.format(title=title, cause=html.escape(cause), log=html.escape(str(log_file())))
        window = webview.create_window(title, html=page, width=560, height=260, text_select=True)
        assert window is not None
        toolkit.run_until_closed(window, threading.Event())
    except toolkit.MissingPartError:
        _alert(title, cause)
    except toolkit.NoWindowError as error:
        log.warning("No window for the message: %s", error)
