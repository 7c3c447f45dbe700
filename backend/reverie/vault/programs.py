"""Finding and starting other programs, always from an argument list.

Hooks import this on every prompt, so `subprocess` loads only when a program is started.
"""

import os
import sys

from reverie.errors import ReverieError

TYPE_CHECKING = False
if TYPE_CHECKING:
    import subprocess
    from collections.abc import Mapping, Sequence
    from pathlib import Path

FROZEN: bool = getattr(sys, "frozen", False)
# Without it, each console program that a windowed one starts on Windows flashes a window.
NO_WINDOW = 0x08000000 if sys.platform == "win32" else 0

# A launch from an icon has none of what a shell's profile adds to PATH.
_USUAL_FOLDERS = (
    "~/.local/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "~/.npm-global/bin",
    "~/.volta/bin",
    "~/.bun/bin",
    "~/AppData/Roaming/npm",
)
_SET_BY_THE_BUNDLE = ("_PYI_", "LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")
_as_inherited: dict[str, str | None] = {}


def set_own_variable(name: str, value: str) -> None:
    """Set an environment variable for this process, but not for the programs that it starts."""
    _as_inherited.setdefault(name, os.environ.get(name))
    os.environ[name] = value


def _search_path() -> list[str]:
    """No relative folder is searched: programs run in a vault, which may be a stranger's."""
    inherited = (os.environ.get("PATH") or os.defpath).split(os.pathsep)
    usual = filter(os.path.isdir, map(os.path.expanduser, _USUAL_FOLDERS))
    bundle = getattr(sys, "_MEIPASS", None)
    return [it for it in dict.fromkeys([*inherited, *usual]) if os.path.isabs(it) and it != bundle]


def child_environment() -> dict[str, str]:
    """The user's environment, without what would make a program load the bundle's libraries."""
    environment = {**os.environ, **_as_inherited, "PATH": os.pathsep.join(_search_path())}
    if FROZEN:
        environment = {k: v for k, v in environment.items() if not k.startswith(_SET_BY_THE_BUNDLE)}
        environment["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG")
    return {name: value for name, value in environment.items() if value is not None}


def find_program(name: str) -> str | None:
    """Its absolute path. Unlike `shutil.which` on Windows, never looks in the current folder."""
    endings = (".exe", ".cmd", ".bat", "") if sys.platform == "win32" else ("",)
    files = (os.path.join(folder, name + ending) for folder in _search_path() for ending in endings)
    return next((it for it in files if os.path.isfile(it) and os.access(it, os.X_OK)), None)


def located(arguments: "Sequence[str]") -> list[str]:
    """Given a bare name, Windows would try the current folder first, and ignore the child's PATH."""
    name, *rest = arguments
    if not (program := name if os.path.dirname(name) else find_program(name)):
        raise FileNotFoundError(f"{name} is not installed")
    return [program, *rest]


def _installed(name: str, module: str) -> list[str]:
    file = os.path.join(os.path.dirname(sys.executable), name)
    file += ".exe" if sys.platform == "win32" else ""
    # -P: a vault's own files must not be importable as our modules.
    return [file] if FROZEN or os.path.isfile(file) else [sys.executable, "-P", "-m", module]


def own_command() -> list[str]:
    """How to start this install's console `reverie`."""
    return _installed("reverie", "reverie")


def lasting_command() -> list[str]:
    """`own_command` for writing into a file: install.sh deletes old copies, but keeps `current`."""
    import re

    program, *arguments = own_command()
    return [re.sub(r"(/\.local/lib/reverie)/copy-[\d-]+/", r"\1/current/", program), *arguments]


def window_command() -> list[str]:
    """How to start this install's windowed `reverie-app`."""
    return _installed("reverie-app", "reverie_desktop")


def run(
    arguments: "Sequence[str]",
    cwd: "Path | None" = None,
    timeout: float = 30,
    variables: "Mapping[str, str] | None" = None,
) -> "subprocess.CompletedProcess[str]":
    import subprocess

    return subprocess.run(
        located(arguments),
        cwd=cwd,
        env={**child_environment(), **(variables or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=False,
        creationflags=NO_WINDOW,
    )


def start(arguments: "Sequence[str]", cwd: "Path | None" = None) -> None:
    """Start a program that carries on without us."""
    import subprocess

    subprocess.Popen(
        located(arguments),
        cwd=cwd,
        env=child_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=NO_WINDOW,
    )


def hand_over(target: str) -> None:
    """Open a link, file or folder with whatever the system has for it. The caller vets it."""
    try:
        if sys.platform == "win32":
            os.startfile(target)
        else:
            start(["open" if sys.platform == "darwin" else "xdg-open", target])
    except OSError as error:
        raise ReverieError(f"Could not open it ({error}).") from error


def reveal(file: "Path") -> None:
    """Show a file in the file manager."""
    if sys.platform == "darwin":
        start(["open", "-R", str(file)])
    elif sys.platform == "win32":
        start(["explorer", "/select,", str(file)])
    else:
        hand_over(str(file.parent))


def open_link(url: str) -> None:
    """Other schemes can start any program, so a note must not be able to name them."""
    import re

    if not re.fullmatch(r"(?i)(https?://|mailto:)[^\0-\x20]+", url):
        raise ReverieError("Only http, https and mailto links can be opened.")
    hand_over(url)
