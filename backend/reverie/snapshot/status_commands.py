"""Build and pull-request state: commands from the config, run in the background once approved."""

import json
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reverie.errors import NotFoundError
from reverie.formats.text import one_line
from reverie.index.cache import cache_file
from reverie.snapshot.sections import Section
from reverie.vault import programs
from reverie.vault.approvals import approved, set_approved
from reverie.vault.files import replace_file
from reverie.vault.location import Vault

if TYPE_CHECKING:
    from reverie.index.index import Index

FRESH_SECONDS = 300
_TIME_LIMIT = 30
_LINES = 8

Commands = dict[str, list[str]]


class Outcome(NamedTuple):
    at: float
    failure: str
    lines: list[str]
    unlisted: int


def configured(index: "Index") -> Commands:
    return {name: words for name, words in (index.config.status_commands or {}).items() if words}


def named(index: "Index", name: str) -> list[str]:
    if words := configured(index).get(name):
        return words
    names = ", ".join(configured(index)) or "none"
    raise NotFoundError(f"The config's status_commands has no “{name}”. It has: {names}.")


def allow(index: "Index", words: list[str], *, allowed: bool) -> None:
    """An approval is of these exact words, so a command that changes needs a new one."""
    others = [it for it in approved(index.vault, "status") if it != words]
    set_approved(index.vault, "status", others + [words] * allowed)
    with suppress(OSError):
        _file(index.vault, "asked").unlink()


def _file(vault: Vault, ending: str) -> Path:
    return cache_file(vault).with_suffix(f".status.{ending}")


def _outcomes(vault: Vault) -> dict[str, Outcome]:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        stored = json.loads(_file(vault, "json").read_bytes())
        return {words: Outcome(*outcome) for words, outcome in stored.items()}
    return {}


def are_due(vault: Vault) -> bool:
    if not approved(vault, "status"):
        return False
    try:
        return abs(time.time() - _file(vault, "asked").stat().st_mtime) >= FRESH_SECONDS
    except OSError:
        return True


def _run(vault: Vault, words: list[str]) -> Outcome:
    import subprocess

    try:
        result = programs.run(words, vault.root, _TIME_LIMIT, {"NO_COLOR": "1"})
    except subprocess.TimeoutExpired:
        return Outcome(time.time(), f"it took over {_TIME_LIMIT} s", [], 0)
    except (OSError, ValueError) as error:
        return Outcome(time.time(), f"it could not start: {one_line(str(error), 120)}", [], 0)
    output = re.sub(r"\x1b\[[\d;]*\w", "", result.stdout.strip() or result.stderr)
    lines = [line for line in output.splitlines() if line.strip()]
    failure = f"exit status {result.returncode}" if result.returncode else ""
    shown = [one_line(line, 200) for line in lines[:_LINES]]
    return Outcome(time.time(), failure, shown, len(lines) - len(shown))


def run_due(index: "Index") -> bool:
    """Whether they were due. This waits for them, so a hook never calls it."""
    vault = index.vault
    if not are_due(vault):
        return False
    with suppress(OSError):  # It is only a cache.
        replace_file(_file(vault, "asked"), "")
        wanted = [it for it in configured(index).values() if it in approved(vault, "status")]
        outcomes = {json.dumps(words): _run(vault, words) for words in wanted}
        replace_file(_file(vault, "json"), json.dumps(outcomes))
    return True


def _age(seconds: float) -> str:
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= length:
            return f"{int(seconds // length)} {unit} ago"
    return "under a minute ago"


def sections(vault: Vault, commands: Commands) -> list[Section]:
    if not commands:
        return []
    allowed, outcomes, found = approved(vault, "status"), _outcomes(vault), []
    for name, words in commands.items():
        outcome, command = outcomes.get(json.dumps(words)), f"`{one_line(' '.join(words), 100)}`"
        title, unlisted = f"Status of {one_line(name, 40)}", 0
        if words not in allowed:
            lines = ["Not run: the user has not approved its command."]
        elif outcome is None:
            lines = [f"No result yet from {command}."]
        else:
            facts = (command, _age(time.time() - outcome.at), outcome.failure)
            title += f" ({', '.join(filter(None, facts))})"
            lines, unlisted = outcome.lines or ["No output."], outcome.unlisted
        found.append(Section(title, lines, 5, "run it", unlisted))
    return found
