"""Opening the window."""

import os
import subprocess

import click

from reverie.cli.shared import current_folder
from reverie.vault import programs
from reverie.vault.location import enclosing_vault, open_vault


def open_window(folder: str | None) -> None:
    """Hand over to the windowed program, so that this one never loads a window toolkit."""
    vault = enclosing_vault(current_folder()) if folder is None else open_vault(folder)
    command = [*programs.window_command(), *([str(vault.root)] if vault else [])]
    if os.name == "posix":
        os.execve(command[0], command, programs.child_environment())
    raise click.exceptions.Exit(subprocess.call(command, env=programs.child_environment()))


@click.command("open")
@click.argument("path")
def command(path: str) -> None:
    """Open the window on a vault."""
    open_window(path)
