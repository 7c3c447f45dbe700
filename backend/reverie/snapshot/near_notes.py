"""Pinned notes, in full, and warm ones, with their first paragraph."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from reverie.formats.note import Note
from reverie.formats.task import Task, stem
from reverie.formats.text import counted, one_line
from reverie.index.index import Index
from reverie.notes.links import links_of
from reverie.snapshot.whole_texts import WholeTexts
from reverie.vault.location import FEATURE_FOLDERS

_WARM_NOTES = 8
_LEADING_TASKS = 15
_MOST_TAGS = 10


def pinned_blocks(index: Index, texts: WholeTexts) -> list[str]:
    """The smallest first, so that one huge note cannot crowd out the others."""
    pinned = [it for it in index.notes.values() if it.pinned and it.path not in texts.given]
    blocks: list[str] = []
    for note in sorted(pinned, key=lambda note: note.size):
        if note.size > texts.room:
            break
        blocks.append(texts.block(f"Pinned: {one_line(note.title, 100)}", note.path))
    if left := sorted(pinned, key=lambda note: note.size)[len(blocks) :]:
        named = ", ".join(f"`{note.path}`" for note in left[:_WARM_NOTES])
        blocks.append(f"[Cut: no room for {counted(len(left), 'pinned note')}, such as {named}.]")
    return blocks


def _related(index: Index, tasks: Sequence[Task], notes: list[Note]) -> Iterator[str]:
    """Notes that tasks name or link to, that list them, or that share two tags (or the only one)."""
    names = {name for task in tasks for name in (task.id, stem(task.path))}
    for task in tasks:
        if task.feature:
            yield from (index.vault.in_home(f"{it}{task.feature}.md") for it in FEATURE_FOLDERS)
        for link in index.part("links", task.path) if task.key == task.path else ():
            yield links_of(index).resolve(task.path, link) or ""
    yield from (note.path for note in notes if not names.isdisjoint(note.related_tasks))
    tagged: dict[str, set[str]] = {tag: set() for task in tasks for tag in task.tags}
    for note in notes:
        for tag in note.tags:
            if tag in tagged:
                tagged[tag].add(note.path)
    known = index.notes
    for task in tasks:
        groups = [tagged[tag] for tag in set(task.tags[:_MOST_TAGS])]
        pairs = (a & b for a, b in combinations(groups, 2))
        if sharing := groups[0] if len(groups) == 1 else set[str]().union(*pairs):
            yield max(sharing, key=lambda path: (known[path].date or "", path))


def warm_notes(
    index: Index, tasks: Sequence[Task], read_lately: Sequence[str], shown: Sequence[str]
) -> list[Note]:
    skipped = {*shown, *(task.path for task in index.tasks if task.key == task.path)}
    notes = {path: note for path, note in index.notes.items() if path not in skipped}
    read = [path for path in read_lately if path in notes]
    half = _WARM_NOTES // 2
    warm = dict.fromkeys(read[:half])
    for path in _related(index, tasks[:_LEADING_TASKS], list(notes.values())):
        if path in notes:
            warm[path] = None
        if len(warm) == _WARM_NOTES:
            break
    return [notes[path] for path in warm | dict.fromkeys(read)][:_WARM_NOTES]


def warm_blocks(notes: list[Note]) -> list[str]:
    lines = [
        f"- {one_line(it.title, 100)} `{it.path}`\n  {one_line(it.lead or it.description)}".rstrip()
        for it in notes
    ]
    return ["\n".join(["### Read lately, or related to open tasks", *lines])] if lines else []
