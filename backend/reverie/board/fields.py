"""The fields that a view can filter and group by. Values are compared in their folded form."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats.custom_fields import CustomField
from reverie.formats.task import (
    CUSTOM,
    LEVELS,
    PERSON_TAG,
    Task,
    level_named,
    status_named,
)
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.tasks.context import CURRENT, ME, Context
from reverie.tasks.feature_notes import feature_notes
from reverie.tasks.sources import custom_fields, source_infos, status_columns

NONE = "none"
ALWAYS_SET = {"status": "todo", "priority": "medium", "urgency": "medium"}
_NO_VALUE = (NONE,)
_NUMBER = re.compile(r"-?\d+(\.\d*)?")


# A task's value or values, as its file spells them. Few differ, so work is done once for each.
Written = str | tuple[str, ...] | None


class Field(NamedTuple):
    label: str
    edits: str  # The task field that a drop or a quick-add sets. Empty if there is none.
    written: Callable[[Task], Written]
    none_label: str
    groups: bool = True
    usual: Callable[[Context], Iterable[str]] = lambda _: ()  # Listed first, even when unused.
    meaning: Callable[[str, Context], Iterable[str | None]] = lambda word, _: (word,)
    name: Callable[[str, Context], str] = lambda value, _: value
    words: tuple[tuple[str, str], ...] = ()  # What a filter may say besides values.
    kind: str = "text"  # Or another type of custom field.

    def wanted(self, words: Iterable[str], context: Context) -> list[str]:
        """The values that a filter's words stand for today, for this user."""
        return [value for word in words for value in self.meaning(word, context) if value]


def _listed(written: Written) -> tuple[str, ...]:
    return written if isinstance(written, tuple) else (written,) if written else ()


@lru_cache(maxsize=20_000)
def folded(written: Written) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fold(value) for value in _listed(written) if value)) or _NO_VALUE


def _level_meaning(word: str, _context: Context) -> Iterable[str]:
    try:
        return (level_named(word),)
    except FormatError:
        return (word,)


def _version_meaning(word: str, context: Context) -> Iterable[str | None]:
    if word == "@completed":
        return (release.version for release in context.releases if not release.is_planned)
    return (
        context.current_version if word == CURRENT else "backlog" if word == "@backlog" else word,
    )


def _level_field(name: str) -> Field:
    return Field(
        name.title(),
        name,
        attrgetter(name),
        f"No {name}",
        usual=lambda _: LEVELS,
        meaning=_level_meaning,
        name=lambda value, _: value.title(),
    )


def _task_title(task_id: str, context: Context) -> str:
    return context.titles.get(task_id, task_id)


def _status_label(status: str, context: Context) -> str:
    return dict(status_columns(context.index)).get(status, status)


def _feature_title(slug: str, context: Context) -> str:
    note = feature_notes(context.index).get(slug)
    return note.title if note else slug


@lru_cache(maxsize=20_000)
def _with_parents(folder: str) -> tuple[str, ...]:
    return (*_with_parents(folder.rpartition("/")[0]), folder) if folder else ()


def _path_meaning(word: str, _context: Context) -> Iterable[str]:
    return (word.replace("\\", "/").removeprefix("./").strip("/"),)


FIELDS = {
    "status": Field(
        "Status",
        "status",
        attrgetter("status"),
        "No status",
        usual=lambda context: (column.status for column in status_columns(context.index)),
        meaning=lambda word, _: (status_named(word),),
        name=_status_label,
    ),
    "priority": _level_field("priority"),
    "urgency": _level_field("urgency"),
    "assignee": Field(
        "Assignee",
        "assignees",
        attrgetter("assignees"),
        "Unassigned",
        usual=lambda context: context.people,
        meaning=lambda word, context: (context.me if word == ME else context.person_named(word),),
        name=lambda value, context: context.name_of(value),
        words=((ME, "Me"),),
    ),
    "version": Field(
        "Version",
        "version",
        attrgetter("version"),
        "No version",
        usual=lambda context: (release.version for release in context.releases),
        meaning=_version_meaning,
        words=((CURRENT, "Current"), ("@completed", "Any released")),
    ),
    "tags": Field(
        "Tag",
        "tags",
        attrgetter("tags"),
        "No tags",
        groups=False,
        meaning=lambda word, _: (word.lstrip("#"),),
    ),
    "feature": Field(
        "Feature",
        "feature",
        attrgetter("feature"),
        "No feature",
        usual=lambda context: feature_notes(context.index),
        name=_feature_title,
    ),
    "parent": Field(
        "Parent", "parent", attrgetter("parent"), "No parent", groups=False, name=_task_title
    ),
    "source": Field(
        "Source",
        "",
        attrgetter("source"),
        "No source",
        name=lambda value, _: source_infos()[value].label,
    ),
    "folder": Field(
        "Folder",
        "",
        lambda task: _with_parents(task.path.rpartition("/")[0]),
        "In no folder",
        groups=False,
        meaning=_path_meaning,
    ),
    "note": Field(
        "Note",
        "",
        lambda task: task.path if task.line else None,
        "A file of its own",
        meaning=_path_meaning,
        name=lambda value, _: value[:-3],
    ),
}
PLACE_FIELDS = ("source", "folder", "note")
# dreamcontext's views filter on people through their tags too.
TAGS_WITH_PEOPLE = FIELDS["tags"]._replace(
    written=lambda task: (*task.tags, *(PERSON_TAG + person for person in task.assignees))
)
DATE_FIELDS = ("due", "start", "created", "updated")


def _custom(declared: CustomField) -> Field:
    key = declared.key
    return Field(
        declared.name,
        CUSTOM + key,
        lambda task: (task.custom and task.custom.get(key)) or None,
        f"No {declared.name}",
        usual=lambda _: declared.options,
        kind=declared.type,
    )


def fields_of(index: Index) -> dict[str, Field]:
    """Ours, and those that this vault's team has declared."""
    return FIELDS | {CUSTOM + it.key: _custom(it) for it in custom_fields(index)}


def field_name(typed: str, index: Index) -> str:
    """The name that views use for a field as typed. A custom one may go by its key or its label."""
    word = fold(typed.strip())
    if word not in (*FIELDS, *DATE_FIELDS, NONE):
        for it in custom_fields(index):
            if word.removeprefix(CUSTOM) in (fold(it.key), fold(it.name)):
                return CUSTOM + it.key
    return typed.strip() if word.startswith(CUSTOM) else word


def _by_name(value: str) -> tuple[float, str, str]:
    return float(value) if _NUMBER.fullmatch(value) else float("inf"), fold(value), value


def values_in_order(field: Field, tasks: Iterable[Task], context: Context) -> dict[str, str]:
    """Each folded value with a spelling of it: the usual ones, then the rest by name, then none."""
    used = {value for it in set(map(field.written, tasks)) for value in _listed(it) if value}
    ordered: dict[str, str] = {}
    for value in (*field.usual(context), *sorted(used, key=_by_name)):
        ordered.setdefault(fold(value), value)
    ordered.pop(NONE, None)
    return ordered | {NONE: NONE}


def label_of(field: Field, value: str, context: Context) -> str:
    return field.none_label if value == NONE else field.name(value, context)
