"""`reverie transcript`."""

import click

from reverie.cli.shared import chosen_vault, say


@click.group("transcript")
def command() -> None:
    """Read the agent's past sessions."""


@command.command()
@click.argument("session")
@click.option("--all", "whole", is_flag=True, help="Include what an earlier sleep covered.")
def distill(session: str, whole: bool) -> None:
    """Print a session's messages, changes and errors, with secrets redacted.

    SESSION is an id, the start of one, or a transcript file.
    """
    from reverie.sleep.distill import distill

    for entry in distill(chosen_vault(), session, whole=whole):
        say(entry)
