"""`make docs`: the command reference, from the commands' own help."""

import inspect
from pathlib import Path

import click

from reverie.cli.main import cli

FILE = Path(__file__).parents[2] / "docs/cli.md"
_HEAD = """# Commands

This page is written by `make docs` from the commands' own help.

`reverie` alone opens the window. `reverie -C PATH …` works in that vault; otherwise in the nearest
folder upwards that has a home or `.obsidian/`, else the git root, else the current folder. Paths in
output are relative to the vault. A failure is one line on stderr and a non-zero exit. TASK is an id,
a file name or an exact title; a guess never writes.
"""


def _sections(parent):
    for name in parent.command.list_commands(parent):
        command = parent.command.get_command(parent, name)
        context = click.Context(command, parent, name, terminal_width=96, help_option_names=[])
        if command.hidden:
            continue
        if parent.parent is None:
            yield f"## {name}\n"
        if isinstance(command, click.Group):
            yield f"{inspect.cleandoc(command.help)}\n"
            yield from _sections(context)
        else:
            text = command.get_help(context).removeprefix("Usage: ").replace("\n\nOptions:", "\n")
            yield "```\n" + text.replace("\n\n", "\n") + "\n```\n"


def reference():
    return "\n".join([_HEAD, *_sections(click.Context(cli, info_name="reverie"))])


if __name__ == "__main__":
    FILE.write_text(reference(), "utf-8")
