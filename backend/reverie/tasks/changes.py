"""Turning the changes that a door was given into checked values for a task's fields."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from reverie.errors import FormatError, ReverieError
from reverie.formats.dates import resolve_day
from reverie.formats.task import PERSON_TAG, STATUSES, Task, level_named, number_in, status_named
from reverie.formats.text import fold, split_commas
from reverie.tasks.context import CURRENT, ME, Context
from reverie.tasks.find import find_task

# A field and its new value. "tags+" and "tags-" add to and take from the list as it is on disk.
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
_REQUIRED = ("title", "status", "priority", "urgency")
_EMPTY_WORDS = ("", "none", "null")
_LONGEST_VALUE = 10_000


def _status(text: str, context: Context) -> str:
    status = status_named(text)
    # A typo must not make a new column, but a column that the vault has is fine.
    if status not in STATUSES and all(task.status != status for task in context.index.tasks):
        raise FormatError(f"“{text}” is not one of {', '.join(STATUSES)}")
    return status


def _version(text: str, context: Context) -> str:
    if text != CURRENT:
        known = (release.version for release in context.releases)
        return next((version for version in known if fold(version) == fold(text)), text)
    if context.current_version is None:
        raise FormatError("no version is being planned, so @current means nothing")
    return context.current_version


def _person(text: str, context: Context) -> str:
    person = context.me if text == ME else context.person_named(text)
    if not person and text == ME:
        raise FormatError(
            "Reverie does not know who you are; set git's user.name, or `me` in Settings"
        )
    if not person:
        raise FormatError(f"“{text}” is not a name")
    return person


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
    "feature": lambda text, _: text,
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
    if is_empty and field in _REQUIRED:
        raise FormatError("it cannot be empty")
    return ("" if field == "description" else None) if is_empty else _READERS[field](text, context)


def _combined(old: tuple[str, ...], operator: str, items: Iterable[str]) -> tuple[str, ...]:
    given = {fold(item): item for item in items if item}
    kept = [item for item in old if operator == "+" or (fold(item) in given) != (operator == "-")]
    present = set(map(fold, kept))
    return (*kept, *(item for key, item in given.items() if operator != "-" and key not in present))


def new_values(task: Task, changes: Changes, context: Context) -> dict[str, Any]:
    """The fields of `task` that `changes` names, each with the value that it should now have."""
    values: dict[str, Any] = {}

    def change_list(field: str, operator: str, items: list[str]) -> None:
        read = (_READERS[field](item, context) for item in items)
        values[field] = _combined(values.get(field, getattr(task, field)), operator, read)

    for name, value in changes.items():
        operator = name[-1] if name.endswith(("+", "-")) else ""
        field = name.removesuffix(operator).lower()
        field = _OTHER_NAMES.get(field, field)
        if field not in _READERS or (operator and field not in _LISTS):
            raise ReverieError(f"“{name}” is not a field. The fields are {', '.join(FIELD_NAMES)}.")
        try:
            if sum(map(len, value or "")) > _LONGEST_VALUE:
                raise FormatError(f"it is longer than {_LONGEST_VALUE:,} characters")
            if field in _LISTS:
                items = _items(value)
                people = [item for item in items if item.lower().startswith(PERSON_TAG)]
                change_list(field, operator, [item for item in items if item not in people])
                if people:
                    change_list(
                        "assignees", operator or "+", [tag[len(PERSON_TAG) :] for tag in people]
                    )
            else:
                values[field] = _single(field, value, context)
        except FormatError as error:
            raise ReverieError(f"Cannot set {field}: {error.cause}.") from error
    _check_together(task, values, context)
    return values


def _check_together(task: Task, values: dict[str, Any], context: Context) -> None:
    start, due = values.get("start", task.start), values.get("due", task.due)
    if start and due and start > due and ("start" in values or "due" in values):
        raise ReverieError(f"The start ({start}) would be after the due date ({due}).")
    if ancestor := values.get("parent"):
        parents = {other.id: other.parent for other in context.index.tasks}
        while ancestor and ancestor != task.id:
            ancestor = parents.pop(ancestor, None)
        if ancestor:
            raise ReverieError("A task cannot be its own parent, or the child of its own sub-task.")
