"""Registering Reverie with git as the way to merge the home's JSON files."""

import shlex
from typing import Literal

from reverie.errors import ReverieError
from reverie.formats.text import newline_of
from reverie.vault import git, location, programs
from reverie.vault.location import Vault
from reverie.vault.writing import Files, transact

DriverState = Literal["on", "off", "stale", "no repository"]

_KEY = "merge.reverie.driver"
_FILES = (
    location.SHARED_BOARD,
    location.SHARED_CONFIG,
    location.CHANGELOG,
    location.RELEASES,
    location.ACTIVE_VERSION,
    location.PEOPLE,
    "council/index.json",
)
_COMMENT = "# Reverie merges these by field. Without its merge driver, git merges them as text."


def _command() -> str:
    """git runs this through a shell. A driver that fails to start would leave our side alone in
    the file, with no markers, so git's own merge takes over once Reverie is gone."""
    words = [word.replace("%", "%%") for word in programs.lasting_command()]
    return (
        f"if test -x {shlex.quote(words[0])}; then {shlex.join(words)} merge-driver run %O %A %B %P; "
        "else git merge-file -L ours -L base -L theirs %A %O %B; fi"
    )


def _write_attributes(files: Files) -> None:
    path = files.vault.in_home(".gitattributes")
    text = files.read(path) or ""
    present = {" ".join(line.split()).lstrip("\ufeff") for line in text.splitlines()}
    wanted = (_COMMENT, *(f"/{name} merge=reverie" for name in _FILES))
    if missing := [line for line in wanted if line not in present]:
        newline = newline_of(text)
        text += newline * (bool(text) and not text.endswith(("\n", "\r")))
        files.write(path, text + newline.join([*missing, ""]))


def state(vault: Vault) -> DriverState:
    """Stale means that git would start another install of Reverie, or one that has moved."""
    if not git.is_repository(vault):
        return "no repository"
    command = git.run(vault, "config", "--get", _KEY).stdout.strip()
    attribute = git.run(vault, "check-attr", "merge", "--", vault.in_home(location.CHANGELOG))
    if not command or not attribute.stdout.strip().endswith(": reverie"):
        return "off"
    return "on" if command == _command() else "stale"


def _configure(vault: Vault, *arguments: str) -> None:
    result = git.run(vault, "config", "--local", *arguments)
    if result.returncode:
        raise ReverieError(f"git could not change its config: {result.stderr.strip()}")


def install(vault: Vault) -> None:
    """The attributes are committed for everyone; the command is set in this clone alone."""
    if not git.is_repository(vault):
        raise ReverieError(f"{vault.root} is not in a git repository.")
    transact(vault, _write_attributes)
    _configure(vault, _KEY, _command())


def uninstall(vault: Vault) -> None:
    """The attributes stay, as teammates may use them."""
    if git.run(vault, "config", "--local", "--get", _KEY).stdout:
        _configure(vault, "--remove-section", _KEY.rpartition(".")[0])
