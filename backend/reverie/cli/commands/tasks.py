"""`reverie tasks`."""

from collections.abc import Iterable

import click

from reverie.cli.shared import (
    chosen_index,
    json_option,
    pairs,
    print_json,
    print_table,
    say,
    warn_of,
)
from reverie.formats.task import COMPLETED, CUSTOM, Task

_FIELDS_HELP = """\b
Fields: title, description, status, priority, urgency, tags, assignees,
version, start, due, parent, feature, reach, impact, confidence, effort,
and custom.KEY for a field that overrides/task.md declares.
An empty value clears a field. tags+=a and tags-=b add and remove, as do
assignees+= and assignees-=. Values may say @me, @current, today, +3d or +2w."""


def _listed(task: Task) -> dict[str, object]:
    return {
        "id": task.id,
        "title": task.title,
        "status": task.status,
        "priority": task.priority,
        "urgency": task.urgency,
        "tags": task.tags,
        "assignees": task.assignees,
        "version": task.version,
        "start": task.start,
        "due": task.due,
        "path": task.path,
        "source": task.source,
        **({"line": task.line} if task.line else {}),
    }


def _changes(fields: Iterable[str]) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in pairs(fields):
        values.setdefault(name, []).append(value)
    return {name: given if len(given) > 1 else given[0] for name, given in values.items()}


@click.group("tasks")
def command() -> None:
    """List, create and change tasks.

    TASK is an id, a file name or an exact title; for a checkbox or card, also PATH:LINE.
    """


@command.command("list")
@click.option("--all", "with_completed", is_flag=True, help="Include completed tasks.")
@click.option("--view", metavar="NAME", help="List exactly what this saved view shows.")
@json_option
def list_tasks(with_completed: bool, view: str | None, as_json: bool) -> None:
    """List the open tasks."""
    index = chosen_index()
    warn_of(index.problems)
    if view is None:
        tasks = [task for task in index.tasks if with_completed or task.status != COMPLETED]
    else:
        from reverie.board.query import select
        from reverie.board.views import find_view, list_views
        from reverie.tasks.context import Context

        tasks = select(find_view(list_views(index), view).settings, Context(index))
    if as_json:
        print_json(list(map(_listed, tasks)))
    elif tasks:
        print_table([(t.id, t.status, t.priority or "", t.due or "", t.title) for t in tasks])
    elif index.tasks:
        say(
            f"No tasks are {'in that view' if view else 'open'}. See: reverie tasks list --all",
            err=True,
        )
    else:
        say("No tasks to list. Add one with: reverie tasks create TITLE", err=True)


@command.command(epilog=_FIELDS_HELP)
@click.argument("title")
@click.argument("fields", nargs=-1, metavar="[FIELD=VALUE]...")
@json_option
def create(title: str, fields: tuple[str, ...], as_json: bool) -> None:
    """Create a task, by default in the version being planned."""
    from reverie.tasks.edit import create_planned_task
    from reverie.tasks.find import find_task

    index = chosen_index()
    task = find_task(index, create_planned_task(index, title, _changes(fields)).result)
    if as_json:
        print_json(_listed(task))
    else:
        say(f"Created {task.id} in {task.path}")


@command.command("set", epilog=_FIELDS_HELP)
@click.argument("task")
@click.argument("fields", nargs=-1, required=True, metavar="FIELD=VALUE...")
def set_fields(task: str, fields: tuple[str, ...]) -> None:
    """Change a task's fields."""
    from reverie.tasks import edit

    saved = edit.set_fields(chosen_index(), task, _changes(fields))
    say(f"Updated {saved.result}" if saved.changes else f"{saved.result} already says that.")


@command.command()
@click.argument("task")
@click.argument("text")
def log(task: str, text: str) -> None:
    """Add an entry to a task's log."""
    from reverie.tasks.edit import add_log

    say(f"Logged in {add_log(chosen_index(), task, text).result}")


@command.command()
@click.argument("task")
@json_option
def show(task: str, as_json: bool) -> None:
    """Print a task's fields and body."""
    from reverie.tasks.body import read_body
    from reverie.tasks.find import find_task

    index = chosen_index()
    found = find_task(index, task)
    warn_of(index.parsed(found.path).problems)
    fields, body = _listed(found) | found._asdict(), read_body(index, found).text
    del fields["key"], fields["order"]
    if as_json:
        print_json(fields | {"body": body})
        return
    del fields["custom"], fields["logged"]
    fields |= {CUSTOM + key: value for key, value in (found.custom or {}).items()}
    shown = {
        n: ", ".join(v) if isinstance(v, tuple) else f"{v:g}" if isinstance(v, float) else str(v)
        for n, v in fields.items()
        if v
    }
    print_table(list(shown.items()))
    say(f"\n{body.strip()}")


@command.command()
@click.argument("task")
def delete(task: str) -> None:
    """Move a task to the trash."""
    from reverie.tasks.edit import delete_task

    say(f"Moved to {delete_task(chosen_index(), task).result}")
