# PyInstaller's recipe for dist/Reverie, and on macOS dist/Reverie.app. Run by build_app.py.
import re
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import icons
import slimming
from notices import notices
from project import BUILD, DESCRIPTION, ROOT, VERSION

# These load their own modules by name, which PyInstaller cannot follow.
LOADED_BY_NAME = ["reverie", "detect_secrets", "sqlglot"]
# Only reachable through optional imports of other libraries.
UNUSED = [
    *("tkinter", "curses", "readline", "pydoc_data", "lib2to3", "xmlrpc", "test"),
    *("setuptools", "distutils", "_distutils_hack", "pkg_resources", "pip", "cffi", "pycparser"),
    *("mypy", "pytest", "_pytest", "hypothesis", "playwright", "greenlet", "PIL"),
]
WINDOW_ONLY = ["reverie_desktop", "webview", "qtpy", "PySide6", "shiboken6"]
UNUSED_QT = [
    f"PySide6.Qt{name}"
    for name in ("Qml", "Quick", "QuickWidgets", "OpenGLWidgets", "DataVisualization", "Test")
]
# These would import inspect, zipfile and multiprocessing at each start, for what we never use:
# reading our own source, and starting Python workers.
UNUSED_RUNTIME_HOOKS = ("pyi_rth_inspect", "pyi_rth_multiprocessing")

modules = [module for package in LOADED_BY_NAME for module in collect_submodules(package)]
data = [
    *collect_data_files("reverie"),
    *collect_data_files("detect_secrets"),
    *copy_metadata("reverie", recursive=True),
    (str(BUILD / "repository.txt"), "reverie/bundled"),
]


def analyse(script, excludes):
    return Analysis([str(ROOT / script)], hiddenimports=modules, datas=data, excludes=excludes)


def windows_metadata(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.match(r"(\d+)\.(\d+)\.(\d+)", VERSION).groups()), 0)
    strings = {
        "ProductName": "Reverie",
        "FileDescription": "Reverie",
        "Comments": DESCRIPTION,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*it) for it in strings.items()])
    english_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_unicode])],
    )


def executable(analysis, name, *, console):
    on_windows = sys.platform == "win32"
    return EXE(
        PYZ(analysis.pure),
        [script for script in analysis.scripts if script[0] not in UNUSED_RUNTIME_HOOKS],
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(icons.icon_file("ico")) if on_windows else None,
        version=windows_metadata(name) if on_windows else None,
    )


command = analyse("backend/reverie/__main__.py", UNUSED + WINDOW_ONLY)
# On Windows the window needs cffi, through pythonnet.
window = analyse(
    "desktop/reverie_desktop/__main__.py",
    [name for name in UNUSED if name not in ("cffi", "pycparser")] + UNUSED_QT,
)

files = list(dict.fromkeys([*command.binaries, *window.binaries, *command.datas, *window.datas]))
files = slimming.without_install_records(files)
if sys.platform == "linux":
    files = slimming.for_linux(files, {name for name, _, _ in command.binaries})

packages = {re.split(r"[./\\]", name)[0] for name, _, _ in (*command.pure, *window.pure, *files)}
system_libraries = [entry[1] for entry in files if slimming.is_system_library(entry)]
notices_file = BUILD / "THIRD-PARTY-NOTICES.txt"
notices_file.write_text(notices(packages, system_libraries), "utf-8")

folder = COLLECT(
    executable(command, "reverie", console=True),
    executable(window, "reverie-app", console=False),
    files,
    name="Reverie",
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(notices_file.name, str(notices_file), "DATA")],
        name="Reverie.app",
        icon=str(icons.icon_file("icns")),
        bundle_identifier="app.reverie.Reverie",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "reverie-app",
            "CFBundleVersion": VERSION,
            "LSBackgroundOnly": False,
            "LSApplicationCategoryType": "public.app-category.productivity",
            "NSHighResolutionCapable": True,
            "NSAppTransportSecurity": {"NSAllowsLocalNetworking": True},
        },
    )
