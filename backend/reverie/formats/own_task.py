"""Reverie's own tasks: one Markdown file each in the home's `state/`, as dreamcontext has them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from reverie.errors import FormatError
from reverie.formats import frontmatter, sections
from reverie.formats.dates import read_day
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import NewValue, Remove, new_block, set_keys
from reverie.formats.problem import Problem
from reverie.formats.properties import CheckedValues, shaped_like
from reverie.formats.ranks import RANK
from reverie.formats.task import PERSON_TAG, Rice, Task, level_named, number_in, status_named, stem
from reverie.formats.text import fold, newline_of, slug, with_lf
from reverie.formats.yaml_style import Scalar, Value

T = TypeVar("T")

SOURCE = "reverie"
# Each field's key, then the other keys that people type for it.
_KEYS = {
    "title": ("name", "title"),
    "description": ("description",),
    "status": ("status",),
    "priority": ("priority",),
    "urgency": ("urgency",),
    "version": ("version",),
    "start": ("start_date", "start"),
    "due": ("due_date", "due"),
    "created": ("created_at", "created"),
    "updated": ("updated_at", "updated"),
    "parent": ("parent_task",),
    "feature": ("related_feature",),
    "tags": ("tags", "tag"),
    "assignees": ("assignee", "assignees"),
}
_OPTIONAL = ("start", "due")


def key_of(block: Frontmatter, field: str) -> str:
    return next((key for key in _KEYS[field] if block.has(key)), _KEYS[field][0])


def _person(tag: str) -> str | None:
    name = tag.lstrip("#")
    return slug(name[len(PERSON_TAG) :]) or None if name.lower().startswith(PERSON_TAG) else None


def read(path: str, block: Frontmatter, level: str | None = "medium") -> tuple[Task, list[Problem]]:
    """The task, and any of its values that make no sense. `level` stands in for an absent one."""
    values = CheckedValues(path, block)

    def string(field: str) -> str | None:
        return block.string(key_of(block, field))

    def converted(field: str, convert: Callable[[str], T]) -> T | None:
        return values.get(key_of(block, field), convert)

    tags = block.strings(key_of(block, "tags"))
    people = [*map(_person, tags), *map(slug, block.strings(key_of(block, "assignees")))]
    inputs = block.data("rice")
    inputs = inputs if isinstance(inputs, dict) else {}
    rice = Rice(*(values.checked("rice", inputs.get(name), number_in) for name in Rice._fields))
    ticked, checkboxes = sections.count_checkboxes(block.body)
    logged, done = sections.logged_days(block.body)
    custom = block.data("custom_fields")
    custom = custom if isinstance(custom, dict) else {}
    task = Task(
        key=path,
        id=block.string("id") or stem(path),
        path=path,
        source=SOURCE,
        title=string("title") or stem(path),
        description=string("description") or "",
        status=status_named(string("status") or "") or "todo",
        priority=converted("priority", level_named) if string("priority") else level,
        urgency=converted("urgency", level_named) if string("urgency") else level,
        tags=tuple(dict.fromkeys(tag.lstrip("#") for tag in tags if not _person(tag))),
        assignees=tuple(dict.fromkeys(filter(None, people))),
        version=string("version"),
        start=converted("start", read_day),
        due=converted("due", read_day),
        created=converted("created", read_day),
        updated=converted("updated", read_day),
        parent=string("parent"),
        feature=string("feature"),
        **rice._asdict(),
        rice=rice.score,
        checked=ticked,
        checkboxes=checkboxes,
        order=block.string(RANK),
        custom={key: it for key, it in custom.items() if it and isinstance(it, str)} or None,
        done=done,
        logged=logged,
    )
    return task, values.problems


def edit(text: str, task: Task, values: Mapping[str, Any]) -> str:
    """Write `values`, keyed by the fields of `task`, which is what `text` holds now."""
    block = frontmatter.read(text)
    edits: dict[str, NewValue] = {}
    for field, value in values.items():
        if field in _KEYS and field not in ("tags", "assignees"):
            edits[key_of(block, field)] = (
                Remove.KEY if value is None and field in _OPTIONAL else value
            )
    if "tags" in values or "assignees" in values:
        tags, people = values.get("tags", task.tags), values.get("assignees", task.assignees)
        edits |= _tag_edits(block, tags, people)
    if inputs := {name: values[name] for name in Rice._fields if name in values}:
        rice = Rice(task.reach, task.impact, task.confidence, task.effort)._replace(**inputs)
        if rice == Rice() and set(_rice_keys(block)) <= {*Rice._fields, "score"}:
            edits["rice"] = Remove.KEY
        else:
            edits["rice"] = {
                **(inputs if _rice_keys(block) else rice._asdict()),
                "score": rice.score,
            }
    if custom := values.get("custom"):
        edits["custom_fields"] = _custom_edit(block, custom)
    return set_keys(text, edits)


def _custom_edit(block: Frontmatter, values: dict[str, Scalar]) -> NewValue:
    old = block.data("custom_fields") or {}
    if not isinstance(old, dict):
        raise FormatError(
            "“custom_fields” is not lines of `key: value`", block.line("custom_fields")
        )
    if all(value is None for value in (old | values).values()) and old.keys() <= values.keys():
        return Remove.KEY
    return {key: Remove.KEY if value is None else value for key, value in values.items()}


def _rice_keys(block: Frontmatter) -> list[str]:
    rice = block.data("rice")
    return list(rice) if isinstance(rice, dict) else []


def _tag_edits(
    block: Frontmatter, tags: tuple[str, ...], people: tuple[str, ...]
) -> dict[str, Value | Remove]:
    """Assignees are `person:` tags, but an older `assignee` key keeps those that it already has."""
    tags_key, people_key = key_of(block, "tags"), key_of(block, "assignees")
    named = [name for name in block.strings(people_key) if slug(name) in people]
    wanted = {fold(tag) for tag in tags}
    kept = [
        tag
        for tag in block.strings(tags_key)
        if (_person(tag) in people if _person(tag) else fold(tag.lstrip("#")) in wanted)
    ]
    present = {fold(tag.lstrip("#")) for tag in kept}
    assigned = {*map(_person, kept), *map(slug, named)}
    kept += [tag for tag in tags if fold(tag) not in present]
    kept += [PERSON_TAG + person for person in people if person not in assigned]
    return {
        key: shaped_like(block, key, items)
        for key, items in ((tags_key, kept), (people_key, named))
        if items != block.strings(key)
    }


def touch(text: str, today: str) -> str:
    """Stamp the day of an edit, if this file keeps such a stamp."""
    block = frontmatter.read(text)
    key = key_of(block, "updated")
    return set_keys(text, {key: today}) if block.has(key) else text


def log(text: str, today: str, label: str, message: str) -> str:
    block = frontmatter.read(text)
    return block.with_body(
        sections.with_log_entry(block.body, today, label, message, newline_of(text))
    )


def new(task_id: str, title: str, today: str, template: str | None) -> str:
    """A fresh task. Its body is that of the team's template, up to any Agent Instructions."""
    body = "\n## Why\n"
    if template is not None:
        whole = with_lf(frontmatter.read(template).body)
        body = f"\n{sections.before_heading(whole, 'agent-instructions').strip()}\n"
    head: dict[str, Value] = {
        "id": task_id,
        "name": title,
        "description": "",
        "priority": "medium",
        "urgency": "medium",
        "status": "todo",
        "created_at": today,
        "updated_at": today,
        "tags": [],
        "parent_task": None,
        "related_feature": None,
        "version": None,
    }
    return log(new_block(head) + body, today, "Created", "Task created.")
