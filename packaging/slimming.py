"""Leaving out of the bundle what the app does not use."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from PyInstaller.depend.bindepend import get_imports

# PyInstaller's (name in the bundle, source, kind).
Entry = tuple[str, str, str]

_QT_EXTRAS = re.compile(r"PySide6/Qt/(qml|plugins|translations)/|.*qtwebengine_devtools")
_QT_EXTRAS_IN_USE = re.compile(
    r"""PySide6/Qt/(
        translations/qtwebengine_locales/en-US\.pak
      | plugins/(
            platforms/libq(xcb|wayland|offscreen)\.so
          | platforminputcontexts/lib(compose|ibus)
          | platformthemes/libqxdgdesktopportal
          | imageformats/libqsvg | iconengines/ | xcbglintegrations/
          | wayland-decoration-client/ | wayland-shell-integration/libxdg-shell
          | wayland-graphics-integration-client/libqt-plugin-wayland-egl
        )
    )""",
    re.VERBOSE,
)
# Small, and missing from many desktops.
_X_HELPERS = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
# On every system, and its graphics drivers break on a copy older than their own.
_ALWAYS_THE_SYSTEMS = re.compile(r"lib(stdc\+\+|gcc_s|z|expat)\.")


def is_system_library(entry: Entry) -> bool:
    return "/" not in entry[0] and entry[1].startswith(("/lib", "/usr/lib"))


def without_install_records(entries: list[Entry]) -> list[Entry]:
    """pip's records hold paths of the machine that built the bundle."""
    record = re.compile(r"\.dist-info/(RECORD|direct_url\.json|INSTALLER|REQUESTED|sboms/.*)$")
    return [it for it in entries if not record.search(PurePath(it[0]).as_posix())]


def _linked_by(entries: Iterable[Entry]) -> set[str]:
    binaries = (source for _, source, kind in entries if kind in ("BINARY", "EXTENSION"))
    return {PurePath(library).name for source in binaries for library, _ in get_imports(source)}


def for_linux(entries: list[Entry]) -> list[Entry]:
    """Keep the parts of Qt that the window loads, and leave the desktop's libraries to it."""
    pythons = [it for it in entries if ".cpython-" in it[0] or it[0].startswith("libpython")]
    python_libraries = _linked_by(pythons) | {name for name, _, _ in pythons}

    def is_qt_library(name: str) -> bool:
        return name.startswith("PySide6/Qt/lib/")

    def is_wanted(entry: Entry) -> bool:
        name = entry[0]
        if is_system_library(entry):
            is_ours = name in python_libraries or _X_HELPERS.match(name)
            return bool(is_ours and not _ALWAYS_THE_SYSTEMS.match(name))
        return bool(not _QT_EXTRAS.match(name) or _QT_EXTRAS_IN_USE.match(name))

    wanted = list(filter(is_wanted, entries))
    linked = _linked_by(
        it for it in wanted if it[0].startswith("PySide6/") and not is_qt_library(it[0])
    )
    kept = [it for it in wanted if not is_qt_library(it[0]) or PurePath(it[0]).name in linked]
    names = {name for name, _, _ in kept}
    return [it for it in kept if it[2] != "SYMLINK" or "/" in it[0] or it[1] in names]
