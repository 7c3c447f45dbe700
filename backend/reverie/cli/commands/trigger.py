"""`reverie trigger`."""

from dataclasses import asdict

import click

from reverie.cli.shared import chosen_vault, json_option, print_json, print_table, say
from reverie.formats.text import one_line
from reverie.sleep import triggers
from reverie.sleep.state import load_state
from reverie.vault.writing import Files


@click.group("trigger")
def command() -> None:
    """Remind the agent of something when a subject comes up."""


@command.command()
@click.argument("when")
@click.argument("reminder")
@click.option(
    "--max-fires",
    default=triggers.DEFAULT_FIRES,
    show_default=True,
    help="Expire after reminding this many sessions.",
)
@click.option("--source", metavar="PATH", help="The note that says more.")
def add(when: str, reminder: str, max_fires: int, source: str | None) -> None:
    """Add a trigger. WHEN is a few words, or several such phrases with commas between."""
    trigger, _ = triggers.add_trigger(chosen_vault(), when, reminder, max_fires, source)
    say(f"Added {trigger['id']}")


@command.command("list")
@json_option
def list_triggers(as_json: bool) -> None:
    """List the active triggers."""
    from reverie.sleep.overview import shown_trigger

    found = list(map(shown_trigger, triggers.active(load_state(Files(chosen_vault())))))
    if as_json:
        print_json(list(map(asdict, found)))
    elif found:
        print_table(
            [
                (t.id, f"{t.fired_count}/{t.max_fires}", one_line(t.when), one_line(t.remind))
                for t in found
            ]
        )
    else:
        say("No triggers. Add one with: reverie trigger add WHEN REMINDER", err=True)


@command.command()
@click.argument("trigger_id", metavar="ID")
def remove(trigger_id: str) -> None:
    """Remove a trigger."""
    removed, _ = triggers.remove_trigger(chosen_vault(), trigger_id)
    say(f"Removed the trigger for “{one_line(removed['when'])}”")
