"""What the sources share whose tasks are notes with one property for each field."""

import re
from collections.abc import Callable, Mapping, Sequence

from reverie.formats import frontmatter, sections
from reverie.formats.dates import read_day
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import NewValue, Remove, set_keys
from reverie.formats.properties import CheckedValues, respelled, shaped_like
from reverie.formats.ranks import RANK
from reverie.formats.sources.base import Example, Found, Source, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.task import (
    LEVELS,
    Assignee,
    Task,
    known_level,
    optional_level,
    status_named,
    stem,
)
from reverie.formats.text import fold, slug
from reverie.formats.yaml_style import Bare

# Our word for a status or a level, and the tool's. Of two for one word, the first is written.
Offered = Sequence[tuple[str, str]]


def offered_levels(names: Sequence[str]) -> Offered:
    """A tool's priorities, highest first. One that we have no word for goes by its position."""
    levels = LEVELS if len(names) > 3 else LEVELS[1:]
    return [
        (known_level(name) or levels[n * len(levels) // len(names)], name)
        for n, name in enumerate(names)
    ]


def _tag_meaning(tag: str) -> str:
    return fold(tag.lstrip("#"))


class PropertyNotes(Source):
    keys: Mapping[str, tuple[str, ...]]  # Each field's key, then others that are read for it.

    def offered(self, path: str, field: str) -> Offered:
        """The statuses or priorities in the tool's settings."""
        return ()

    def key(self, block: Frontmatter, field: str) -> str:
        keys = self.keys.get(field, ("",))
        return next((key for key in keys if block.has(key)), keys[0])

    def _ours(self, path: str, field: str, text: str) -> str | None:
        offered = self.offered(path, field)
        return next((ours for ours, theirs in offered if fold(theirs) == fold(text)), None)

    def task_of(
        self, path: str, block: Frontmatter, stamp: Callable[[str], str] = read_day
    ) -> Found:
        values = CheckedValues(path, block)

        def string(field: str) -> str | None:
            return block.string(self.key(block, field))

        def read(field: str, convert: Callable[[str], str | None]) -> str | None:
            return values.get(self.key(block, field), convert)

        status = string("status") or ""
        tags = (tag.lstrip("#") for tag in block.strings(self.key(block, "tags")))
        people = map(slug, block.strings(self.key(block, "assignees")))
        ticked, checkboxes = sections.count_checkboxes(block.body)
        task = Task(
            key=path,
            id=string("id") or stem(path),
            path=path,
            source=self.name,
            title=string("title") or stem(path),
            description=string("description") or "",
            status=self._ours(path, "status", status) or status_named(status) or "todo",
            priority=read(
                "priority", lambda it: self._ours(path, "priority", it) or optional_level(it)
            ),
            urgency=read("urgency", optional_level),
            tags=tuple(dict.fromkeys(tags)),
            assignees=tuple(dict.fromkeys(filter(None, people))),
            version=string("version"),
            start=read("start", read_day),
            due=read("due", read_day),
            created=read("created", stamp),
            updated=read("updated", stamp),
            done=read("done", stamp),
            parent=(string("parent") or "").strip("[]") or None,
            feature=string("feature"),
            checked=ticked,
            checkboxes=checkboxes,
            order=block.string(RANK),
            logged=sections.logged_days(block.body)[0],
        )
        return Found([task], values.problems)

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        block = frontmatter.read(draft.text)
        edits: dict[str, NewValue] = {}
        for field, value in values.items():
            key = self.key(block, field)
            if isinstance(value, tuple):
                items = self.written_list(block, field, value, example)
                edits[key] = shaped_like(block, key, items) if items else self.emptied(block, key)
            elif not value:
                edits[key] = Remove.KEY
            else:
                text = self.written(task, block, field, value, example)
                is_listed = isinstance(old := block.data(key), list) and old == [block.string(key)]
                edits[key] = [text] if is_listed else text
        draft.text = set_keys(draft.text, edits)

    def emptied(self, block: Frontmatter, key: str) -> NewValue:
        return Remove.KEY

    def written(
        self, task: Task, block: Frontmatter, field: str, value: str, example: Example
    ) -> str:
        """One of our values in the tool's spelling."""
        if field in ("start", "due", "done"):
            old = block.string(self.key(block, field)) or ""
            if around := re.fullmatch(r"(\[\[)?\d{4}-\d\d-\d\d(.*)", old):  # A link, or a time.
                return f"{around[1] or ''}{value}{around[2]}"
            return Bare(value)
        if offered := self.offered(task.path, field):
            is_listed = any(ours == value for ours, _ in offered)
            used = None if is_listed else self.as_others_write(field, value, example)
            return used or self.spelling(task, field, value, offered)
        return value

    def as_others_write(self, field: str, value: str, example: Example) -> str | None:
        other = example(field, value)
        return other.string(self.key(other, field)) if other else None

    def written_list(
        self, block: Frontmatter, field: str, values: Sequence[str], example: Example
    ) -> list[str]:
        old = block.strings(self.key(block, field))
        if field == "tags":
            return respelled(old, values, _tag_meaning)
        names = []
        for person in values:
            typed = person.typed if isinstance(person, Assignee) else person
            is_settled = typed.startswith("@") or person in map(slug, old)
            other = None if is_settled else example(field, person)
            known = other.strings(self.key(other, field)) if other else []
            names.append(next((it for it in known if slug(it) == person), self.handle(typed)))
        return respelled(old, names, slug)

    def handle(self, person: str) -> str:
        """How the tool writes a person whom no other task names."""
        return person
