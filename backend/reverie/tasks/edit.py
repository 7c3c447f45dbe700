"""Creating, changing and deleting tasks. Each works on the file as it is now."""

import base64
import os

from reverie.errors import NotFoundError, ReverieError
from reverie.formats import frontmatter, own_task
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.task import Task, stem
from reverie.formats.text import file_stem
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.tasks.changes import Changes, new_values
from reverie.tasks.context import Context
from reverie.tasks.find import find_task
from reverie.vault import location
from reverie.vault.writing import Files, reading

_FEATURE_FOLDERS = ("knowledge/features", "core/features")


def new_id(prefix: str) -> str:
    """Random, so that two clones never make the same one."""
    return f"{prefix}_{base64.urlsafe_b64encode(os.urandom(6)).decode()}"


def current_text(files: Files, task: Task) -> str:
    text = files.read(task.path)
    if text is None:
        raise NotFoundError(f"{task.path} no longer exists.")
    return text


def _apply(files: Files, path: str, text: str, changes: Changes, context: Context) -> None:
    with reading(path):
        task, problems = own_task.read(path, text)
        values = new_values(task, changes, context)
        # An unreadable value reads as empty, yet clearing it is a real change.
        values = {k: v for k, v in values.items() if v != getattr(task, k) or (problems and not v)}
        edited = own_task.edit(text, task, values)
        files.write(path, text if edited == text else own_task.touch(edited, context.today))
    if "feature" in values:
        _list_in_feature(files, task.feature, stem(path), listed=False)
        _list_in_feature(files, values["feature"], stem(path), listed=True)


def _list_in_feature(files: Files, feature: str | None, task_slug: str, *, listed: bool) -> None:
    """A feature's note mirrors the link in its `related_tasks`."""
    if not feature or ".." in feature:
        return
    for folder in _FEATURE_FOLDERS:
        path = files.vault.in_home(f"{folder}/{feature}.md")
        if (text := files.read(path)) is not None:
            with reading(path):
                related = frontmatter.read(text).strings("related_tasks")
                if listed != (task_slug in related):
                    others = [other for other in related if other != task_slug]
                    files.write(
                        path, set_keys(text, {"related_tasks": others + [task_slug] * listed})
                    )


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
        _apply(files, path, text, {"title": title, **changes}, context)
        return path

    return save(index, work)


def create_planned_task(index: Index, title: str, changes: Changes) -> Saved[str]:
    """Like `create_task`, with the version being planned unless `changes` names another."""
    return create_task(index, title, {"version": Context(index).current_version, **changes})


def set_fields(index: Index, name: str, changes: Changes) -> Saved[str]:
    task, context = find_task(index, name), Context(index)

    def work(files: Files) -> str:
        _apply(files, task.path, current_text(files, task), changes, context)
        return task.key

    return save(index, work)


def add_log(index: Index, name: str, message: str) -> Saved[str]:
    task, today = find_task(index, name), Context(index).today
    if not message.strip():
        raise ReverieError("A log entry needs some text.")

    def work(files: Files) -> str:
        files.edit(
            task.path,
            lambda text: own_task.touch(own_task.log(text, today, "Update", message), today),
        )
        return task.key

    return save(index, work)


def delete_task(index: Index, name: str) -> Saved[str]:
    """Move the task's file to the home's trash. The result is its path there."""
    task = find_task(index, name)

    def work(files: Files) -> str:
        text = current_text(files, task)
        files.write(task.path, None)
        _list_in_feature(files, task.feature, stem(task.path), listed=False)
        return files.create(index.vault.in_home(location.TRASH), stem(task.path), text)

    return save(index, work)
