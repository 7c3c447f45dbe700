"""`reverie views`."""

import click

from reverie.board.layouts import LAYOUTS
from reverie.board.views import find_view, list_views
from reverie.cli.shared import (
    chosen_index,
    json_option,
    pairs,
    print_json,
    print_table,
    say,
    warn_of,
)

_FILTERS_HELP = """\b
Filters: status=todo,in_progress   tags!=backlog   assignee=@me
version=@current   due=overdue|today|risk|has|none   due=today..+2w
updated=-7d..   rice=5   search=text   source=kanban   folder=plans
custom.KEY=value.  FIELD= clears a filter."""


@click.group("views")
def command() -> None:
    """List and save the board's views."""


@command.command("list")
@json_option
def list_all(as_json: bool) -> None:
    """List the team's views, then your own."""
    index = chosen_index()
    warn_of([problem for problem in index.problems if problem.path.endswith(".json")])
    views = list_views(index)
    if as_json:
        print_json(
            [
                {
                    "id": view.id,
                    "name": view.name,
                    "scope": view.scope,
                    "layout": view.settings["layout"],
                    "group_by": view.settings["groupBy"],
                    "overridden": view.overridden,
                }
                for view in views
            ]
        )
        return
    rows = []
    for view in views:
        mine = f" (yours: {', '.join(view.overridden)})" if view.overridden else ""
        shape = f"{view.settings['layout']} by {view.settings['groupBy']}"
        rows.append((view.id, view.scope, shape, view.name + mine))
    print_table(rows)


@command.command(epilog=_FILTERS_HELP)
@click.argument("name")
@click.option("--shared", is_flag=True, help="Save for everyone.")
@click.option("--personal", is_flag=True, help="Save for yourself only.")
@click.option(
    "--filter", "filters", multiple=True, metavar="FIELD=A,B", help="Include; != excludes."
)
@click.option("--group-by", metavar="FIELD", help="The field that makes the columns.")
@click.option("--lanes", metavar="FIELD", help="The field that makes the swimlanes, or none.")
@click.option("--sort", metavar="FIELD[:asc|:desc]", help="The order of the cards.")
@click.option("--layout", metavar="LAYOUT", help=f"One of {', '.join(LAYOUTS)}.")
def save(
    name: str,
    shared: bool,
    personal: bool,
    filters: tuple[str, ...],
    group_by: str | None,
    lanes: str | None,
    sort: str | None,
    layout: str | None,
) -> None:
    """Create a view, or change only the given settings of one."""
    from reverie.board.checks import typed_filters
    from reverie.board.fields import field_name
    from reverie.board.saving import save_view

    if shared == personal:
        raise click.UsageError("Say who the view is for: either --shared or --personal.")
    sort_by, _, direction = (sort or "").partition(":")
    index = chosen_index()
    words = {"sortBy": sort_by, "sortDir": direction, "layout": layout}
    fields = {"groupBy": group_by, "subGroupBy": lanes}
    changes = typed_filters(pairs(filters), index)
    changes |= {key: word.lower() for key, word in words.items() if word}
    changes |= {key: field_name(field, index) for key, field in fields.items() if field}
    saved = save_view(index, name, "shared" if shared else "personal", changes)
    view = find_view(list_views(index), saved.result)
    say(f"Saved “{view.name}” for {'everyone' if shared else 'you'}.")


@command.command()
@click.argument("name")
def reset(name: str) -> None:
    """Drop your changes to a shared view."""
    from reverie.board.saving import reset_view

    reset_view(chosen_index(), name)
    say(f"“{name}” is as the team has it.")


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a view. A shared one goes for everyone."""
    from reverie.board.saving import delete_view

    delete_view(chosen_index(), name)
    say(f"Deleted “{name}”.")
