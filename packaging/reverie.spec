# PyInstaller's recipe for dist/Reverie, and on macOS dist/Reverie.app. Run by build_app.py.
import re
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import dependencies
import icons
import slimming
from notices import notices
from project import BUILD, DESCRIPTION, ROOT, VERSION

# These load their own modules by name, which PyInstaller cannot follow.
LOADED_BY_NAME = ["reverie", "detect_secrets", "sqlglot"]
UNUSED = [
    *dependencies.development_modules(),
    *("tkinter", "curses", "readline", "pydoc_data", "lib2to3", "xmlrpc", "test", "distutils"),
    *(
        f"PySide6.Qt{name}"
        for name in ("Qml", "Quick", "QuickWidgets", "OpenGLWidgets", "DataVisualization", "Test")
    ),
]
WINDOW_ONLY = ("reverie_desktop", "webview", "qtpy", "PySide6", "shiboken6")
# These would import inspect, zipfile and multiprocessing at each start, for what we never use:
# reading our own source, and starting Python workers.
UNUSED_RUNTIME_HOOKS = ("pyi_rth_inspect", "pyi_rth_multiprocessing")
COMMAND = ROOT / "backend/reverie/__main__.py"
WINDOW = ROOT / "desktop/reverie_desktop/__main__.py"

# One analysis serves both programs, as it takes most of the build's time.
analysis = Analysis(
    [str(WINDOW)],
    hiddenimports=[module for name in LOADED_BY_NAME for module in collect_submodules(name)],
    excludes=UNUSED,
    datas=[
        (str(ROOT / "backend/reverie/bundled"), "reverie/bundled"),
        (str(BUILD / "repository.txt"), "reverie/bundled"),
        *collect_data_files("reverie", excludes=["bundled"]),
        *(
            file
            for name in sorted(dependencies.direct_modules().difference(WINDOW_ONLY))
            for file in collect_data_files(name, excludes=["**/*.pyi", "**/py.typed"])
        ),
        *copy_metadata("reverie", recursive=True),
    ],
)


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


def executable(name, script, *, console):
    on_windows = sys.platform == "win32"
    left_out = ("__main__", *UNUSED_RUNTIME_HOOKS, *(["pyi_rth_pyside6"] if console else []))
    return EXE(
        PYZ(analysis.pure),
        [it for it in analysis.scripts if it[0] not in left_out],
        [("__main__", str(script), "PYSOURCE")],
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(icons.icon_file("ico")) if on_windows else None,
        version=windows_metadata(name) if on_windows else None,
    )


files = slimming.without_install_records([*analysis.binaries, *analysis.datas])
if sys.platform == "linux":
    files = slimming.for_linux(files)

packages = {re.split(r"[./\\]", name)[0] for name, _, _ in (*analysis.pure, *files)}
system_libraries = [entry[1] for entry in files if slimming.is_system_library(entry)]
notices_file = BUILD / "THIRD-PARTY-NOTICES.txt"
notices_file.write_text(notices(packages, system_libraries), "utf-8")

window = executable("reverie-app", WINDOW, console=False)
# In place, as PyInstaller finds the compiled modules by this list's identity.
analysis.pure[:] = [it for it in analysis.pure if it[0].split(".")[0] not in WINDOW_ONLY]
command = executable("reverie", COMMAND, console=True)
folder = COLLECT(command, window, files, name="Reverie")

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
