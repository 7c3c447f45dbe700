import click

from reverie.cli.setup_steps import confirm, show, yes_option
from reverie.cli.shared import chosen_vault, say


@click.command("uninstall")
@yes_option
def command(yes: bool) -> None:
    """Undo setup in this project. Your tasks and notes stay."""
    from reverie.install.setup import uninstall

    vault = chosen_vault()
    plan = uninstall(vault, preview=True)
    say(f"In {vault.root}:" if plan.steps else "Reverie is not set up here. Nothing was changed.")
    show(plan)
    if plan.steps:
        confirm("Go ahead?", yes=yes)
        uninstall(vault)
        say(f"Done. Your tasks and notes are still in {vault.home}/.")
