import click

from reverie.cli.shared import chosen_vault


@click.command("prepare", hidden=True)
def command() -> None:
    """Do the slow work that hooks do not wait for. They start this themselves."""
    from reverie.snapshot.background import prepare

    prepare(chosen_vault())
