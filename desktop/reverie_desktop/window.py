"""The app's window, over the backend."""

import os
import threading
from typing import TYPE_CHECKING

from reverie.vault import preferences, version_check
from reverie.vault.location import Vault
from reverie_desktop import toolkit
from reverie_desktop.backend import Backend

if TYPE_CHECKING:
    import webview

_SMALLEST = (760, 480)


def _title(vault_name: str | None) -> str:
    return f"{vault_name} – Reverie" if vault_name else "Reverie"


def _create_window(vault: Vault | None, url: str) -> "webview.Window":
    import webview

    remembered = preferences.load()
    is_dark = (
        toolkit.is_desktop_dark() if remembered.theme == "system" else remembered.theme == "dark"
    )
    window = webview.create_window(
        _title(vault.name if vault else None),
        url,
        width=max(remembered.width, _SMALLEST[0]),
        height=max(remembered.height, _SMALLEST[1]),
        min_size=_SMALLEST,
        background_color="#15161c" if is_dark else "#f6f6f9",
        text_select=True,
    )
    assert window is not None

    def remember_size() -> None:
        size = {"width": window.width, "height": window.height}
        preferences.update(lambda stored: vars(stored).update(size))

    window.events.before_show += toolkit.allow_copying
    window.events.before_show += toolkit.draw_once_loaded
    window.events.closing += remember_size
    window.events.loaded += version_check.start_if_due
    return window


def _show(vault: Vault | None, backend: Backend) -> None:
    import webview

    # For tests: the port has no authentication.
    if port := os.environ.get("REVERIE_DEBUG_PORT"):
        webview.settings["REMOTE_DEBUGGING_PORT"] = int(port)
    webview.settings["OPEN_EXTERNAL_LINKS_IN_BROWSER"] = False  # It would open any scheme.
    toolkit.load()
    window, stop = _create_window(vault, backend.address()), threading.Event()

    def show_vault(name: str | None) -> None:
        if window.events.shown.is_set():
            window.set_title(_title(name))

    def choose_folder() -> str | None:
        chosen = window.create_file_dialog(webview.FileDialog.FOLDER)
        return chosen[0] if chosen else None

    backend.follow(show_vault, choose_folder, stop.set)
    toolkit.run_until_closed(window, stop, backend.flush_pages)


def show_app(vault: Vault | None) -> None:
    """Returns once the window is closed and the backend has stopped."""
    toolkit.prepare()
    backend = Backend(vault)
    try:
        _show(vault, backend)
    finally:
        backend.stop()
