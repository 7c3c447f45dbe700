"""Which notes the agent has read, how often, and when last."""

import posixpath
from datetime import date
from typing import NamedTuple

from reverie.sleep.state import HOOK_WAIT_SECONDS, State, update
from reverie.vault.location import Vault
from reverie.vault.writing import Files


class Access(NamedTuple):
    day: str
    times: int


def relative_to(folder: str, path: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


def record_read(vault: Vault, path: str) -> None:
    """A note's key is its slug below `knowledge/`, which starts with `..` for one elsewhere."""
    key = relative_to(vault.in_home("knowledge"), path).removesuffix(".md")

    def change(state: State, _files: Files) -> None:
        entry = state.access.setdefault(key, {})
        entry.update(last_accessed=date.today().isoformat(), count=entry.get("count", 0) + 1)

    update(vault, change, HOOK_WAIT_SECONDS)


def notes_read(vault: Vault, state: State) -> dict[str, Access]:
    """By path in the vault. A note may have gone since."""
    folder = vault.in_home("knowledge")
    return {
        posixpath.normpath(f"{folder}/{key if key[-3:].lower() == '.md' else key + '.md'}"): Access(
            entry["last_accessed"][:10], entry["count"]
        )
        for key, entry in state.access.items()
    }
