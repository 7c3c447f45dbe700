import gc
import os
from pathlib import Path

import click

from reverie.cli.shared import chosen_vault
from reverie.vault.location import find_vault


@click.command("mcp")
@click.option("--read-only", is_flag=True, help="Offer only the tools that change nothing.")
@click.pass_obj
def command(folder: str | None, read_only: bool) -> None:
    """Serve this vault to an agent over MCP, on stdin and stdout."""
    from reverie.mcp.server import serve

    project = None if folder else os.environ.get("CLAUDE_PROJECT_DIR")
    gc.enable()
    serve(find_vault(Path(project)) if project else chosen_vault(), read_only=read_only)
