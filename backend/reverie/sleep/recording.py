"""Turning a save made in the app into field-level changes for the agent to hear of."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.text import clipped
from reverie.index.readers import Reader
from reverie.sleep import baseline
from reverie.sleep.access import relative_to
from reverie.sleep.changes import CONTENT, describe, net
from reverie.sleep.records import DashboardChange, FieldChange, timestamp
from reverie.sleep.state import State, update
from reverie.vault import location
from reverie.vault.location import FEATURE_FOLDERS, Vault
from reverie.vault.scan import is_skipped_folder
from reverie.vault.writing import Change, Files

_JSON_FILES = (location.CHANGELOG, location.RELEASES, location.ACTIVE_VERSION)
_TASK_FIELDS = (
    *("title", "description", "status", "priority", "urgency", "tags", "assignees", "version"),
    *("start", "due", "parent", "feature", "reach", "impact", "confidence", "effort"),
)
_NOTE_FIELDS = ("name", "title", "description", "status", "pinned", "tags")
_RECORDED_AS = {"start": "start_date", "due": "due_date"}
_LONGEST_VALUE = 500
_LONGEST_SLEEP_SECONDS = 24 * 3600


class _Subject(NamedTuple):
    entity: str
    title: str
    values: dict[str, Any]
    content: int | None

    @property
    def checksum(self) -> int:
        return zlib.crc32(repr(self).encode())


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return list(value)
    return clipped(value, _LONGEST_VALUE) or None if isinstance(value, str) else value


def _entity(home: str, path: str) -> str:
    if path.startswith(tuple(f"{home}/{folder}" for folder in FEATURE_FOLDERS)):
        return "feature"
    return "core" if path.startswith((f"{home}/core/", f"{home}/people/")) else "knowledge"


def _subjects(vault: Vault, path: str, text: str | None) -> dict[str, _Subject]:
    """The file itself, as a task or a note, and the tasks on its lines, each by its key."""
    if text is None:
        return {}
    name = path.rpartition("/")[2].removesuffix(".md")
    entity = _entity(vault.home, path) if path.endswith(".md") else "core"
    try:
        tasks = Reader(vault).parse(path, text).tasks
        block = frontmatter.read(text)
    except FormatError:
        return {path: _Subject(entity, name, {}, zlib.crc32(text.encode()))}
    values = {key: _plain(block.data(key)) for key in _NOTE_FIELDS}
    values["pinned"] = str(values["pinned"]).lower() == "true"
    content = zlib.crc32(block.body.encode())
    found = {path: _Subject(entity, name, values, content)}
    for task in tasks:
        values = {_RECORDED_AS.get(key, key): _plain(getattr(task, key)) for key in _TASK_FIELDS}
        found[task.key] = _Subject(
            "task", task.title, values, content if task.key == path else None
        )
    return found


def _entries(vault: Vault, change: Change) -> Iterator[DashboardChange]:
    before, after = (_subjects(vault, change.path, text) for text in (change.before, change.after))
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old == new or not (subject := new or old):
            continue
        entry = DashboardChange(
            timestamp="",
            entity=subject.entity,
            action="update" if old and new else "create" if new else "delete",
            target=relative_to(vault.home, key),
            title=clipped(subject.title, _LONGEST_VALUE),
            fields=[],
        )
        if old and new:
            entry["fields"] = _field_changes(old, new)
            entry["content"] = [old.content, new.content]
        else:
            entry["deleted_as"] = subject.checksum
        yield entry


def _field_changes(old: _Subject, new: _Subject) -> list[FieldChange]:
    changes: list[FieldChange] = [
        {"field": name, "from": old.values[name], "to": value}
        for name, value in new.values.items()
        if old.values.get(name, value) != value
    ]
    if old.content != new.content:
        changes.append({"field": CONTENT, "from": None, "to": None})
    return changes


def _is_memory(vault: Vault, path: str) -> bool:
    if path in map(vault.in_home, _JSON_FILES):
        return True
    is_hidden = any(map(is_skipped_folder, path.split("/")))
    is_debate = path.startswith(vault.in_home("council/"))
    return path.lower().endswith(".md") and not is_hidden and not is_debate


def record(vault: Vault, changes: list[Change]) -> None:
    """Call this after a save made in the app. With no home, there is no agent to tell."""
    changes = [change for change in changes if vault.has_home and _is_memory(vault, change.path)]
    entries = [entry for change in changes for entry in _entries(vault, change)]

    def fold_in(state: State, files: Files) -> None:
        epoch, now = state.epoch or "", timestamp()
        # What a running sleep has been told of stays apart, as only that is cleared at its end.
        told = [entry for entry in state.changes if entry["timestamp"] <= epoch]
        recent = [entry for entry in state.changes if entry["timestamp"] > epoch]
        for entry in entries:
            entry["timestamp"] = now
        state.changes[:] = [*net([*reversed(entries), *recent]), *told]
        for entry in state.changes:
            if entry["timestamp"] == now:
                entry["summary"] = describe(entry)
                entry["field"] = ", ".join(field["field"] for field in entry.get("fields", ()))
        if epoch > timestamp(_LONGEST_SLEEP_SECONDS):
            baseline.note_app_edits(files, changes)

    if entries:
        update(vault, fold_in)
