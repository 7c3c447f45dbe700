"""Listing and changing tasks."""

from reverie.board.query import select
from reverie.board.views import find_view, list_views
from reverie.index.catalog import Catalog, from_catalog
from reverie.index.index import Index
from reverie.snapshot.work import task_line
from reverie.tasks import edit
from reverie.tasks.changes import Changes
from reverie.tasks.context import Context

Fields = dict[str, str | int | float | list[str] | None]

_PAGE = 100


def list_tasks(index: Index, view: str = "", offset: int = 0) -> str:
    """The tasks that a saved view shows. Without a view: the open tasks, and the views' names."""
    context, views, start = Context(index), list_views(index), max(offset, 0)
    if view:
        tasks = select(find_view(views, view).settings, context)
        count = len(tasks)
    else:
        count = from_catalog(index, Catalog.task_counts)[1].total()
        most = min(start + _PAGE, count)
        tasks = from_catalog(index, lambda it: it.open_tasks(context.today, context.me, most))
    lines = [task_line(task, context) for task in tasks[start : start + _PAGE]] or ["No tasks."]
    if (more := count - start - _PAGE) > 0:
        lines.append(f"{more} more. Go on with offset={start + _PAGE}.")
    if not view:
        lines.append(f"Saved views: {', '.join(it.name for it in views)}")
    return "\n".join(lines)


def _changes(fields: Fields) -> Changes:
    return {name: str(it) if isinstance(it, int | float) else it for name, it in fields.items()}


def create_task(index: Index, title: str, fields: Fields | None = None) -> str:
    """Add a task, by default to the version being planned. It takes update_task's fields."""
    return f"Created {edit.create_planned_task(index, title, _changes(fields or {})).result}"


def update_task(index: Index, task: str, fields: Fields) -> str:
    """Change a task, named by its path, id or exact title. Fields: title, description, status
    (todo, in_progress, in_review, completed), priority and urgency (critical, high, medium, low),
    tags, assignees, version, start, due (YYYY-MM-DD, today, +3d), parent, feature, reach, impact,
    confidence, effort, custom.KEY. null clears a field;
    the keys "tags+" and "tags-" add and remove."""
    saved = edit.set_fields(index, task, _changes(fields))
    return f"Updated {saved.result}" if saved.changes else f"{saved.result} already says that."


def log_task(index: Index, task: str, text: str) -> str:
    """Add a dated entry to a task's log: what was done, decided or is left."""
    return f"Logged in {edit.add_log(index, task, text).result}"


READING = (list_tasks,)
WRITING = (create_task, update_task, log_task)
