"""The app's window, over the backend."""

import os
import threading
from typing import TYPE_CHECKING

from reverie.api.server import Server
from reverie.vault import preferences, version_check
from reverie.vault.location import Vault
from reverie_desktop import toolkit

if TYPE_CHECKING:
    import webview

_SMALLEST = (760, 480)


def _title(vault: Vault | None) -> str:
    return f"{vault.name} – Reverie" if vault else "Reverie"


class _Shell:
    def __init__(self) -> None:
        self.window: webview.Window | None = None
        self._dialog = threading.Lock()

    def choose_folder(self) -> str | None:
        import webview

        # Dialogs share one slot for their result.
        if self.window is None or not self._dialog.acquire(blocking=False):
            return None
        try:
            chosen = self.window.create_file_dialog(webview.FileDialog.FOLDER)
        finally:
            self._dialog.release()
        return chosen[0] if chosen else None

    def show_vault(self, vault: Vault | None) -> None:
        if self.window and self.window.events.shown.is_set():
            self.window.set_title(_title(vault))


def _create_window(vault: Vault | None, url: str) -> "webview.Window":
    import webview

    # For tests: the port has no authentication.
    if port := os.environ.get("REVERIE_DEBUG_PORT"):
        webview.settings["REMOTE_DEBUGGING_PORT"] = int(port)
    webview.settings["OPEN_EXTERNAL_LINKS_IN_BROWSER"] = False  # It would open any scheme.
    remembered = preferences.load()
    window = webview.create_window(
        _title(vault),
        url,
        width=max(remembered.width, _SMALLEST[0]),
        height=max(remembered.height, _SMALLEST[1]),
        min_size=_SMALLEST,
        background_color="#15161c" if remembered.theme == "dark" else "#f6f6f9",
        text_select=True,
    )
    assert window is not None

    def remember_size() -> None:
        size = {"width": window.width, "height": window.height}
        preferences.update(lambda stored: vars(stored).update(size))

    window.events.before_show += toolkit.allow_copying
    window.events.closing += remember_size
    window.events.loaded += version_check.start_if_due
    return window


def show_app(vault: Vault | None) -> None:
    """Returns once the window is closed and the backend has stopped."""
    toolkit.prepare()
    server, shell, stop = Server(), _Shell(), threading.Event()
    try:
        server.start(vault, shell, stop.set)
        shell.window = _create_window(vault, server.url)
        toolkit.run_until_closed(shell.window, stop, server.flush_pages)
    finally:
        server.stop()
    if server.failure:
        raise server.failure
