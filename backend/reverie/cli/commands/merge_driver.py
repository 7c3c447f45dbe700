"""`reverie merge-driver`."""

from pathlib import Path

import click

from reverie.cli.shared import chosen_vault, say
from reverie.errors import FormatError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("merge-driver")
def command() -> None:
    """Let git merge views, releases and the changelog by field."""


def turn_on() -> None:
    from reverie.install import merge_driver

    vault = chosen_vault()
    merge_driver.install(vault)
    say(f"The merge driver is on in this clone. Commit {vault.in_home('.gitattributes')}.")


@command.command()
def install() -> None:
    """Turn it on in this clone."""
    turn_on()


@command.command()
def uninstall() -> None:
    """Turn it off in this clone."""
    from reverie.install import merge_driver

    merge_driver.uninstall(chosen_vault())
    say("The merge driver is off in this clone.")


@command.command()
def status() -> None:
    """Print on, off, stale or no repository."""
    from reverie.install import merge_driver

    say(merge_driver.state(chosen_vault()))


@command.command(hidden=True)
@click.argument("base", type=_FILE)
@click.argument("ours", type=_FILE)
@click.argument("theirs", type=_FILE)
@click.argument("path")
def run(base: Path, ours: Path, theirs: Path, path: str) -> int:
    """What git calls. The result goes into OURS, a temporary file of git's."""
    from reverie.formats.conflict_markers import Sides
    from reverie.memory.conflicts import merged_or_marked, question
    from reverie.vault import programs
    from reverie.vault.files import read_text, replace_file

    try:
        sides = Sides(read_text(base), read_text(ours) or "", read_text(theirs) or "")
        text, clashes = merged_or_marked(path, sides)
    except FormatError as error:
        say(f"reverie: merging {path} as text, because {error.cause}.", err=True)
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        names = map(str, (ours, base, theirs))
        return min(programs.run(["git", "merge-file", *labels, *names]).returncode, 1)
    replace_file(ours, text)
    for clash in clashes:
        say(f"reverie: both sides changed {' > '.join(question(clash).place) or path}", err=True)
    if clashes:
        say("reverie: choose in the app's Problems panel, or with: reverie resolve", err=True)
    return int(bool(clashes))
