"""Showing and editing the config's status commands."""

import shlex
from dataclasses import dataclass

from reverie.errors import ReverieError
from reverie.index.config import save_config
from reverie.index.index import Index
from reverie.index.saving import Saved
from reverie.snapshot.status_commands import configured
from reverie.vault.approvals import approved

_SHELL_WORDS = {"|", "||", "&&", ";", ">", ">>", "<", "2>&1"}


@dataclass
class StatusCommand:
    name: str
    words: list[str]
    line: str
    approved: bool


def listed(index: Index) -> list[StatusCommand]:
    allowed = approved(index.vault, "status")
    return [
        StatusCommand(name, words, shlex.join(words), words in allowed)
        for name, words in configured(index).items()
    ]


def _words(line: str) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise ReverieError(f"The command cannot be read: {str(error).lower()}.") from error
    if not words:
        raise ReverieError("Type a command.")
    if shell := _SHELL_WORDS.intersection(words):
        raise ReverieError(f"No shell runs the command, so {min(shell)} cannot work. Use a script.")
    return words


def save(index: Index, name: str, line: str | None) -> Saved[None]:
    """Without a line, the command is removed. Saving one does not approve it."""
    if not name.strip():
        raise ReverieError("A status command needs a name.")
    commands = configured(index)
    if line is None:
        commands.pop(name, None)
    else:
        commands[name.strip()] = _words(line)
    return save_config(index, {"status_commands": commands or None})
