"""Features: notes that gather tasks, and so have a progress."""

from dataclasses import dataclass

from reverie.formats.note import Note
from reverie.formats.task import COMPLETED, Task, status_named, stem
from reverie.formats.text import fold
from reverie.index.index import Index

FOLDERS = ("knowledge/features/", "core/features/")
STATUSES = ("planning", "in_progress", "in_review", "active", "shipped", "deprecated")


@dataclass
class ProjectFeature:
    slug: str  # What a task's `feature` holds.
    path: str
    title: str
    description: str
    status: str
    pinned: bool
    tasks: list[Task]
    done: int  # How many of its tasks are completed.


def feature_notes(index: Index) -> dict[str, Note]:
    """By slug. Only these files are parsed, however large the vault."""
    found: dict[str, Note] = {}
    for folder in map(index.vault.in_home, FOLDERS):
        for path in sorted(path for path in index.paths if path.startswith(folder)):
            if note := index.part("note", path):
                found.setdefault(path[len(folder) : -3], note)
    return found


def _status(note: Note) -> str:
    status = status_named(note.status or "planning")
    return {"todo": "planning", "planned": "planning", COMPLETED: "shipped"}.get(status, status)


def list_features(index: Index) -> list[ProjectFeature]:
    """A task belongs to a feature if either of the two files names the other."""
    notes = feature_notes(index)
    if not notes:
        return []
    by_feature: dict[str, list[Task]] = {}
    unlinked: dict[str, Task] = {}
    for task in index.tasks:
        if task.feature:
            name = task.feature.strip("[]").removeprefix("features/")
            by_feature.setdefault(fold(name), []).append(task)
        elif task.key == task.path:
            unlinked[fold(stem(task.path))] = task
    features = []
    for slug, note in notes.items():
        names = dict.fromkeys(map(fold, (slug, stem(note.path), note.title)))
        tasks = [task for name in names for task in by_feature.get(name, ())]
        listed = dict.fromkeys(map(fold, getattr(note, "related_tasks", ())))
        tasks += [unlinked[name] for name in listed if name in unlinked]
        done = sum(task.status == COMPLETED for task in tasks)
        features.append(
            ProjectFeature(
                slug,
                note.path,
                note.title,
                note.description,
                _status(note),
                note.pinned,
                tasks,
                done,
            )
        )
    return features
