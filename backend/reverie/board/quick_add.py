"""Adding a task from the board, so that it appears where it was added."""

from reverie.board.fields import ALWAYS_SET, NONE, fields_of
from reverie.board.query import admits, date_span, selection
from reverie.board.views import find_view, list_views
from reverie.formats.board_file import Settings
from reverie.formats.dates import add_days
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import Saved
from reverie.tasks.context import Context
from reverie.tasks.edit import create_task
from reverie.tasks.find import find_task


def _inherited(settings: Settings, cell: dict[str, str], context: Context) -> dict[str, str]:
    """The changes that put a new task in this cell and through the view's filters."""
    values = {}
    for name, field in fields_of(context.index).items():
        chosen = selection(settings, name)
        candidates = field.wanted(chosen.inc, context)
        if name in ALWAYS_SET and any(chosen):
            candidates = [ALWAYS_SET[name], *candidates, *field.usual(context)]
        elif name == "version" and not chosen.inc and context.current_version:
            candidates = [context.current_version]
        passes = admits(field, chosen, context)
        value = cell.get(name) or next((v for v in candidates if passes((fold(v),))), NONE)
        if value != NONE and field.edits:
            values[field.edits] = value
    today = context.today
    due = {"today": today, "risk": today, "has": today, "overdue": add_days(today, -1)}
    if day := due.get(str(settings["filters.due"])):
        values["due"] = day
    for name in ("start", "due"):
        if span := date_span(settings, name, today):
            values[name] = min(max(values.get(name, today), span[0]), span[1])
    if day := cell.get("due"):  # A calendar's day, or its list of undated tasks.
        values["due"] = day
    return values


def quick_add(
    index: Index, title: str, view_id: str, draft: Settings, cell: dict[str, str]
) -> Saved[str]:
    """`cell` gives the value of the column's field, and of the lane's."""
    settings = find_view(list_views(index), view_id).settings | draft
    return create_task(index, title, _inherited(settings, cell, Context(index)))


def add_sub_task(index: Index, title: str, parent_name: str) -> Saved[str]:
    parent = find_task(index, parent_name)
    inherited = {"parent": parent.key, "version": parent.version, "feature": parent.feature}
    return create_task(index, title, {name: value for name, value in inherited.items() if value})
