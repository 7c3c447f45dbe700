"""Features: notes that gather tasks, and so have a progress."""

from collections.abc import Sequence
from dataclasses import dataclass

from reverie.errors import ReverieError
from reverie.formats import dates
from reverie.formats.task import COMPLETED, Task, status_named, stem
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.memory.knowledge import find_note, stamped, write_note, write_to_section
from reverie.tasks.feature_notes import feature_notes
from reverie.vault.writing import Files

UNDER_WAY = ("planning", "in_progress", "in_review")
STATUSES = (*UNDER_WAY, "active", "shipped", "deprecated")


@dataclass
class ProjectFeature:
    slug: str  # What a task's `feature` holds.
    id: str | None
    path: str
    title: str
    description: str
    status: str
    pinned: bool
    tasks: list[Task]
    done: int  # How many of its tasks are completed.


def _status(text: str | None) -> str:
    status = status_named(text or "planning")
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
        listed = dict.fromkeys(map(fold, note.related_tasks))
        tasks += [unlinked[name] for name in listed if name in unlinked]
        done = sum(task.status == COMPLETED for task in tasks)
        features.append(
            ProjectFeature(
                slug,
                note.id,
                note.path,
                note.title,
                note.description,
                _status(note.status),
                note.pinned,
                tasks,
                done,
            )
        )
    return features


def find_feature(index: Index, name: str) -> ProjectFeature:
    """The feature with this slug, id, path or title."""
    features = list_features(index)
    found = [feature for feature in features if name in (feature.slug, feature.id)]
    if found[1:] or not found:
        note = find_note(index, name, list(feature_notes(index).values()), "feature")
        found = [feature for feature in features if feature.path == note.path]
    return found[0]


def _checked_status(text: str) -> str:
    if (status := _status(text)) not in STATUSES:
        raise ReverieError(f"The status “{text}” is not one of {', '.join(STATUSES)}.")
    return status


def write_feature(
    files: Files,
    title: str,
    why: str = "",
    *,
    description: str = "",
    tags: Sequence[str] = (),
    status: str = "planning",
) -> str:
    today = dates.today()
    return write_note(
        files,
        title,
        f"## Why\n\n{why.strip() or description}",
        description=description,
        tags=tags,
        folder="features",
        id_prefix="feat",
        properties={
            "type": "feature",
            "status": _checked_status(status),
            "created": today,
            "updated": today,
            "released_version": None,
            "related_tasks": [],
        },
    )


def set_status(index: Index, path: str, status: str) -> Saved[str]:
    from reverie.formats.frontmatter_edit import set_keys

    status = _checked_status(status)

    def change(text: str) -> str:
        edited = set_keys(text, {"status": status})
        return text if edited == text else stamped(edited)

    def work(files: Files) -> str:
        files.edit(path, change)
        return status

    return save(index, work)


def add_to_feature(index: Index, path: str, section: str, text: str) -> Saved[None]:
    """A plain line takes the section's form: a checkbox, a dated decision or a log entry."""
    from reverie.formats.note_sections import section_key
    from reverie.formats.own_task import log

    today, key, text = dates.today(), section_key(section), text.strip()
    is_plain = bool(text) and "\n" not in text and not text.startswith(("- ", "* "))
    is_decision = key in ("constraintsdecisions", "decisions", "constraints")
    if is_decision:
        section, text = "Constraints & Decisions", f"- **[{today}]** {text}" if is_plain else text
    elif is_plain and key in ("userstories", "acceptancecriteria"):
        text = f"- [ ] {text}"

    def work(files: Files) -> None:
        if key == "changelog" and text:
            files.edit(path, lambda old: stamped(log(old, today, "Update", text)))
        else:
            write_to_section(files, path, section, text, on_top=is_decision)

    return save(index, work)
