"""The changelog, on the Releases page."""

from dataclasses import dataclass

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.formats.releases import CHANGE_TYPES, ChangelogEntry
from reverie.formats.task import stem
from reverie.index.index import Index
from reverie.index.saving import Saved
from reverie.memory import changelog
from reverie.tasks.context import Context


@dataclass
class ChangeReference:
    text: str
    task: str | None = None  # Its key.
    note: str | None = None  # Its path.


@dataclass
class ChangeRow:
    entry: ChangelogEntry
    version: str | None
    references: list[ChangeReference]


@dataclass
class ChangeListing:
    rows: list[ChangeRow]
    total: int
    types: list[str]


def _targets(index: Index) -> dict[str, ChangeReference]:
    return {
        f"task:{name}": ChangeReference(task.title, task=task.key)
        for task in index.tasks
        for name in (task.id, stem(task.path))
    }


def _reference(index: Index, text: str) -> ChangeReference:
    kind, _, name = text.partition(":")
    folder = {"knowledge": "knowledge", "feature": "knowledge/features"}.get(kind)
    path = index.vault.in_home(f"{folder}/{name}.md") if folder else name
    if note := index.part("note", path):
        return ChangeReference(note.title, note=path)
    return index.derived("task references", lambda: _targets(index)).get(
        text, ChangeReference(text)
    )


@call("changelog/list")
def list_entries(live: LiveVault, search: str, kind: str, top: int) -> ChangeListing:
    index = live.index
    with index.lock:
        entries = changelog.select(index, search, kind)
        versions = changelog.shipped_in(Context(index).releases)
        rows = [
            ChangeRow(
                entry,
                versions.get(changelog.identity(entry)),
                [_reference(index, text) for text in entry.references],
            )
            for entry in entries[:top]
        ]
        used = (entry.type for entry in changelog.entries_of(index) if entry.type)
    return ChangeListing(rows, len(entries), list(dict.fromkeys([*CHANGE_TYPES, *used])))


@call("changelog/add")
def add(live: LiveVault, entry: ChangelogEntry) -> Saved[ChangelogEntry]:
    return changelog.add_entry(live.index, entry)


@call("changelog/change")
def change(live: LiveVault, old: ChangelogEntry, new: ChangelogEntry | None) -> Saved[None]:
    return changelog.change_entry(live.index, old, new)
