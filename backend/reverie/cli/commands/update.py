import click

from reverie.cli.setup_steps import show
from reverie.cli.shared import chosen_vault, say


@click.command("update")
@click.option("--yes", "-y", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Refresh the files that setup installed here, keeping your edits."""
    from reverie.install.setup import update

    report = update(chosen_vault())
    show(report)
    say("Updated." if report.steps else "Nothing to update.")
