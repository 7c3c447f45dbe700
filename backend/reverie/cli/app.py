"""Opening the app, and starting a vault."""

import gc
import os
import subprocess
import sys

import click

from reverie.cli.shared import chosen_vault, current_folder, say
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
def open_command(path: str) -> None:
    """Open the window on a vault."""
    open_window(path)


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free port."
)
def serve_command(port: int) -> None:
    """Run without a window. The first line printed is the URL."""
    from reverie.api.headless import serve
    from reverie.vault.logs import start_logging

    gc.enable()
    start_logging()
    serve(chosen_vault(), port)


@click.command("init")
def init_command() -> None:
    """Create Reverie's folder, _reverie/, in this vault."""
    from reverie.install.new_vault import init_vault

    vault = chosen_vault()
    if init_vault(vault):
        say(f"Created {vault.home}/ in {vault.root}. Open the board with: reverie")
    else:
        say(f"{vault.root} already has {vault.home}/. Nothing was changed.")
