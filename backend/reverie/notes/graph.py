"""Notes as dots and their links as lines: the whole vault, or one note's neighbourhood."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from reverie.formats.task import stem
from reverie.index.index import Index
from reverie.notes.links import links_of
from reverie.vault import location

_MOST_NEARBY = 300


class GraphNote(NamedTuple):
    path: str
    title: str
    group: str  # The folder that gives it its colour.
    is_task: bool


@dataclass
class Graph:
    notes: list[GraphNote]
    links: list[tuple[int, int]]  # Places in `notes`.
    groups: list[str]  # The whole vault's, largest first, so that colours are the same in any part.


def _neighbours(index: Index) -> dict[str, set[str]]:
    notes = index.notes
    pairs = [(source, target) for source, _, target in links_of(index).everything()]
    tasks = {stem(task.path): task.path for task in index.tasks if task.key == task.path}
    pairs += [(it.path, tasks.get(name)) for it in notes.values() for name in it.related_tasks]
    neighbours: dict[str, set[str]] = defaultdict(set)
    for source, target in pairs:
        if target and target != source and source in notes and target in notes:
            neighbours[source].add(target)
            neighbours[target].add(source)
    return dict(neighbours)


def _group(path: str, home: str) -> str:
    *folders, _ = path.split("/")
    if folders[:1] == [home]:
        folder = "features" if "features" in folders else "/".join(folders[1:2])
        return "tasks" if folder == location.STATE else folder
    return "/".join(folders[:1])


def _groups(index: Index) -> list[str]:
    home = index.vault.home
    return [name for name, _ in Counter(_group(path, home) for path in index.notes).most_common()]


def graph_of(index: Index, around: str | None = None, depth: int = 1) -> Graph:
    with index.lock:
        notes, neighbours = index.notes, index.derived(_neighbours, lambda: _neighbours(index))
        tasks = {task.key for task in index.tasks}
        groups = index.derived(_groups, lambda: _groups(index))
    paths = list(notes) if around is None else [around] * (around in notes)
    for _ in range(0 if around is None else min(depth, 3)):
        reached = (near for path in paths for near in sorted(neighbours.get(path, ())))
        paths = list(dict.fromkeys([*paths, *reached]))[:_MOST_NEARBY]
    places, home = {path: place for place, path in enumerate(paths)}, index.vault.home
    return Graph(
        [GraphNote(path, notes[path].title, _group(path, home), path in tasks) for path in paths],
        sorted(
            (place, places[near])
            for path, place in places.items()
            for near in neighbours.get(path, ())
            if places.get(near, -1) > place
        ),
        groups,
    )
