"""Dropping cards between two others. Only the files of the dropped cards change."""

from collections.abc import Mapping
from dataclasses import dataclass

from reverie.formats.sources.base import Place
from reverie.formats.task import Task, manual_key
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.tasks.changes import Changes
from reverie.tasks.context import Context
from reverie.tasks.editor import TaskEditor
from reverie.tasks.find import find_task
from reverie.vault.writing import Files


@dataclass
class Moved:
    keys: list[str]
    notice: str | None  # Why a card is not exactly where it was dropped.


def move_tasks(
    index: Index, changes: Mapping[str, Changes], after: str | None, before: str | None
) -> Saved[Moved]:
    """Change the named tasks, and put them in the given order between `after` and `before`."""
    tasks, context = [find_task(index, name) for name in changes], Context(index)
    first, last = (find_task(index, name) if name else None for name in (after, before))
    moving = {task.key for task in tasks}
    others = [task for task in index.tasks if task.key not in moving]

    def work(files: Files) -> Moved:
        editor = TaskEditor(files, context)
        for task, its_changes in zip(tasks, changes.values(), strict=True):
            editor.change(task, its_changes)
        previous, notice = first, None
        for task in tasks:
            if (now := editor.now(task)) is None:
                continue
            if not _lies_between(editor, now, previous, last):
                editor.place(task, _place(editor, now, previous, last, others))
                if task.line and not _lies_between(editor, editor.now(task) or now, previous, last):
                    notice = f"“{task.title}” is a line of {task.path}, so it stays with its list."
            previous = task
        return Moved(list(map(editor.key_now, tasks)), notice)

    return save(index, work)


def _bounds(editor: TaskEditor, after: Task | None, before: Task | None) -> tuple[str, str | None]:
    low, high = (task and manual_key(editor.now(task) or task) for task in (after, before))
    return low or "", high if high and high > (low or "") else None


def _lies_between(editor: TaskEditor, task: Task, after: Task | None, before: Task | None) -> bool:
    low, high = _bounds(editor, after, before)
    return low < manual_key(task) and (high is None or manual_key(task) < high)


def _place(
    editor: TaskEditor, task: Task, after: Task | None, before: Task | None, others: list[Task]
) -> Place:
    def is_kin(other: Task) -> bool:
        return other.path == task.path if task.line else other.source == task.source

    low, high = _bounds(editor, after, before)
    kin = [other for other in others if other.status == task.status and is_kin(other)]
    if task.line:  # Their lines may have moved.
        kin = list(filter(None, map(editor.now, kin)))
    above = max((it for it in kin if manual_key(it) <= low), key=manual_key, default=None)
    below = min((it for it in kin if high and manual_key(it) >= high), key=manual_key, default=None)
    return Place(
        low,
        high,
        editor.now(after) if after and is_kin(after) else above,
        editor.now(before) if before and is_kin(before) else below,
    )
