"""Opening the window."""

import os
import subprocess
import sys

import click

from reverie.cli.shared import current_folder
from reverie.vault.location import enclosing_vault, open_vault


def open_window(folder: str | None) -> None:
    """Hand over to the windowed program, so that this one never loads a window toolkit."""
    vault = enclosing_vault(current_folder()) if folder is None else open_vault(folder)
    # -P: a vault's own files must not be importable as our modules.
    command = [sys.executable, "-P", "-m", "reverie_desktop", *([str(vault.root)] if vault else [])]
    if os.name == "posix":
        os.execv(command[0], command)
    raise click.exceptions.Exit(subprocess.call(command))


@click.command("open")
@click.argument("path")
def command(path: str) -> None:
    """Open the window on a vault."""
    open_window(path)
