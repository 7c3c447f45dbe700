"""`reverie changelog`."""

from dataclasses import asdict

import click

from reverie.cli.authoring import listed, text_or_stdin
from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say
from reverie.formats.releases import CHANGE_TYPES, ChangelogEntry
from reverie.vault import location


@click.group("changelog")
def command() -> None:
    """Record what changed, and read it back."""


@command.command()
@click.argument("description")
@click.option("--type", "kind", default="change", help=f"{', '.join(CHANGE_TYPES)} (the default).")
@click.option("--scope", default="", help="The part of the project that changed.")
@click.option("--summary", default="", help="A short line for lists and release notes.")
@click.option("--breaking", is_flag=True, help="Users must act on this change.")
@click.option(
    "--ref",
    "references",
    multiple=True,
    metavar="KIND:NAME",
    help="A task:, feature:, knowledge:, file:, commit: or url:. Repeat for several.",
)
@click.option("--author", "authors", multiple=True, metavar="A,B", help="By default, you.")
@click.option("--date", default="", help="By default, today.")
@click.option("--supersedes", default="", metavar="DATE|SCOPE", help="The entry that it replaces.")
@json_option
def add(
    description: str,
    kind: str,
    scope: str,
    summary: str,
    breaking: bool,
    references: tuple[str, ...],
    authors: tuple[str, ...],
    date: str,
    supersedes: str,
    as_json: bool,
) -> None:
    """Add an entry. A DESCRIPTION of - is read from stdin."""
    from reverie.memory.changelog import add_entry

    index, description = chosen_index(), text_or_stdin(description)
    given = ChangelogEntry(
        date,
        kind,
        scope,
        description,
        breaking,
        summary,
        [*references],
        listed(authors),
        supersedes,
    )
    entry = add_entry(index, given).result
    if as_json:
        print_json(asdict(entry))
    else:
        say(f"Added a {entry.type} entry to {index.vault.in_home(location.CHANGELOG)}")


@command.command("list")
@click.argument("words", nargs=-1)
@click.option("--type", "kind", default="", help="Only entries of this type.")
@click.option("--unreleased", is_flag=True, help="Only entries that have not shipped.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the newest N.")
@json_option
def list_entries(
    words: tuple[str, ...], kind: str, unreleased: bool, top: int | None, as_json: bool
) -> None:
    """List the entries that hold all of WORDS, newest first."""
    from reverie.memory import changelog

    index = chosen_index()
    entries = changelog.select(index, " ".join(words), kind, only_unreleased=unreleased)[:top]
    if as_json:
        print_json(list(map(vars, entries)))
    elif entries:
        print_table(
            [(it.date, it.type + "!" * it.breaking, it.scope, it.headline) for it in entries]
        )
    else:
        say("No entries to list. Add one with: reverie changelog add DESCRIPTION", err=True)
