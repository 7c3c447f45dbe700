"""Preparing the window toolkit, or saying why there can be no window."""

import ctypes
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reverie.errors import ReverieError
from reverie.vault.programs import set_own_variable

if TYPE_CHECKING:
    import webview

_ADD_LIBRARY = "Install that library with your system's package manager."
_LONGEST_UNDRAWN_MS = 400


class NoWindowError(ReverieError):
    fix = "Start it on a desktop."


class MissingPartError(NoWindowError):
    def __init__(self, cause: str, fix: str = "Install Reverie again.") -> None:
        super().__init__(cause)
        self.fix = fix


def prepare() -> None:
    """Qt aborts the process when it lacks a display or a library, so we look first."""
    if sys.platform == "win32":
        _require_webview2()
    elif sys.platform == "linux":
        _prepare_qt()


def _require_webview2() -> None:
    """Without it pywebview falls back to Internet Explorer, where the page stays blank."""
    if import_module("webview.platforms.winforms").renderer != "edgechromium":
        raise MissingPartError("WebView2 is missing.", "Install Microsoft's WebView2 Runtime.")


def _prepare_qt() -> None:
    platform = _qt_platform()
    set_own_variable("QT_API", "pyside6")
    set_own_variable("QT_QPA_PLATFORM", platform)
    if sys.platform == "linux" and os.geteuid() == 0:  # Chromium refuses to sandbox itself as root.
        flags = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
        set_own_variable("QTWEBENGINE_CHROMIUM_FLAGS", f"{flags} --no-sandbox".strip())
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise MissingPartError("the window toolkit, PySide6, is not installed.")
    plugin = Path(spec.origin).parent / f"Qt/plugins/platforms/libq{platform}.so"
    try:
        if plugin.is_file():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        raise MissingPartError(f"Qt lacks a system library ({error}).", _ADD_LIBRARY) from error
    if platform == "xcb" and not _x_server_answers():
        raise NoWindowError(f"the display {os.environ.get('DISPLAY')} does not answer.")


def load() -> None:
    """Import the toolkit. Call `prepare` first."""
    try:
        import_module("webview.platforms.qt" if sys.platform == "linux" else "webview")
    except ImportError as error:
        cause = f"the window toolkit does not load ({error})."
        raise MissingPartError(cause, _ADD_LIBRARY) from error


def is_desktop_dark() -> bool:
    """What the page will be told when its theme follows the system. Call `load` first."""
    if sys.platform == "win32":
        form = import_module("webview.platforms.winforms").BrowserView.BrowserForm
        return bool(form.is_dark_theme(None))  # It only reads the registry.
    if sys.platform == "darwin":
        defaults = import_module("Foundation").NSUserDefaults.standardUserDefaults()
        return bool(defaults.stringForKey_("AppleInterfaceStyle") == "Dark")
    # pywebview takes over an application that is already there.
    application = import_module("qtpy.QtWidgets").QApplication(sys.argv)
    return bool(application.styleHints().colorScheme().name == "Dark")


def allow_copying(window: "webview.Window") -> None:
    """On Qt the page would wait for ever for leave to write to the clipboard. It still cannot read."""
    if sys.platform == "linux":
        native: Any = window.native
        settings = native.webview.settings()
        settings.setAttribute(settings.WebAttribute.JavascriptCanAccessClipboard, True)


def draw_once_loaded(window: "webview.Window") -> None:
    """Qt's blank first frames would flash white, and hold the thread that the page loads through."""
    if sys.platform == "linux":
        native: Any = window.native
        native.webview.page().setBackgroundColor(native.background_color)
        native.setUpdatesEnabled(False)

        def draw() -> None:
            native.setUpdatesEnabled(True)

        native.webview.loadFinished.connect(draw)
        import_module("qtpy.QtCore").QTimer.singleShot(_LONGEST_UNDRAWN_MS, draw)


def _qt_platform() -> str:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen
    if os.environ.get("DISPLAY"):
        return "xcb"
    if not (name := os.environ.get("WAYLAND_DISPLAY")):
        raise NoWindowError("there is no display (DISPLAY and WAYLAND_DISPLAY are unset).")
    if sys.platform == "linux":
        with socket.socket(socket.AF_UNIX) as connection:
            if connection.connect_ex(os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), name)):
                raise NoWindowError(f"the display {name} does not answer.")
    return "wayland"


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server that loses its last client resets, and would then refuse Qt.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def run_until_closed(
    window: "webview.Window",
    stop: threading.Event,
    before_closing: Callable[[], None] = lambda: None,
) -> None:
    """Show the window until the user closes it, a signal comes or `stop` is set."""
    import webview

    from reverie.install.bundled import ASSETS

    def close_when_stopped() -> None:
        stop.wait()
        before_closing()
        window.destroy()

    def may_close() -> bool:
        """The user's click waits too, for the page cannot answer while this thread is busy."""
        was_stopped = stop.is_set()
        stop.set()
        return was_stopped

    window.events.closing += may_close
    # Destroying the window within the handler would freeze while it is not yet shown.
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    threading.Thread(target=close_when_stopped, daemon=True).start()
    load()
    try:
        if sys.platform == "linux":
            webview.start(gui="qt", icon=str(ASSETS / "icon.svg"))
        else:
            webview.start()
    except webview.WebViewException as error:
        raise MissingPartError(f"the window toolkit does not start ({error}).") from error
