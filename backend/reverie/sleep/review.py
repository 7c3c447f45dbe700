"""Looking at what a sleep changed, and taking it back without losing later edits."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from reverie.errors import FormatError, NotFoundError, ReverieError, UnreadableFileError
from reverie.formats.merge import hunks
from reverie.formats.text import clipped, lines
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.sleep import bundles
from reverie.sleep.carrying import ClashError, carry
from reverie.sleep.records import HistoryEntry
from reverie.sleep.state import load_history, load_state
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files

_CONTEXT_LINES = 2
_MOST_LINES = 1000
_LONGEST_LINE = 2000

Standing = Literal["applied", "reverted", "overwritten"]


@dataclass
class SleepDiffLine:
    kind: Literal["same", "added", "removed", "gap"]
    text: str


@dataclass
class SleepFile:
    path: str
    action: Literal["created", "edited", "deleted"]
    standing: Standing  # Overwritten: a later edit changed the same place.
    added: int
    removed: int
    lines: list[SleepDiffLine]
    lines_left_out: int


@dataclass
class SleepReverted:
    reverted: list[str]
    overwritten: list[str]


def keep(files: Files, sleep_id: str, changes: list[Change]) -> None:
    edits = [(change.path, change.before, change.after) for change in changes]
    bundles.store(files, f"reviews/{sleep_id}", bundles.pack(edits) if edits else "")


def find_sleep(vault: Vault, name: str | None) -> HistoryEntry:
    """The sleep with this id, or the latest."""
    files = Files(vault)
    for entry in load_history(files, load_state(files)):
        if name in (None, entry.get("id")):
            return entry
    raise NotFoundError(
        f"No sleep has the id “{name}”." if name else "There has been no sleep yet."
    )


def _changes(files: Files, entry: HistoryEntry) -> list[Change]:
    if entry.get("files_changed") == 0:
        return []
    name = entry.get("id") or ""
    edits = bundles.load(files, f"reviews/{name}") if re.fullmatch(r"[\w-]+", name) else None
    if edits is None:
        raise NotFoundError("What this sleep changed was not recorded on this computer.")
    return [Change(path, before, after, None) for path, before, after in edits]


def _reverted(files: Files, change: Change) -> tuple[Standing, str | None]:
    from reverie.index.readers import Reader

    try:
        now = files.read(change.path)
        text = carry(change.after, change.before, now, is_json=change.path.endswith(".json"))
        if text is not None and text not in (now, change.before):
            Reader(files.vault).parse(change.path, text)
    except (ClashError, FormatError, UnreadableFileError):
        return "overwritten", None
    return "reverted" if text == now else "applied", text


def _diff(old: list[str], new: list[str]) -> Iterator[SleepDiffLine]:
    def same(start: int, end: int) -> Iterator[SleepDiffLine]:
        head = min(end, start + _CONTEXT_LINES) if start or position else start
        tail = max(head, end - _CONTEXT_LINES) if hunk else end
        yield from (SleepDiffLine("same", line) for line in old[start:head])
        if tail > head:
            yield SleepDiffLine("gap", "")
        yield from (SleepDiffLine("same", line) for line in old[tail:end])

    position = 0
    added: list[SleepDiffLine] = []
    for hunk in [*hunks(old, new), None]:
        if not hunk or hunk.start > position:
            yield from added
            added = []
            yield from same(position, hunk.start if hunk else len(old))
        if hunk:
            yield from (SleepDiffLine("removed", line) for line in old[hunk.start : hunk.end])
            added += (SleepDiffLine("added", line) for line in hunk.lines)
            position = hunk.end


def _shown(files: Files, change: Change) -> SleepFile:
    diff = list(_diff(lines(change.before or ""), lines(change.after or "")))
    shown = diff[:_MOST_LINES]
    return SleepFile(
        path=change.path,
        action="created"
        if change.before is None
        else "deleted"
        if change.after is None
        else "edited",
        standing=_reverted(files, change)[0],
        added=sum(line.kind == "added" for line in diff),
        removed=sum(line.kind == "removed" for line in diff),
        lines=[SleepDiffLine(x.kind, clipped(x.text.rstrip("\r\n"), _LONGEST_LINE)) for x in shown],
        lines_left_out=len(diff) - len(shown),
    )


def changed_files(vault: Vault, name: str | None) -> list[SleepFile]:
    files = Files(vault)
    return [_shown(files, change) for change in _changes(files, find_sleep(vault, name))]


def revert(index: Index, name: str | None, paths: Collection[str] = ()) -> Saved[SleepReverted]:
    """Take back the sleep's changes to `paths`, or to every file. A later edit is never lost."""
    changes = _changes(Files(index.vault), find_sleep(index.vault, name))
    if unknown := set(paths) - {change.path for change in changes}:
        raise ReverieError(f"That sleep did not change {min(unknown)}. See: reverie sleep show")

    def work(files: Files) -> SleepReverted:
        result = SleepReverted([], [])
        for change in (c for c in changes if not paths or c.path in paths):
            standing, text = _reverted(files, change)
            if standing == "applied":
                files.write(change.path, text)
                result.reverted.append(change.path)
            elif standing == "overwritten":
                result.overwritten.append(change.path)
        return result

    return save(index, work)
