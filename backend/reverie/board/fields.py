"""The fields that a view can filter and group by. Values are compared in their folded form."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats.task import LEVELS, PERSON_TAG, STATUSES, Task, level_named, status_named
from reverie.formats.text import fold
from reverie.tasks.context import CURRENT, ME, Context

NONE = "none"
ALWAYS_SET = {"status": "todo", "priority": "medium", "urgency": "medium"}
_NO_VALUE = (NONE,)
_STATUS_LABELS = {"todo": "To do", "in_progress": "In progress", "in_review": "In review"}


class Field(NamedTuple):
    label: str
    edits: str  # The task field that a drop or a quick-add sets.
    written: Callable[[Task], Sequence[str | None]]  # Its values as the file spells them.
    none_label: str
    groups: bool = True
    usual: Callable[[Context], Iterable[str]] = lambda _: ()  # Listed first, even when unused.
    meaning: Callable[[str, Context], Iterable[str | None]] = lambda word, _: (word,)
    name: Callable[[str, Context], str] = lambda value, _: value
    words: tuple[tuple[str, str], ...] = ()  # What a filter may say besides values.

    def keys(self, task: Task) -> tuple[str, ...]:
        return _folded(tuple(self.written(task)))

    def wanted(self, words: Iterable[str], context: Context) -> list[str]:
        """The values that a filter's words stand for today, for this user."""
        return [value for word in words for value in self.meaning(word, context) if value]


@lru_cache(maxsize=20_000)
def _folded(values: tuple[str | None, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fold(value) for value in values if value)) or _NO_VALUE


def _level_meaning(word: str, _context: Context) -> Iterable[str]:
    try:
        return (level_named(word),)
    except FormatError:
        return (word,)


def _version_meaning(word: str, context: Context) -> Iterable[str | None]:
    if word == "@completed":
        return (release.version for release in context.releases if release.status != "planning")
    return (
        context.current_version if word == CURRENT else "backlog" if word == "@backlog" else word,
    )


def _level_field(name: str, written: Callable[[Task], Sequence[str | None]]) -> Field:
    return Field(
        name.title(),
        name,
        written,
        f"No {name}",
        usual=lambda _: LEVELS,
        meaning=_level_meaning,
        name=lambda value, _: value.title(),
    )


def _task_title(task_id: str, context: Context) -> str:
    return context.titles.get(task_id, task_id)


FIELDS = {
    "status": Field(
        "Status",
        "status",
        lambda task: (task.status,),
        "No status",
        usual=lambda _: STATUSES,
        meaning=lambda word, _: (status_named(word),),
        name=lambda value, _: _STATUS_LABELS.get(value) or value.replace("_", " ").capitalize(),
    ),
    "priority": _level_field("priority", lambda task: (task.priority,)),
    "urgency": _level_field("urgency", lambda task: (task.urgency,)),
    "assignee": Field(
        "Assignee",
        "assignees",
        lambda task: task.assignees,
        "Unassigned",
        usual=lambda context: context.people,
        meaning=lambda word, context: (context.me if word == ME else context.person_named(word),),
        name=lambda value, context: context.name_of(value),
        words=((ME, "Me"),),
    ),
    "version": Field(
        "Version",
        "version",
        lambda task: (task.version,),
        "No version",
        usual=lambda context: (release.version for release in context.releases),
        meaning=_version_meaning,
        words=((CURRENT, "Current"), ("@completed", "Any released")),
    ),
    "tags": Field(
        "Tag",
        "tags",
        lambda task: task.tags,
        "No tags",
        groups=False,
        meaning=lambda word, _: (word.lstrip("#"),),
    ),
    "feature": Field(
        "Feature", "feature", lambda task: (task.feature,), "No feature", groups=False
    ),
    "parent": Field(
        "Parent", "parent", lambda task: (task.parent,), "No parent", groups=False, name=_task_title
    ),
}
# dreamcontext's views filter on people through their tags too.
TAGS_WITH_PEOPLE = FIELDS["tags"]._replace(
    written=lambda task: (*task.tags, *(PERSON_TAG + person for person in task.assignees))
)
DATE_FIELDS = ("due", "start", "created", "updated")


def values_in_order(field: Field, tasks: Iterable[Task], context: Context) -> dict[str, str]:
    """Each folded value with a spelling of it: the usual ones, then the rest by name, then none."""
    used = {value for values in set(map(field.written, tasks)) for value in values if value}
    ordered: dict[str, str] = {}
    for value in (*field.usual(context), *sorted(used, key=lambda value: (fold(value), value))):
        ordered.setdefault(fold(value), value)
    ordered.pop(NONE, None)
    return ordered | {NONE: NONE}


def label_of(field: Field, value: str, context: Context) -> str:
    return field.none_label if value == NONE else field.name(value, context)
