"""Arranging a view's tasks in columns and lanes."""

from collections import defaultdict
from dataclasses import dataclass

from reverie.board.fields import (
    ALWAYS_SET,
    FIELDS,
    NONE,
    PLACE_FIELDS,
    Field,
    fields_of,
    folded,
    label_of,
    values_in_order,
)
from reverie.board.layouts import LAYOUTS
from reverie.board.query import admits, filtered_on, selection
from reverie.formats.board_file import Settings
from reverie.formats.task import STATUSES, Task
from reverie.formats.text import fold
from reverie.tasks.context import Context


@dataclass
class Group:
    value: str
    label: str
    count: int
    also: tuple[str, ...] = ()  # Other values that it holds. A drop sets `value`.


@dataclass
class Grid:
    """`cells[lane][column]` holds task keys. Without swimlanes there is one row and no lane.

    A layout that does not group has one cell, and an empty `column_field`.
    """

    layout: str
    column_field: str
    lane_field: str | None
    columns: list[Group]
    lanes: list[Group]
    cells: list[list[list[str]]]


_LOWER_LEVELS = ("medium", NONE)


def _grouping(settings: Settings, fields: dict[str, Field]) -> tuple[str, str | None]:
    columns, lanes = str(settings["groupBy"]), str(settings["subGroupBy"])
    columns = columns if columns in fields else "status"
    return columns, lanes if lanes in fields and lanes != columns else None


def _split(field: Field, tasks: list[Task]) -> dict[str, list[Task]]:
    groups = defaultdict(list)
    for task, values in zip(tasks, map(folded, map(field.written, tasks)), strict=True):
        for value in values:
            groups[value].append(task)
    return groups


def _statuses(labels: dict[str, str], settings: Settings, context: Context) -> dict[str, str]:
    """Only those in use where the view looks. For one Kanban board they are its lanes."""
    index = context.index
    tasks = filtered_on(PLACE_FIELDS, settings, context)
    path = tasks[0].path if tasks else ""
    lanes = dict((all(it.path == path for it in tasks) and index.part("setting", path)) or ())
    if not lanes and len(tasks) == len(index.tasks):
        return labels
    kept = {task.status for task in tasks}.union(() if lanes else STATUSES) - lanes.keys()
    return lanes | {status: label for status, label in labels.items() if status in kept}


def _offered(name: str, field: Field, settings: Settings, context: Context) -> dict[str, str]:
    """Each value that can have a group, with its label."""

    def every() -> dict[str, str]:
        values = values_in_order(field, context.index.tasks, context).values()
        return {value: label_of(field, value, context) for value in values}

    labels = context.index.derived(("groups", name), every)
    return _statuses(labels, settings, context) if name == "status" else labels


def _groups(
    name: str, tasks: list[Task], settings: Settings, context: Context
) -> list[tuple[Group, list[Task]]]:
    """An empty group is listed too, so that cards can be dropped there, unless a filter bars it."""
    field = fields_of(context.index)[name]
    members = _split(field, tasks)
    passes = admits(field, selection(settings, name), context)
    groups = []
    for value, label in _offered(name, field, settings, context).items():
        key = fold(value)
        takes_drops = field.edits and passes((key,)) and not (key == NONE and name in ALWAYS_SET)
        if members[key] or takes_drops:
            groups.append((Group(value, label, len(members[key])), members[key]))
    return groups


def _halves(name: str, label: str, tasks: list[Task]) -> list[tuple[Group, list[Task]]]:
    written = FIELDS[name].written
    high = [task for task in tasks if written(task) in ("high", "critical")]
    low = [task for task in tasks if written(task) not in ("high", "critical")]
    return [
        (Group("high", label, len(high), ("critical",)), high),
        (Group("low", f"Not {label.lower()}", len(low), _LOWER_LEVELS), low),
    ]


def _matrix(layout: str, tasks: list[Task]) -> Grid:
    columns, lanes = _halves("urgency", "Urgent", tasks), _halves("priority", "Important", tasks)
    return Grid(
        layout,
        "urgency",
        "priority",
        [group for group, _ in columns],
        [group for group, _ in lanes],
        [[_keys(cell) for _, cell in _halves("urgency", "", members)] for _, members in lanes],
    )


def _keys(tasks: list[Task]) -> list[str]:
    return [task.key for task in tasks]


def arrange(tasks: list[Task], settings: Settings, context: Context) -> Grid:
    layout = str(settings["layout"])
    if LAYOUTS.get(layout) == "matrix":
        return _matrix(layout, tasks)
    if LAYOUTS.get(layout) == "flat":
        return Grid(layout, "", None, [Group("", "Tasks", len(tasks))], [], [[_keys(tasks)]])
    fields = fields_of(context.index)
    column_field, lane_field = _grouping(settings, fields)
    columns = _groups(column_field, tasks, settings, context)
    lanes = _groups(lane_field, tasks, settings, context) if lane_field else []
    rows = [[members for _, members in columns]] if lane_field is None else []
    for _, members in lanes:
        split = _split(fields[column_field], members)
        rows.append([split[fold(column.value)] for column, _ in columns])
    return Grid(
        layout,
        column_field,
        lane_field,
        [group for group, _ in columns],
        [group for group, _ in lanes],
        [list(map(_keys, row)) for row in rows],
    )
