"""Changing tasks of any source within one transaction, each in its file as that is now."""

from collections.abc import Callable
from functools import partial
from typing import Any

from reverie.errors import FormatError, NotFoundError, UnreadableFileError
from reverie.formats import frontmatter
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.sources.base import Place, Source
from reverie.formats.sources.draft import Draft
from reverie.formats.task import Task, stem
from reverie.tasks.changes import Changes, new_values
from reverie.tasks.context import Context
from reverie.tasks.feature_notes import feature_notes
from reverie.tasks.find import stale
from reverie.tasks.sources import sources_of
from reverie.vault.writing import Files, reading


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
        self._listed: dict[str, Task] = {}  # As they were first read, until they are edited.
        self._with_problems: set[str] = set()
        self._found: dict[str, tuple[str, dict[int | None, Task]]] = {}

    def now(self, task: Task) -> Task | None:
        """The task as it stands, under its old key. None if an edit has taken it off the board."""
        draft = self._draft(task)
        line = draft.followed.get(task.key)
        if task.line and line is None:
            return None
        # Reading a long note again for each of its lines would take quadratic time.
        found = self._listed.get(task.key) if line else None
        found = found or self._by_line(draft).get(line)
        if found is None or found.source != task.source:
            return None
        return found._replace(key=task.key, line=line)

    def key_now(self, task: Task) -> str:
        draft = self._draft(task)
        return self._by_line(draft).get(draft.followed.get(task.key), task).key

    def change(self, task: Task, changes: Changes) -> None:
        draft, current, source = self._open(task)
        values = new_values(current, source, changes, self._context)
        # An unreadable value reads as empty, yet clearing it is a real change.
        has_problems = draft.path in self._with_problems
        values = {
            field: value
            for field, value in values.items()
            if value != getattr(current, field) or (has_problems and not value)
        }
        self._listed.pop(task.key, None)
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
        removed: dict[str, list[str]] = {}
        for task in tasks:
            if task.line and self.now(task) is None:  # It went with the item above it.
                continue
            draft, current, source = self._open(task)
            removed.setdefault(task.path, []).append(source.remove(draft, current))
            self._files.write(draft.path, draft.text if task.line else None)
            self._list_in_feature(current, current.feature, listed=False)
        return [self._files.keep_in_trash(stem(path), "".join(it)) for path, it in removed.items()]

    def _draft(self, task: Task) -> Draft:
        if task.path not in self._drafts:
            draft = self._drafts[task.path] = Draft(task.path, current_text(self._files, task))
            lines = {line: it for line, it in self._by_line(draft).items() if line}
            draft.followed = {it.key: line for line, it in lines.items()}
            self._listed |= {it.key: it for it in lines.values()}
        return self._drafts[task.path]

    def _by_line(self, draft: Draft) -> dict[int | None, Task]:
        """The tasks in a draft. One that is the whole note has the line None."""
        if draft.path not in self._found or self._found[draft.path][0] != draft.text:
            with reading(draft.path):
                found = self.sources.read(draft.path, frontmatter.read(draft.text))
            self._found[draft.path] = draft.text, {it.line: it for it in found.tasks}
            if found.problems:
                self._with_problems.add(draft.path)
        return self._found[draft.path][1]

    def _open(self, task: Task) -> tuple[Draft, Task, Source]:
        if (current := self.now(task)) is None:
            raise stale(task.path)
        source = self.sources.named[task.source]
        for problem in source.broken_settings():
            raise UnreadableFileError(problem.path, FormatError(problem.cause, problem.line))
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
        note = feature_notes(self._context.index).get(feature) if feature else None
        if note is None or (text := self._files.read(note.path)) is None:
            return
        with reading(note.path):
            name, related = stem(task.path), frontmatter.read(text).strings("related_tasks")
            if listed != (name in related):
                related = [other for other in related if other != name] + [name] * listed
                self._files.write(note.path, set_keys(text, {"related_tasks": related}))
