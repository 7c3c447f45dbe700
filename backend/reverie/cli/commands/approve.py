import shlex

import click

from reverie.cli.setup_steps import confirm, yes_option
from reverie.cli.shared import chosen_index, say


@click.command("approve")
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Stop running it.")
@yes_option
def command(name: str, revoke: bool, yes: bool) -> None:
    """Let one of the config's status_commands run for you, in the background."""
    from reverie.snapshot import status_commands

    index = chosen_index()
    words = status_commands.named(index, name)
    say(f"{name}: {shlex.join(words)}")
    if not revoke:
        confirm(f"Run this in {index.vault.root} while you work there?", yes=yes)
    status_commands.allow(index, words, allowed=not revoke)
    say("It will not run again." if revoke else "Approved. Its output goes into the snapshot.")
