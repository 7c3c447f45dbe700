"""Making sure that the hooks, which name no path, find this install."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from reverie.vault import programs
from reverie.vault.files import write_draft
from reverie.vault.writing import SaveError

_SYSTEM_FOLDERS = ("/usr/bin", "/usr/local/bin")
_SCRIPT_START = "#!/bin/sh\n# Written by reverie setup.\n"


class Reach(NamedTuple):
    link: Path | None  # What to create or point here.
    warning: str | None


def _link() -> Path:
    return Path.home() / ".local/bin/reverie"


def _script() -> str:
    return f'{_SCRIPT_START}exec {shlex.join(programs.own_command())} "$@"\n'


def _starts_with(file: Path, text: str) -> bool:
    try:
        with file.open("rb") as stream:
            return stream.read(len(text.encode())) == text.encode()
    except OSError:
        return False


def _is_this_install(file: str | Path) -> bool:
    own = os.path.realpath(programs.own_command()[0])
    return os.path.realpath(file) == own or _starts_with(Path(file), _script())


def examine_reach() -> Reach:
    """The PATH of this moment, such as an active virtual environment's, may not be the agent's."""
    link, first = _link(), shutil.which("reverie")
    warning = None
    if first and not _is_this_install(first) and Path(first) != link:
        warning = f"{first} comes first on your PATH, so hooks will run that Reverie, not this one."
    if _is_this_install(link) or any(_is_this_install(f"{it}/reverie") for it in _SYSTEM_FOLDERS):
        return Reach(None, warning)
    if link.is_symlink() or not link.exists() or _starts_with(link, _SCRIPT_START):
        return Reach(link, warning)
    return Reach(
        None,
        warning
        or f"{link} is another install, which hooks may run. Remove it and run setup again.",
    )


def make_link(link: Path) -> None:
    command = programs.own_command()
    try:
        if len(command) == 1 and sys.platform != "win32":
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(command[0])
        else:
            write_draft(link, _script().encode(), 0o755).replace(link)
    except OSError as error:
        raise SaveError(str(link), error) from error
