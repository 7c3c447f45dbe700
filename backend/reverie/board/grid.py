"""Arranging a view's tasks in columns and lanes."""

from collections import defaultdict
from dataclasses import dataclass

from reverie.board.fields import ALWAYS_SET, FIELDS, NONE, Field, label_of, values_in_order
from reverie.board.query import admits, selection
from reverie.formats.settings import Settings
from reverie.formats.task import Task
from reverie.formats.text import fold
from reverie.tasks.context import Context


@dataclass
class Group:
    value: str
    label: str
    count: int


@dataclass
class Grid:
    """`cells[lane][column]` holds task keys. Without swimlanes there is one row and no lane."""

    column_field: str
    lane_field: str | None
    columns: list[Group]
    lanes: list[Group]
    cells: list[list[list[str]]]


def _grouping(settings: Settings) -> tuple[str, str | None]:
    columns, lanes = str(settings["groupBy"]), str(settings["subGroupBy"])
    columns = columns if columns in FIELDS else "status"
    return columns, lanes if lanes in FIELDS and lanes != columns else None


def _split(field: Field, tasks: list[Task]) -> dict[str, list[Task]]:
    groups = defaultdict(list)
    keys = field.keys
    for task in tasks:
        for value in keys(task):
            groups[value].append(task)
    return groups


def _groups(
    name: str, tasks: list[Task], settings: Settings, context: Context
) -> list[tuple[Group, list[Task]]]:
    """An empty group is listed too, so that cards can be dropped there, unless a filter bars it."""
    field = FIELDS[name]
    members = _split(field, tasks)
    passes = admits(field, selection(settings, name), context)
    return [
        (Group(value, label_of(field, value, context), len(members[key])), members[key])
        for key, value in values_in_order(field, context.index.tasks, context).items()
        if members[key] or (passes((key,)) and not (key == NONE and name in ALWAYS_SET))
    ]


def arrange(tasks: list[Task], settings: Settings, context: Context) -> Grid:
    column_field, lane_field = _grouping(settings)
    columns = _groups(column_field, tasks, settings, context)
    lanes = _groups(lane_field, tasks, settings, context) if lane_field else []
    rows = [[members for _, members in columns]] if lane_field is None else []
    for _, members in lanes:
        split = _split(FIELDS[column_field], members)
        rows.append([split[fold(column.value)] for column, _ in columns])
    return Grid(
        column_field,
        lane_field,
        [group for group, _ in columns],
        [group for group, _ in lanes],
        [[[task.key for task in cell] for cell in row] for row in rows],
    )
