"""The user's files as they were before setup, so that uninstall can give back the same bytes."""

import json
from collections.abc import Callable
from contextlib import suppress

from reverie.install.entries import REMOVERS
from reverie.vault import location
from reverie.vault.writing import Files, reading

# Personal, because a settings file can hold a secret.
_ORIGINALS = f"{location.LOCAL}/before-setup.json"
_PRIVATE = 0o600


def _stored(files: Files) -> dict[str, list[str | None]]:
    """By path: a file without our entries, and with them."""
    with suppress(ValueError, TypeError, AttributeError):
        stored = json.loads(files.read(files.vault.in_home(_ORIGINALS)) or "{}")
        return {path: [before, after] for path, (before, after) in stored.items()}
    return {}


def _original(files: Files, path: str) -> str | None:
    now = files.read(path)
    before, after = _stored(files).get(path, (None, None))
    with reading(path):
        return before if now is not None and now == after else REMOVERS[path](now)


def add_entries(files: Files, path: str, add: Callable[[str | None], str | None]) -> None:
    now = files.read(path)
    with reading(path):
        changed = add(now)
    if changed != now:
        stored = _stored(files) | {path: [_original(files, path), changed]}
        files.write(files.vault.in_home(_ORIGINALS), json.dumps(stored), _PRIVATE)
        files.write(path, changed)


def remove_entries(files: Files) -> None:
    for path in REMOVERS:
        files.write(path, _original(files, path))
    files.write(files.vault.in_home(_ORIGINALS), None)
