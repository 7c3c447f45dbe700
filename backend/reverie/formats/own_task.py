"""Reverie's own tasks: one Markdown file each in the home's `state/`, as dreamcontext has them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from reverie.errors import FormatError
from reverie.formats import frontmatter, sections
from reverie.formats.dates import read_day
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import Remove, new_block, set_keys
from reverie.formats.problem import Problem
from reverie.formats.task import PERSON_TAG, Rice, Task, level_named, number_in, status_named, stem
from reverie.formats.text import fold, newline_of, refuse_conflict_markers, slug, with_lf
from reverie.formats.yaml_style import Value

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


def _key(block: Frontmatter, field: str) -> str:
    return next((key for key in _KEYS[field] if block.has(key)), _KEYS[field][0])


def _person(tag: str) -> str | None:
    name = tag.lstrip("#")
    return slug(name[len(PERSON_TAG) :]) or None if name.lower().startswith(PERSON_TAG) else None


def read(path: str, text: str) -> tuple[Task, list[Problem]]:
    """The task, and any of its values that make no sense. Those are read as empty."""
    block = frontmatter.read(text)
    problems: list[Problem] = []

    def checked(key: str, value: object, convert: Callable[[str], T]) -> T | None:
        try:
            return convert(value) if isinstance(value, str) else None
        except FormatError as error:
            problems.append(Problem(path, block.line(key), f"{key}: {error.cause}"))
            return None

    def string(field: str) -> str | None:
        return block.string(_key(block, field))

    def converted(field: str, convert: Callable[[str], T]) -> T | None:
        return checked(_key(block, field), string(field), convert)

    try:
        refuse_conflict_markers(text)
    except FormatError as error:
        problems.append(Problem(path, error.line, error.cause))
    tags = block.strings(_key(block, "tags"))
    people = [*map(_person, tags), *map(slug, block.strings(_key(block, "assignees")))]
    inputs = block.data("rice")
    inputs = inputs if isinstance(inputs, dict) else {}
    rice = Rice(*(checked("rice", inputs.get(name), number_in) for name in Rice._fields))
    ticked, checkboxes = sections.count_checkboxes(block.body)
    task = Task(
        key=path,
        id=block.string("id") or stem(path),
        path=path,
        source=SOURCE,
        title=string("title") or stem(path),
        description=string("description") or "",
        status=status_named(string("status") or "") or "todo",
        priority=converted("priority", level_named) if string("priority") else "medium",
        urgency=converted("urgency", level_named) if string("urgency") else "medium",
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
    )
    return task, problems


def edit(text: str, task: Task, values: Mapping[str, Any]) -> str:
    """Write `values`, keyed by the fields of `task`, which is what `text` holds now."""
    block = frontmatter.read(text)
    edits: dict[str, Value | Remove] = {}
    for field, value in values.items():
        if field in _KEYS and field not in ("tags", "assignees"):
            edits[_key(block, field)] = (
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
    return set_keys(text, edits)


def _rice_keys(block: Frontmatter) -> list[str]:
    rice = block.data("rice")
    return list(rice) if isinstance(rice, dict) else []


def _tag_edits(
    block: Frontmatter, tags: tuple[str, ...], people: tuple[str, ...]
) -> dict[str, Value | Remove]:
    """Assignees are `person:` tags, but an older `assignee` key keeps those that it already has."""
    tags_key, people_key = _key(block, "tags"), _key(block, "assignees")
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
        key: _shaped_like(block, key, items)
        for key, items in ((tags_key, kept), (people_key, named))
        if items != block.strings(key)
    }


def _shaped_like(block: Frontmatter, key: str, items: list[str]) -> Value:
    old = block.data(key)
    if isinstance(old, dict) or any(isinstance(item, list | dict) for item in old or ()):
        raise FormatError(f"“{key}” holds more than plain words; edit it by hand", block.line(key))
    return ", ".join(items) or None if isinstance(old, str) else items


def touch(text: str, today: str) -> str:
    """Stamp the day of an edit, if this file keeps such a stamp."""
    block = frontmatter.read(text)
    key = _key(block, "updated")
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
