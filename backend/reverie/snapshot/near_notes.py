"""Pinned notes, in full, and warm ones, with their first paragraph."""

from collections.abc import Iterator, Sequence

from reverie.formats.note import Note
from reverie.formats.task import Task, stem
from reverie.formats.text import counted, one_line
from reverie.index.catalog import Catalog
from reverie.index.index import Index
from reverie.notes.links import Resolver
from reverie.snapshot.whole_texts import WholeTexts
from reverie.vault.location import FEATURE_FOLDERS

_WARM_NOTES = 8
_LEADING_TASKS = 15
_MOST_TAGS = 10


def pinned_blocks(catalog: Catalog, texts: WholeTexts) -> list[str]:
    """The smallest first, so that one huge note cannot crowd out the others."""
    pinned = [it for it in catalog.pinned() if it.path not in texts.given]
    blocks: list[str] = []
    for note in sorted(pinned, key=lambda note: note.size):
        if note.size > texts.room:
            break
        blocks.append(texts.block(f"Pinned: {one_line(note.title, 100)}", note.path))
    if left := sorted(pinned, key=lambda note: note.size)[len(blocks) :]:
        named = ", ".join(f"`{note.path}`" for note in left[:_WARM_NOTES])
        blocks.append(f"[Cut: no room for {counted(len(left), 'pinned note')}, such as {named}.]")
    return blocks


def _related(
    index: Index, catalog: Catalog, tasks: Sequence[Task], shown: Sequence[str]
) -> Iterator[str]:
    """Notes that tasks name or link to, that list them, or that share two tags (or the only one)."""
    is_obsidian = index.vault.is_obsidian
    features = tuple(map(index.vault.in_home, FEATURE_FOLDERS))
    for task in tasks:
        if task.feature:
            namesakes = catalog.namesakes(task.feature.strip("[]"))
            yield from (path for path in namesakes if path.startswith(features))
        for link in catalog.links(task.path) if task.key == task.path else ():
            resolver = Resolver(catalog.namesakes(link.target), is_obsidian=is_obsidian)
            yield resolver.resolve(task.path, link) or ""
    yield from catalog.notes_on({name for task in tasks for name in (task.id, stem(task.path))})
    tagged = [({*map(str.casefold, tags)}, path) for tags, path in catalog.latest_by_tags(shown)]
    for task in tasks:
        if tags := {tag.casefold() for tag in task.tags[:_MOST_TAGS]}:
            least = min(len(tags), 2)
            yield next((path for theirs, path in tagged if len(tags & theirs) >= least), "")


def warm_notes(
    index: Index,
    catalog: Catalog,
    tasks: Sequence[Task],
    read_lately: Sequence[str],
    shown: Sequence[str],
) -> list[Note]:
    def is_new(path: str) -> bool:
        return path not in shown and catalog.is_note(path)

    read = list(filter(is_new, read_lately))
    warm = dict.fromkeys(read[: _WARM_NOTES // 2])
    for path in filter(is_new, _related(index, catalog, tasks[:_LEADING_TASKS], shown)):
        warm[path] = None
        if len(warm) == _WARM_NOTES:
            break
    return list(map(catalog.note, [*warm | dict.fromkeys(read)][:_WARM_NOTES]))


def warm_blocks(notes: list[Note]) -> list[str]:
    lines = [
        f"- {one_line(it.title, 100)} `{it.path}`\n  {one_line(it.lead or it.description)}".rstrip()
        for it in notes
    ]
    return ["\n".join(["### Read lately, or related to open tasks", *lines])] if lines else []
