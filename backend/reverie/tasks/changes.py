"""Turning the changes that a door was given into checked values for a task's fields."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from reverie.errors import FormatError, ReverieError
from reverie.formats.custom_fields import CustomField
from reverie.formats.dates import resolve_day
from reverie.formats.sources.base import Source
from reverie.formats.task import (
    CANCELLED,
    CUSTOM,
    PERSON_TAG,
    STATUSES,
    Assignee,
    Task,
    level_named,
    number_in,
    status_named,
)
from reverie.formats.text import fold, slug, split_commas
from reverie.tasks.context import CURRENT, ME, Context
from reverie.tasks.feature_notes import feature_notes
from reverie.tasks.find import find_task
from reverie.tasks.sources import custom_fields, status_columns

# A field and its new value. "tags+" and "tags-" add to and take from the list as it is on disk;
# "custom.KEY" is a custom field.
Changes: TypeAlias = Mapping[str, str | list[str] | None]

_LISTS = ("tags", "assignees")
_OTHER_NAMES = {
    "name": "title",
    "tag": "tags",
    "assignee": "assignees",
    "due_date": "due",
    "start_date": "start",
    "parent_task": "parent",
    "related_feature": "feature",
}
_EMPTY_WORDS = ("", "none", "null")
_LONGEST_VALUE = 10_000


def _status(text: str, context: Context) -> str:
    status = status_named(text)
    # A typo must not make a new column, but a column that the vault has is fine.
    if status not in (*STATUSES, CANCELLED):
        columns = status_columns(context.index)
        if all(column.status != status for column in columns):
            raise FormatError(f"“{text}” is not one of {', '.join(c.status for c in columns)}")
    return status


def _version(text: str, context: Context) -> str:
    if text != CURRENT:
        known = (release.version for release in context.releases)
        return next((version for version in known if fold(version) == fold(text)), text)
    if context.current_version is None:
        raise FormatError("no version is being planned, so @current means nothing")
    return context.current_version


def _feature(text: str, context: Context) -> str:
    """Its slug. A feature that has no note yet may be named too."""
    notes = feature_notes(context.index)
    fitting = (name for name, it in notes.items() if fold(text) in (fold(name), fold(it.title)))
    return text if text in notes else next(fitting, text)


def _person(text: str, context: Context) -> str:
    person = context.me if text == ME else context.person_named(text)
    if not person and text == ME:
        raise FormatError(
            "Reverie does not know who you are; set git's user.name, or `me` in Settings"
        )
    if not person:
        raise FormatError(f"“{text}” is not a name")
    assignee = Assignee(person)
    assignee.typed = text if slug(text) == person and text != ME else person
    return assignee


def _number(low: float, high: float) -> Callable[[str, Context], float]:
    def check(text: str, _context: Context) -> float:
        if not low <= (number := number_in(text)) <= high:
            raise FormatError(f"{text} is not between {low:g} and {high:g}")
        return number

    return check


_READERS: dict[str, Callable[[str, Context], Any]] = {
    "title": lambda text, _: " ".join(text.split()),
    "description": lambda text, _: text,
    "status": _status,
    "priority": lambda text, _: level_named(text),
    "urgency": lambda text, _: level_named(text),
    "tags": lambda text, _: text.lstrip("#"),
    "assignees": _person,
    "version": _version,
    "start": lambda text, context: resolve_day(text, context.today),
    "due": lambda text, context: resolve_day(text, context.today),
    "parent": lambda text, context: find_task(context.index, text).id,
    "feature": _feature,
    "reach": _number(1, 10),
    "impact": _number(1, 5),
    "confidence": _number(1, 100),
    "effort": _number(0.01, 52),
}
FIELD_NAMES = tuple(_READERS)


def _items(value: str | list[str] | None) -> list[str]:
    parts = value if isinstance(value, list) else [value or ""]
    items = [item for part in parts for item in split_commas(part)]
    return [] if len(items) == 1 and items[0].lower() in _EMPTY_WORDS else items


def _single(field: str, value: str | list[str] | None, context: Context) -> Any:
    if isinstance(value, list):
        raise FormatError("it takes one value, not a list")
    text = (value or "").strip()
    is_empty = not text if field in ("title", "description") else text.lower() in _EMPTY_WORDS
    return ("" if field == "description" else None) if is_empty else _READERS[field](text, context)


def _custom_field(name: str, context: Context) -> CustomField | None:
    wanted = fold(name.removeprefix(CUSTOM))
    fields = custom_fields(context.index)
    return next((it for it in fields if wanted in (fold(it.key), fold(it.name))), None)


def _custom(field: CustomField, value: str | list[str] | None, context: Context) -> Any:
    if isinstance(value, list):
        raise FormatError("it takes one value, not a list")
    text = (value or "").strip()
    if option := next((it for it in field.options if fold(it) == fold(text)), None):
        return option
    if text.lower() in _EMPTY_WORDS:
        if field.required:
            raise FormatError("it cannot be empty")
        return None
    if field.type == "select" and field.options:
        raise FormatError(f"“{text}” is not one of {', '.join(field.options)}")
    if field.type == "number":
        if not re.fullmatch(r"[+-]?(\d{1,15}(\.\d*)?|\.\d+)", text):
            raise FormatError(f"“{text}” is not a number such as 3 or 0.5")
        return float(text)
    return resolve_day(text, context.today) if field.type == "date" else text


def _combined(old: tuple[str, ...], operator: str, items: Iterable[str]) -> tuple[str, ...]:
    given = {fold(item): item for item in items if item}
    kept = [item for item in old if operator == "+" or (fold(item) in given) != (operator == "-")]
    present = set(map(fold, kept))
    return (*kept, *(item for key, item in given.items() if operator != "-" and key not in present))


def new_values(task: Task, source: Source, changes: Changes, context: Context) -> dict[str, Any]:
    """The fields of `task` that `changes` names, each with the value that it should now have."""
    values: dict[str, Any] = {}

    def change_list(field: str, operator: str, items: list[str]) -> None:
        read = (_READERS[field](item, context) for item in items)
        values[field] = _combined(values.get(field, getattr(task, field)), operator, read)

    for name, value in changes.items():
        operator = name[-1] if name.endswith(("+", "-")) else ""
        field = name.removesuffix(operator).lower()
        field = _OTHER_NAMES.get(field, field)
        custom = None if field in _READERS else _custom_field(field, context)
        if not (custom or field in _READERS) or (operator and field not in _LISTS):
            names = [*FIELD_NAMES, *(CUSTOM + it.key for it in custom_fields(context.index))]
            raise ReverieError(f"“{name}” is not a field. The fields are {', '.join(names)}.")
        try:
            if sum(map(len, value or "")) > _LONGEST_VALUE:
                raise FormatError(f"it is longer than {_LONGEST_VALUE:,} characters")
            if custom:
                values.setdefault("custom", {})[custom.key] = _custom(custom, value, context)
            elif field in _LISTS:
                items = _items(value)
                people = [item for item in items if item.lower().startswith(PERSON_TAG)]
                change_list(field, operator, [item for item in items if item not in people])
                if people:
                    change_list(
                        "assignees", operator or "+", [tag[len(PERSON_TAG) :] for tag in people]
                    )
            else:
                values[field] = _single(field, value, context)
                if not values[field] and field in source.required:
                    raise FormatError("it cannot be empty")
        except FormatError as error:
            raise ReverieError(f"Cannot set {field}: {error.cause}.") from error
    for field in values.keys() - source.fields:
        value = values.pop(field)
        is_empty = not any(value.values() if field == "custom" else [value])
        if value != getattr(task, field) and (getattr(task, field) or not is_empty):
            what = "custom fields" if field == "custom" else field
            raise ReverieError(
                f"Cannot set {what} on “{task.title}”: {source.label} tasks have no place for that."
            )
    _check_together(task, values, context)
    return values


def _check_together(task: Task, values: dict[str, Any], context: Context) -> None:
    start, due = values.get("start", task.start), values.get("due", task.due)
    if start and due and start > due and ("start" in values or "due" in values):
        raise ReverieError(f"The start ({start}) would be after the due date ({due}).")
    if "parent" in values:
        ancestor, seen = values["parent"], set()
        while ancestor and ancestor not in seen:
            seen.add(ancestor)
            ancestor = context.parents.get(ancestor)
        if task.id in seen:
            raise ReverieError("A task cannot be its own parent, or the child of its own sub-task.")
        context.parents[task.id] = values["parent"]
