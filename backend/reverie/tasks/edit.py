"""Creating, changing and deleting tasks. Each function is one transaction, and so one undo."""

import base64
import os
from collections.abc import Iterable, Mapping

from reverie.errors import ReverieError
from reverie.formats import frontmatter, own_task
from reverie.formats.task import Task
from reverie.formats.text import file_stem
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.tasks.changes import Changes
from reverie.tasks.context import Context
from reverie.tasks.editor import TaskEditor
from reverie.tasks.editor import current_text as current_text
from reverie.tasks.find import find_task
from reverie.tasks.sources import sources_of
from reverie.vault import location
from reverie.vault.writing import Files, reading


def new_id(prefix: str) -> str:
    """Random, so that two clones never make the same one."""
    return f"{prefix}_{base64.urlsafe_b64encode(os.urandom(6)).decode()}"


def touched(index: Index, task: Task, text: str) -> str:
    """The edited text of a task's file, with the stamp that its source demands."""
    return sources_of(index).named[task.source].touch(text)


def change_task(files: Files, task: Task, changes: Changes, context: Context) -> None:
    """Change one task as part of a larger transaction."""
    TaskEditor(files, context).change(task, changes)


def create_task(index: Index, title: str, changes: Changes) -> Saved[str]:
    """The result is the new task's key."""
    context = Context(index)
    title = " ".join(title.split())
    if not title:
        raise ReverieError("A task needs a title.")

    def work(files: Files) -> str:
        template = index.vault.in_home(location.TASK_TEMPLATE)
        with reading(template):
            text = own_task.new(new_id("task"), title, context.today, files.read(template))
        path = files.create(index.vault.in_home(location.STATE), file_stem(title), text)
        task = own_task.read(path, frontmatter.read(text))[0]
        change_task(files, task, {"title": title, **changes}, context)
        return path

    return save(index, work)


def create_planned_task(index: Index, title: str, changes: Changes) -> Saved[str]:
    """Like `create_task`, with the version being planned unless `changes` names another."""
    return create_task(index, title, {"version": Context(index).current_version, **changes})


def set_many(index: Index, changes: Mapping[str, Changes]) -> Saved[list[str]]:
    """Change each named task, or none. The result is their keys, which a new title can alter."""
    tasks, context = [find_task(index, name) for name in changes], Context(index)

    def work(files: Files) -> list[str]:
        editor = TaskEditor(files, context)
        for task, its_changes in zip(tasks, changes.values(), strict=True):
            editor.change(task, its_changes)
        return list(map(editor.key_now, tasks))

    return save(index, work)


def set_fields(index: Index, name: str, changes: Changes) -> Saved[str]:
    saved = set_many(index, {name: changes})
    return Saved(saved.result[0], saved.changes)


def add_log(index: Index, name: str, message: str) -> Saved[str]:
    task = find_task(index, name)
    if not message.strip():
        raise ReverieError("A log entry needs some text.")

    def work(files: Files) -> str:
        TaskEditor(files, Context(index)).log(task, message)
        return task.key

    return save(index, work)


def delete_many(index: Index, names: Iterable[str]) -> Saved[list[str]]:
    """Move tasks to the home's trash. The result is their paths there."""
    tasks = {task.key: task for task in (find_task(index, name) for name in names)}
    return save(index, lambda files: TaskEditor(files, Context(index)).delete([*tasks.values()]))


def delete_task(index: Index, name: str) -> Saved[str]:
    saved = delete_many(index, [name])
    return Saved(saved.result[0], saved.changes)
