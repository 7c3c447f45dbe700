"""The licences of everything in the bundle that is not Reverie's own."""

import platform
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from project import ROOT

_COMMON = Path("/usr/share/common-licenses")
_QT = """Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are
unmodified shared libraries in _internal/PySide6, which you may replace with your own build.
Their source: https://download.qt.io/official_releases/
Qt WebEngine contains Chromium. The licences of its parts, and of the other code within Qt:
https://doc.qt.io/qt-6/qtwebengine-licensing.html
https://doc.qt.io/qt-6/licenses-used-in-qt.html"""

Section = tuple[str, list[str]]


def _read(files: Iterable[Path]) -> list[str]:
    return [file.read_text("utf-8", "replace") for file in files if file.is_file()]


def _python_packages(modules: set[str]) -> Iterator[Section]:
    providers = metadata.packages_distributions()
    names = {name for module in modules for name in providers.get(module, [])}
    for name in sorted(names - {"reverie"} | {"pyinstaller"}, key=str.lower):
        package = metadata.distribution(name)
        files = (
            Path(str(file.locate()))
            for file in package.files or []
            if file.parts[0].endswith(".dist-info")
            if "licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING"))
        )
        fields = package.metadata.get_all
        classified = [it for it in fields("Classifier") or [] if it.startswith("License")]
        stated = fields("License-Expression") or fields("License") or classified
        yield f"{name} {package.version}", [*stated, *_read(files)]


def _system_libraries(files: list[str]) -> Iterator[Section]:
    """Debian and its kin record the licence of each library."""
    for file in sorted(files):
        name = Path(file).name
        texts = ["From the system that built this bundle, under that system's terms for it."]
        if Path("/var/lib/dpkg").is_dir():
            owner = subprocess.check_output(["dpkg-query", "--search", f"*/{name}"], text=True)
            texts = _read([Path("/usr/share/doc", owner.partition(":")[0], "copyright")]) or texts
        yield name, texts


def notices(modules: set[str], system_libraries: list[str]) -> str:
    python = (Path(it, "LICENSE.txt") for it in (sysconfig.get_path("stdlib"), sys.base_prefix))
    sections = [
        (f"Python {platform.python_version()}", ["PSF-2.0", *_read(python)]),
        *_python_packages(modules),
        *_system_libraries(system_libraries),
    ]
    if "PySide6" in modules:
        sections.append(("Qt", [_QT, *_read([_COMMON / "LGPL-3", _COMMON / "GPL-3"])]))
    return "\n\n".join(
        [
            "Reverie contains the software below. Each part stays under its own licence.",
            *("\n\n".join([f"==== {title} ====", *texts]) for title, texts in sections),
            (ROOT / "backend/reverie/bundled/web-licences.txt").read_text("utf-8"),
        ]
    )
