"""The memory's files as a sleep found them, so that its end can tell what it changed."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from reverie.errors import FormatError
from reverie.index.index import Index
from reverie.memory.core import numbered_files
from reverie.sleep import bundles
from reverie.sleep.carrying import ClashError, carry
from reverie.sleep.ownership import owner_of
from reverie.sleep.records import timestamp
from reverie.vault import location
from reverie.vault.files import read_text
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files

_NAME = "baseline"
_APP_EDITS = f"{bundles.FOLDER}/app-edits"
_JSON_FILES = (location.CHANGELOG, location.RELEASES, location.ACTIVE_VERSION)


def _memory_paths(index: Index) -> list[str]:
    vault, home = index.vault, index.vault.home
    owned = (path for path in index.paths if owner_of(home, path))
    return [*owned, *(f.path for f in numbered_files(vault)), *map(vault.in_home, _JSON_FILES)]


def _texts(vault: Vault, paths: Iterable[str]) -> tuple[dict[str, str | None], list[str]]:
    """What can be read, and the paths of what cannot."""
    texts, unreadable = {}, []
    for path in dict.fromkeys(paths):
        try:
            texts[path] = read_text(vault.resolve(path))
        except FormatError:
            unreadable.append(path)
    return texts, unreadable


def take(index: Index) -> str:
    """Tasks in other notes are included, as `reverie tasks set` reaches them."""
    paths = [*_memory_paths(index), *(task.path for task in index.tasks)]
    return bundles.pack(_texts(index.vault, paths))


def _app_edits(vault: Vault) -> list[str]:
    folder = vault.in_home(_APP_EDITS)
    return sorted(f"{folder}/{file.name}" for file in (vault.root / folder).glob("*.json"))


def keep(files: Files, baseline: str) -> None:
    """Replace the baseline, or drop it if the new one is empty."""
    bundles.store(files, _NAME, baseline)
    for path in _app_edits(files.vault):
        files.write(path, None)


def note_app_edits(files: Files, changes: list[Change]) -> None:
    """What a person saves in the app during a sleep is not the sleep's doing."""
    name = f"{timestamp().replace(':', '')}-{os.urandom(4).hex()}.json"
    edits = [(change.path, change.before, change.after) for change in changes]
    files.write(files.vault.in_home(f"{_APP_EDITS}/{name}"), json.dumps(edits))


def changes_since(index: Index) -> list[Change]:
    files = Files(index.vault)
    if (stored := bundles.load(files, _NAME)) is None:
        return []
    before, unreadable = stored
    now, _ = _texts(index.vault, {*before, *_memory_paths(index)} - {*unreadable})
    for record in _app_edits(index.vault):
        for path, old, new in json.loads(files.read(record) or "[]"):
            with suppress(ClashError):  # The person changed the sleep's own words.
                before[path] = carry(old, new, before.get(path), is_json=path.endswith(".json"))
    return [
        Change(path, before.get(path), text, None)
        for path, text in sorted(now.items())
        if text != before.get(path)
    ]
