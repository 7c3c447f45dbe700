"""`reverie releases`."""

import click

from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say
from reverie.memory.changelog import entries_of, require_readable
from reverie.memory.releases import Plan, entries_in, features_in, find_plan, list_plans
from reverie.tasks.context import CURRENT, Context
from reverie.vault import location

_version = click.argument("version", default=CURRENT)


def _listed(plan: Plan) -> dict[str, object]:
    release = plan.release
    return {
        "id": release.id or None,
        "version": release.version,
        "status": release.status,
        "active": plan.is_active,
        "date": release.date or None,
        "summary": release.summary,
        "breaking": release.breaking,
        "done": len(plan.completed),
        "total": len(plan.tasks),
    }


def _row(plan: Plan) -> tuple[str, ...]:
    release = plan.release
    progress = f"{len(plan.completed)}/{len(plan.tasks)}" if plan.tasks else ""
    status = "active" if plan.is_active else release.status
    return release.version, status, release.date, progress, " ".join(release.summary.split())


@click.group("releases")
def command() -> None:
    """Plan versions, and ship them.

    Where VERSION may be left out, it is the active one: the default for new tasks.
    """


@command.command("list")
@json_option
def list_releases(as_json: bool) -> None:
    """List the versions, with how many of their tasks are done."""
    plans = list_plans(Context(chosen_index()))
    if as_json:
        print_json(list(map(_listed, plans)))
    elif plans:
        print_table(list(map(_row, plans)))
    else:
        say("No versions yet. Plan one with: reverie releases add VERSION", err=True)


@command.command()
@_version
@json_option
def show(version: str, as_json: bool) -> None:
    """Print a version's progress, and what still blocks it."""
    index = chosen_index()
    require_readable(index, location.CHANGELOG)
    plans = list_plans(Context(index))
    plan = find_plan(plans, version)
    entries, features = entries_in(plan, plans, entries_of(index)), features_in(index, plan)
    if as_json:
        keys = ("id", "title", "status", "priority", "due", "path")
        tasks = {
            name: [{key: getattr(task, key) for key in keys} for task in group]
            for name, group in (("blockers", plan.blockers), ("completed", plan.completed))
        }
        rest = {"features": [it.slug for it in features], "changelog": list(map(vars, entries))}
        print_json(_listed(plan) | tasks | rest)
        return
    print_table([_row(plan)])
    tables: dict[str, list[tuple[str, ...]]] = {
        "Still open": [(t.id, t.status, t.priority or "", t.title) for t in plan.blockers],
        "Features": [(f"{it.done}/{len(it.tasks)}", it.title) for it in features],
        "Changelog": [(it.date, it.type, it.headline) for it in entries],
    }
    for heading, rows in tables.items():
        if rows:
            say(f"\n{heading}:")
            print_table(rows)
    if not plan.is_shipped and not plan.blockers:
        say("\nNothing blocks this release.")


@command.command()
@_version
def notes(version: str) -> None:
    """Print release notes, in Markdown."""
    from reverie.memory.release_notes import release_notes

    context = Context(chosen_index())
    require_readable(context.index, location.CHANGELOG)
    plans = list_plans(context)
    plan = find_plan(plans, version)
    say(release_notes(context, plan, entries_in(plan, plans, entries_of(context.index))).rstrip())


@command.command()
@click.argument("version")
@click.option("--summary", default="", help="What it is for, in a line.")
def add(version: str, summary: str) -> None:
    """Plan a version. It becomes the active one if none is."""
    from reverie.memory.release_edit import add_version

    index = chosen_index()
    name = add_version(index, version, summary).result
    say(f"Planned {name}{', now the active version' * (Context(index).current_version == name)}.")


@command.command()
@click.argument("version")
def use(version: str) -> None:
    """Make a planned version the active one. “none” clears that."""
    from reverie.memory.release_edit import activate

    name = activate(chosen_index(), None if version.lower() == "none" else version).result
    say(f"{name or 'No version'} is active.")


@command.command("set")
@click.argument("version")
@click.option("--name", help="A new name, also written to its tasks, features and views.")
@click.option("--summary")
@click.option("--date", help="The day that it shipped.")
@click.option("--breaking/--not-breaking", default=None)
def set_fields(
    version: str, name: str | None, summary: str | None, date: str | None, breaking: bool | None
) -> None:
    """Rename a version, or change what it says."""
    from reverie.memory.release_edit import change_version

    if (name, summary, date, breaking) == (None,) * 4:
        raise click.UsageError("Give --name, --summary, --date or --breaking.")
    saved = change_version(
        chosen_index(), version, name=name, summary=summary, date=date, breaking=breaking
    )
    say(f"Updated {saved.result}." if saved.changes else f"{saved.result} already says that.")


@command.command()
@_version
@click.option("--move-to", default="", metavar="VERSION", help="Move its open tasks there.")
@click.option("--anyway", is_flag=True, help="Leave its open tasks in it.")
@click.option("--date", default="today", help="By default, today.")
def ship(version: str, move_to: str, anyway: bool, date: str) -> None:
    """Release a version, recording its tasks, features and changelog entries."""
    from reverie.memory import release_edit

    index = chosen_index()
    name = release_edit.ship(index, version, date=date, move_to=move_to, anyway=anyway).result
    say(f"Released {name}. {Context(index).current_version or 'No version'} is active.")


@command.command()
@click.argument("version")
def reopen(version: str) -> None:
    """Put a release back into planning."""
    from reverie.memory import release_edit

    say(f"{release_edit.reopen(chosen_index(), version).result} is being planned again.")


@command.command()
@click.argument("version")
def delete(version: str) -> None:
    """Delete a version. Its tasks stay, with no version."""
    from reverie.memory.release_edit import delete_version

    say(f"Deleted {delete_version(chosen_index(), version).result}.")
