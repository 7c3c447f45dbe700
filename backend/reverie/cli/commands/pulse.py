import click

from reverie.cli.shared import chosen_index, say


@click.command("pulse")
def command() -> None:
    """Write today's state to a git-ignored PULSE.md, for cron or other tools.

    Prints the file's path. Once the file exists, the running app keeps it current.
    """
    from reverie.snapshot import status_commands
    from reverie.snapshot.pulse_file import write_pulse

    index = chosen_index()
    status_commands.run_due(index)
    say(write_pulse(index))
