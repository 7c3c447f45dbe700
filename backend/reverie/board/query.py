"""Which tasks a view shows, and in what order. Every door asks here."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import Any
from weakref import WeakKeyDictionary

from reverie.board.fields import DATE_FIELDS, TAGS_WITH_PEOPLE, Field, fields_of, folded
from reverie.errors import FormatError, ReverieError
from reverie.formats.board_file import FILTER, Selection, Settings
from reverie.formats.dates import add_days, resolve_range
from reverie.formats.task import CUSTOM, LEVELS, PERSON_TAG, Task, manual_key
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.tasks.context import Context

Test = Callable[[Task], object]

DUE_FILTERS = ("all", "overdue", "today", "risk", "has", "none")
_RISK_DAYS = 7
_MOST_PLACED_SINGLY = 50
_last_order: WeakKeyDictionary[Index, list[Task]] = WeakKeyDictionary()
_RANKS: dict[str | None, float] = {None: 1.5, **{level: 4 - n for n, level in enumerate(LEVELS)}}
SORTS: dict[str, Callable[[Task], Any] | None] = {
    "manual": None,
    "priority": lambda task: _RANKS[task.priority],
    "urgency": lambda task: _RANKS[task.urgency],
    "due": lambda task: task.due or "9999",
    "rice": lambda task: task.rice or 0,
    "updated": lambda task: task.updated or "",
    "created": lambda task: task.created or "",
    "name": lambda task: fold(task.title),
}


def selection(settings: Settings, name: str) -> Selection:
    value = settings.get(FILTER + name)
    return value if isinstance(value, Selection) else Selection()


def admits(field: Field, chosen: Selection, context: Context) -> Callable[[tuple[str, ...]], bool]:
    """A test of a task's folded values against one field's filter."""
    included, excluded = (set(map(fold, field.wanted(words, context))) for words in chosen)
    if not chosen.inc:
        return excluded.isdisjoint
    return lambda values: not included.isdisjoint(values) and excluded.isdisjoint(values)


def _selected(tasks: list[Task], name: str, chosen: Selection, context: Context) -> list[Task]:
    field = fields_of(context.index)[name]
    if name == "tags" and any(word.startswith(PERSON_TAG) for word in chosen.inc + chosen.exc):
        field = TAGS_WITH_PEOPLE
    passes, written = admits(field, chosen, context), list(map(field.written, tasks))
    passing = {it for it in set(written) if passes(folded(it))}
    return list(compress(tasks, map(passing.__contains__, written)))


def _due_test(word: object, today: str) -> Test | None:
    if word in ("has", "none"):
        return lambda task: (task.due is not None) == (word == "has")
    spans = {
        "overdue": ("", add_days(today, -1)),
        "today": (today, today),
        "risk": ("", add_days(today, _RISK_DAYS)),
    }
    if word not in spans:
        return None
    first, last = spans[str(word)]
    return lambda task: task.due and first <= task.due <= last and task.is_open


def date_span(settings: Settings, name: str, today: str) -> tuple[str, str] | None:
    text = settings.get(f"{FILTER}{name}Range")
    try:
        return resolve_range(text, today) if text and isinstance(text, str) else None
    except FormatError as error:
        raise ReverieError(f"The filter on {name} cannot be read: {error.cause}.") from error


def _range_test(name: str, first: str, last: str) -> Test:
    return lambda task: (day := getattr(task, name)) and first <= day <= last


def _tests(settings: Settings, context: Context) -> Iterator[Test]:
    if search := fold(str(settings["search"]).strip()):
        yield lambda task: search in task.searchable
    if settings["layout"] == "eisenhower":
        yield lambda task: task.is_open
    if due_test := _due_test(settings["filters.due"], context.today):
        yield due_test
    for name in DATE_FIELDS:
        if span := date_span(settings, name, context.today):
            yield _range_test(name, *span)
    if isinstance(least := settings["filters.minRice"], int | float) and least > 0:
        yield lambda task: task.rice is not None and task.rice >= least


def _in_manual_order(index: Index) -> list[Task]:
    """After an edit, placing the few new tasks is several times faster than sorting all again."""
    before, fresh = (
        _last_order.get(index, []),
        dict(zip(map(id, index.tasks), index.tasks, strict=True)),
    )
    tasks = [task for task in before if fresh.pop(id(task), None)]
    if len(fresh) > _MOST_PLACED_SINGLY:
        tasks = sorted(index.tasks, key=manual_key)
    else:
        for task in fresh.values():
            insort(tasks, task, key=manual_key)
    _last_order[index] = tasks
    return tasks


def filtered_on(names: Iterable[str], settings: Settings, context: Context) -> list[Task]:
    """The tasks that pass the view's filters on these fields, in manual order."""
    index = context.index
    tasks = index.derived("tasks in manual order", lambda: _in_manual_order(index))
    for name in names:
        if any(chosen := selection(settings, name)):
            tasks = _selected(tasks, name, chosen, context)
    return tasks


def matching(settings: Settings, context: Context) -> list[Task]:
    fields = fields_of(context.index)
    for name in settings:
        field = name.removeprefix(FILTER)
        if field.startswith(CUSTOM) and field not in fields and any(selection(settings, field)):
            raise ReverieError(
                f"This view filters on {field}, which overrides/task.md does not declare."
            )
    tasks = filtered_on(fields, settings, context)
    for test in _tests(settings, context):
        tasks = list(filter(test, tasks))
    return tasks


def select(settings: Settings, context: Context) -> list[Task]:
    tasks = matching(settings, context)
    key = SORTS.get(str(settings["sortBy"]))
    return sorted(tasks, key=key, reverse=settings["sortDir"] != "asc") if key else tasks
