"""The lists that lead to notes: every file, the tags, the notes with a tag, the latest ones."""

import heapq
from dataclasses import dataclass

from reverie.formats.note import Note
from reverie.index.index import Index
from reverie.notes.kinds import kind_of
from reverie.notes.links import task_of
from reverie.vault.scan import modified

_MOST_RECENT = 30


@dataclass
class NoteFiles:
    paths: list[str]
    pinned: list[str]


@dataclass
class TagCount:
    tag: str
    count: int


@dataclass
class NoteSummary:
    path: str
    title: str
    about: str


def files(index: Index) -> NoteFiles:
    with index.lock:
        shown = sorted(path for path in index.attachments if kind_of(path) != "other")
        pinned = [path for path, note in index.notes.items() if note.pinned]
        return NoteFiles([*index.paths, *shown], pinned)


def _with_parents(tags: tuple[str, ...]) -> dict[str, str]:
    """`a/b` is also `a`. Each spelling stands under the form in which it is compared."""
    levels = (tag.split("/") for tag in tags)
    names = ("/".join(parts[: n + 1]) for parts in levels for n in range(len(parts)))
    return {name.casefold(): name for name in names if name}


def tags(index: Index) -> list[TagCount]:
    counts: dict[str, TagCount] = {}
    for note in index.notes.values():
        for form, spelling in _with_parents(note.tags).items():
            counts.setdefault(form, TagCount(spelling, 0)).count += 1
    return [counts[form] for form in sorted(counts, key=lambda form: form.split("/"))]


def _summary(note: Note) -> NoteSummary:
    return NoteSummary(note.path, note.title, note.description or note.lead)


def tagged(index: Index, tag: str) -> list[NoteSummary]:
    found = [it for it in index.notes.values() if tag.casefold() in _with_parents(it.tags)]
    return [_summary(note) for note in sorted(found, key=lambda note: note.title.casefold())]


def recent(index: Index) -> list[NoteSummary]:
    """The notes that changed last. Tasks are left to the board."""
    notes = (note for path, note in index.notes.items() if not task_of(index, path))
    latest = heapq.nlargest(_MOST_RECENT, notes, key=lambda it: modified(index.vault, it.path))
    return list(map(_summary, latest))
