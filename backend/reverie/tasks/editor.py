"""Changing tasks of any source within one transaction, each in its file as that is now."""

from collections.abc import Callable
from functools import partial
from typing import Any

from reverie.errors import FormatError, NotFoundError, UnreadableFileError
from reverie.formats import frontmatter
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.sources.base import Found, Place, Source
from reverie.formats.sources.draft import Draft
from reverie.formats.task import Task, stem
from reverie.tasks.changes import Changes, new_values
from reverie.tasks.context import Context
from reverie.tasks.find import stale
from reverie.tasks.sources import sources_of
from reverie.vault import location
from reverie.vault.writing import Files, reading

_FEATURE_FOLDERS = ("knowledge/features", "core/features")


def current_text(files: Files, task: Task) -> str:
    text = files.read(task.path)
    if text is None:
        raise NotFoundError(f"{task.path} no longer exists.")
    return text


class TaskEditor:
    """Its methods take tasks as they were listed, however much it has changed them since."""

    def __init__(self, files: Files, context: Context) -> None:
        self._files = files
        self._context = context
        self.sources = sources_of(context.index)
        self._drafts: dict[str, Draft] = {}
        self._found: dict[str, tuple[str, Found]] = {}

    def now(self, task: Task) -> Task | None:
        """The task as it stands. None if an edit has taken it off the board."""
        draft = self._draft(task)
        line = draft.followed.get(task.key)
        tasks = self._read(draft).tasks if draft.text or not task.line else ()
        return next((it for it in tasks if it.line == line and it.source == task.source), None)

    def key_now(self, task: Task) -> str:
        return (self.now(task) or task).key

    def change(self, task: Task, changes: Changes) -> None:
        draft, current, source = self._open(task)
        values = new_values(current, source, changes, self._context)
        # An unreadable value reads as empty, yet clearing it is a real change.
        has_problems = bool(self._read(draft).problems)
        values = {
            field: value
            for field, value in values.items()
            if value != getattr(current, field) or (has_problems and not value)
        }
        example = partial(self._example, current)
        self._write(draft, source, lambda: source.edit(draft, current, values, example))
        if "feature" in values:
            self._list_in_feature(current, current.feature, listed=False)
            self._list_in_feature(current, values["feature"], listed=True)

    def place(self, task: Task, place: Place) -> None:
        draft, current, source = self._open(task)
        self._write(draft, source, lambda: source.place(draft, current, place))

    def log(self, task: Task, message: str) -> None:
        draft, _, source = self._open(task)

        def add() -> None:
            draft.text = source.log(draft.text, message)

        self._write(draft, source, add)

    def delete(self, tasks: list[Task]) -> list[str]:
        """Move the tasks' texts to the home's trash. Returns their paths there."""
        for task in tasks:
            self._open(task)
        trashed = []
        for task in tasks:
            if task.line and self.now(task) is None:  # It went with the item above it.
                continue
            draft, current, source = self._open(task)
            text = source.remove(draft, current)
            self._files.write(draft.path, draft.text if task.line else None)
            self._list_in_feature(current, current.feature, listed=False)
            trash = self._files.vault.in_home(location.TRASH)
            trashed.append(self._files.create(trash, stem(task.path), text))
        return trashed

    def _draft(self, task: Task) -> Draft:
        if task.path not in self._drafts:
            draft = self._drafts[task.path] = Draft(task.path, current_text(self._files, task))
            draft.followed = {it.key: it.line for it in self._read(draft).tasks if it.line}
        return self._drafts[task.path]

    def _read(self, draft: Draft) -> Found:
        if draft.path not in self._found or self._found[draft.path][0] != draft.text:
            with reading(draft.path):
                found = self.sources.read(draft.path, frontmatter.read(draft.text))
            self._found[draft.path] = draft.text, found
        return self._found[draft.path][1]

    def _open(self, task: Task) -> tuple[Draft, Task, Source]:
        if (current := self.now(task)) is None:
            raise stale(task.path)
        source = self.sources.named[task.source]
        for path in source.settings_files:
            if problem := source.settings.problems.get(path):
                raise UnreadableFileError(path, FormatError(problem.cause, problem.line))
        return self._draft(task), current, source

    def _write(self, draft: Draft, source: Source, edit: Callable[[], None]) -> None:
        path, text = draft.path, draft.text
        with reading(path):
            edit()
            if draft.text != text:
                draft.text = source.touch(draft.text)
        if draft.path != path:
            self._files.write(path, None)
            draft.path = self._files.create(draft.path.rpartition("/")[0], stem(path), draft.text)
        self._files.write(draft.path, draft.text)

    def _example(self, task: Task, field: str, value: str) -> Frontmatter | None:
        for other in self._context.index.tasks:
            held: Any = getattr(other, field)
            fits = value in held if isinstance(held, tuple) else value == held
            if fits and other.source == task.source and other.key != task.key:
                with reading(other.path):
                    return frontmatter.read(self._files.read(other.path) or "")
        return None

    def _list_in_feature(self, task: Task, feature: str | None, *, listed: bool) -> None:
        """A feature's note mirrors the link in its `related_tasks`."""
        if not feature or ".." in feature:
            return
        files, task_slug = self._files, stem(task.path)
        for folder in _FEATURE_FOLDERS:
            path = files.vault.in_home(f"{folder}/{feature}.md")
            if (text := files.read(path)) is not None:
                with reading(path):
                    related = frontmatter.read(text).strings("related_tasks")
                    if listed != (task_slug in related):
                        others = [other for other in related if other != task_slug]
                        edits = {"related_tasks": others + [task_slug] * listed}
                        files.write(path, set_keys(text, edits))
