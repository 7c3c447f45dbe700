import sys
from typing import TYPE_CHECKING

import click

from reverie.cli.shared import chosen_index, say
from reverie.errors import ReverieError

if TYPE_CHECKING:
    from reverie.formats.json_merge import Side
    from reverie.memory.conflicts import MergeQuestion


def _describe(question: "MergeQuestion") -> None:
    say(f"Both sides changed {' > '.join(question.place) or 'the file'}:", err=True)
    for side, value in (("ours:  ", question.ours), ("theirs:", question.theirs)):
        say(f"  {side} {'(deleted)' if value is None else value}", err=True)


@click.command("resolve")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--prefer",
    type=click.Choice(["ours", "theirs"]),
    help="The side that wins a field that both changed. All other changes are still merged.",
)
def command(paths: tuple[str, ...], prefer: "Side | None") -> None:
    """Merge the JSON files in which git has left conflict markers."""
    from reverie.memory.conflicts import conflicted_files, resolve

    index = chosen_index()
    waiting = []
    for path in (chosen := paths or conflicted_files(index)):
        choices: dict[str, Side] = {}
        questions = resolve(index, path, choices, prefer).result
        for question in questions:
            _describe(question)
            if sys.stdin.isatty():
                choices[question.key] = click.prompt("Keep", type=click.Choice(["ours", "theirs"]))
        if questions and resolve(index, path, choices).result:
            waiting.append(path)
        else:
            say(f"Merged {path}. To finish, git add it and commit.")
    if waiting:
        raise ReverieError(f"Not merged: {', '.join(waiting)}. Pass --prefer ours or theirs.")
    if not chosen:
        say("None of Reverie's JSON files has conflict markers.")
