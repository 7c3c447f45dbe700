"""`reverie core`."""

import click

from reverie.cli.authoring import TAKES_MARKDOWN, text_or_stdin
from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say
from reverie.memory.core import core_files, find_core_file, text_of
from reverie.tasks.context import Context
from reverie.vault.writing import reading


@click.group("core")
def command() -> None:
    """Read and add to the core files.

    FILE is soul, user, memory, or an extended file's number or name.
    """


@command.command("list")
@json_option
def list_files(as_json: bool) -> None:
    """List them, with whether an agent is given each in full."""
    files = core_files(Context(chosen_index()))
    if as_json:
        print_json([file._asdict() | {"in_full": file.in_full} for file in files])
    elif files:
        print_table([(it.role, "in full" if it.in_full else "by name", it.path) for it in files])
    else:
        say("There are no core files. Create them with: reverie init", err=True)


@command.command()
@click.argument("file")
def show(file: str) -> None:
    """Print one."""
    index = chosen_index()
    found = find_core_file(Context(index), file)
    with reading(found.path):
        say("\n".join(text_of(index, found).splitlines()))


@command.command(context_settings=TAKES_MARKDOWN)
@click.argument("file")
@click.argument("section")
@click.argument("text")
def add(file: str, section: str, text: str) -> None:
    """Add TEXT to a section, which is made if missing. A TEXT of - is read from stdin."""
    from reverie.memory.knowledge import add_to_section

    index = chosen_index()
    path = find_core_file(Context(index), file).path
    add_to_section(index, path, section, text_or_stdin(text))
    say(f"Added to {path}")
