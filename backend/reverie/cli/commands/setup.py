import click

from reverie.cli.setup_steps import confirm, show, yes_option
from reverie.cli.shared import chosen_vault, say


@click.command("setup")
@yes_option
@click.option("--agents-md", is_flag=True, help="Also point other agents here, in AGENTS.md.")
@click.option("--no-checks", is_flag=True, help="Run no formatter or type checker after edits.")
@click.option("--packs", metavar="A,B", default="", help="Also install these skill packs.")
def command(yes: bool, agents_md: bool, no_checks: bool, packs: str) -> None:
    """Give Claude Code this project's memory: hooks, skills, agents and the MCP server."""
    from reverie.formats.text import split_commas
    from reverie.install.setup import SetupChoices, set_up
    from reverie.snapshot.background import prepare

    vault = chosen_vault()
    choices = SetupChoices(agents_md, not no_checks, split_commas(packs))
    plan = set_up(vault, choices, preview=True)
    say(f"In {vault.root}:" if plan.steps else "Already set up. Nothing was changed.")
    show(plan)
    if plan.steps:
        confirm("Go ahead?", yes=yes)
        set_up(vault, choices)
        prepare(vault)
        say("Done. Start Claude Code here, and ask it to complete the core files.")
        say("See what it will know with: reverie snapshot. Undo all this with: reverie uninstall")
