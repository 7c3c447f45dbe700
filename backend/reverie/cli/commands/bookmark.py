"""`reverie bookmark`."""

import os
from dataclasses import asdict

import click

from reverie.cli.shared import chosen_vault, json_option, print_json, print_table, say
from reverie.formats.text import one_line
from reverie.sleep import bookmarks
from reverie.sleep.state import load_state
from reverie.vault.writing import Files


@click.group("bookmark")
def command() -> None:
    """Mark what the next sleep should not miss."""


@command.command()
@click.argument("text")
@click.option(
    "-s",
    "--salience",
    type=int,
    default=bookmarks.DEFAULT_SALIENCE,
    metavar="1|2|3",
    help="1 notable, 2 important (the default), 3 critical, which advises sleep at once.",
)
@click.option("--task", metavar="TASK", help="The task that it is about.")
def add(text: str, salience: int, task: str | None) -> None:
    """Add a bookmark."""
    session = os.environ.get("CLAUDE_CODE_SESSION_ID")
    added, _ = bookmarks.add_bookmark(chosen_vault(), text, salience, task, session)
    say(added.report)


@command.command("list")
@json_option
def list_bookmarks(as_json: bool) -> None:
    """List the bookmarks, most salient first."""
    from reverie.sleep.overview import shown_bookmark

    state = load_state(Files(chosen_vault()))
    found = list(map(shown_bookmark, bookmarks.by_salience(state.bookmarks)))
    if as_json:
        print_json(list(map(asdict, found)))
    elif found:
        print_table(
            [(b.id, str(b.salience), b.task_slug or "", one_line(b.message)) for b in found]
        )
    else:
        say("No bookmarks. Add one with: reverie bookmark add TEXT", err=True)


@command.command()
@click.argument("bookmark_id", metavar="ID")
def remove(bookmark_id: str) -> None:
    """Remove a bookmark."""
    removed, _ = bookmarks.remove_bookmark(chosen_vault(), bookmark_id)
    say(f"Removed “{one_line(removed['message'])}”")
