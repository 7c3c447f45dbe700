"""The formatters and type checkers that a project configures, and where they are installed."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from reverie.vault import programs
from reverie.vault.approvals import main_checkout
from reverie.vault.location import Vault
from reverie.vault.scan import is_skipped_folder

FILE = "FILE"
_PYTHON = (".py", ".pyi")
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_WEB = (*_TYPESCRIPT, ".js", ".jsx", ".mjs", ".cjs", ".css")
_PROGRAM_FOLDERS = (".venv/bin", "venv/bin", ".venv/Scripts", "node_modules/.bin")
_DEEPEST = 2


class Tool(NamedTuple):
    formats: bool  # Otherwise it checks types.
    endings: tuple[str, ...]
    arguments: tuple[str, ...]
    own_files: str  # A pattern for the names of its config files.
    sections: tuple[tuple[str, str], ...] = ()  # A shared file, and the pattern of its part there.


def _pyproject(tool: str) -> tuple[str, str]:
    return "pyproject.toml", rf"(?m)^\[+tool\.{tool}\b"


# Where two could do one job, the earlier does: a project with Black uses Ruff only to lint.
TOOLS = {
    "black": Tool(True, _PYTHON, ("--quiet", FILE), "", (_pyproject("black"),)),
    "ruff": Tool(
        True, _PYTHON, ("format", "--force-exclude", FILE), r"\.?ruff\.toml", (_pyproject("ruff"),)
    ),
    "prettier": Tool(
        True,
        _WEB,
        ("--write", FILE),
        r"\.prettierrc(\..+)?|prettier\.config\..+",
        (("package.json", r'"prettier"\s*:'),),
    ),
    "biome": Tool(
        True, _WEB, ("format", "--write", "--no-errors-on-unmatched", FILE), r"\.?biome\.jsonc?"
    ),
    "mypy": Tool(
        False,
        _PYTHON,
        ("--no-pretty", "--no-color-output", FILE),
        r"\.?mypy\.ini",
        (_pyproject("mypy"), ("setup.cfg", r"(?m)^\[mypy\]")),
    ),
    "pyright": Tool(False, _PYTHON, (FILE,), r"pyrightconfig\.json", (_pyproject("pyright"),)),
    "tsc": Tool(False, _TYPESCRIPT, ("--noEmit", "--pretty", "false"), r"tsconfig\.json"),
}


class CodeCheck(NamedTuple):
    tool: str
    folder: str  # Where its config is, relative to the vault; empty for the top.
    program: str  # Relative to the vault if it is inside.
    python: str = ""  # Pyright runs it to find the project's packages, so it too is approved.

    def __str__(self) -> str:
        command = " ".join((self.program, *TOOLS[self.tool].arguments))
        command += f" --pythonpath {self.python}" if self.python else ""
        return f"{command} (in {self.folder}/)" if self.folder else command


def text_or_nothing(file: Path) -> str:
    from reverie.errors import FormatError
    from reverie.vault.files import read_text

    try:
        return (read_text(file) or "").removeprefix("\ufeff")
    except FormatError:
        return ""


def configured_tools(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [
        name
        for name, tool in TOOLS.items()
        if any(re.fullmatch(tool.own_files, file) for file in names)
        or any(
            file in names and re.search(pattern, text_or_nothing(folder / file))
            for file, pattern in tool.sections
        )
    ]


def black_excludes(folder: Path, file: Path) -> bool:
    """Black heeds these settings only as it walks a folder, and formats any file that it is named."""
    import tomllib

    try:
        settings = tomllib.loads(text_or_nothing(folder / "pyproject.toml"))["tool"]["black"]
        patterns = (settings.get(it) for it in ("exclude", "extend-exclude", "extend_exclude"))
        return any(
            re.search(it, f"/{file.relative_to(folder).as_posix()}", re.VERBOSE * ("\n" in it))
            for it in patterns
            if it and isinstance(it, str)
        )
    except (tomllib.TOMLDecodeError, KeyError, re.error):  # Black will say what is wrong.
        return False


def project_folders(vault: Vault) -> list[str]:
    """The top of the vault and the folders just below, where a repository keeps its packages."""
    found = []
    for parent, folders, _ in os.walk(vault.root):
        parts = Path(parent).relative_to(vault.root).parts
        found.append("/".join(parts))
        is_wanted = len(parts) < _DEEPEST
        skipped = (vault.home, "venv", "vendor", "build", "dist")
        folders[:] = sorted(
            name
            for name in folders
            if is_wanted and not is_skipped_folder(name) and name not in skipped
        )
    return found


def _own_program(vault: Vault, folder: str, name: str) -> str | None:
    """The copy that the project has installed for `folder`."""
    endings = (".exe", ".cmd") if os.name == "nt" else ("",)
    for root in (vault.root, main_checkout(vault.root)):
        for place in (Path(folder), *Path(folder).parents):
            for file in (place / it / (name + end) for it in _PROGRAM_FOLDERS for end in endings):
                if os.path.isfile(root / file):
                    return file.as_posix()
    return None


def detect_checks(vault: Vault) -> list[CodeCheck]:
    found: dict[object, CodeCheck] = {}
    for folder in project_folders(vault):
        for name in configured_tools(vault.root / folder):
            job = folder, TOOLS[name].formats, TOOLS[name].endings
            program = _own_program(vault, folder, name) or programs.find_program(name)
            python = _own_program(vault, folder, "python") if name == "pyright" else None
            # A missing Black still holds its place, or Ruff would reformat its files.
            found.setdefault(job, CodeCheck(name, folder, program or "", python or ""))
    return [check for check in found.values() if check.program]
