"""`reverie packs`: skill packs."""

import sys
from collections.abc import Sequence
from dataclasses import asdict

import click

from reverie.cli.shared import chosen_index, chosen_vault, json_option, print_json, print_table, say
from reverie.formats.text import split_commas
from reverie.install.packs import Pack, change_packs, list_packs
from reverie.vault.writing import Files


def _packs() -> list[Pack]:
    return list_packs(Files(chosen_vault()))


def _facts(pack: Pack) -> str:
    count = len(pack.sub_skills)
    facts = [f"{count} sub-skill{'s' * (count != 1)}"]
    facts += [f"needs {', '.join(pack.needs)}"] * bool(pack.needs)
    return ", ".join(facts + ["update available"] * pack.outdated)


def _warn(packs: list[Pack]) -> None:
    for pack in packs:
        if pack.warning:
            say(f"warning: {pack.warning}", err=True)


def _change(add: Sequence[str] = (), remove: Sequence[str] = ()) -> None:
    saved = change_packs(chosen_index(), add, remove)
    for change in saved.changes:
        if change.path.startswith(".claude/"):
            verb = "Removed" if change.after is None else "Updated" if change.before else "Added"
            say(f"{verb} {change.path}")
    for notice in saved.result:
        say(notice)
    if not saved.changes:
        say("Nothing changed.")
    _warn(_packs())


def _choose(packs: list[Pack]) -> None:
    import questionary

    choices = [
        questionary.Choice(
            f"{pack.name} ({_facts(pack)}{', installed' * pack.installed})",
            pack.name,
            checked=pack.installed,
            description="".join(filter(str.isprintable, pack.description)),
        )
        for pack in packs
    ]
    chosen = questionary.checkbox("Skill packs", choices).ask()
    if chosen is None:
        raise click.Abort
    _change(
        add=[it.name for it in packs if it.name in chosen and (it.outdated or not it.installed)],
        remove=[it.name for it in packs if it.installed and it.name not in chosen],
    )


@click.group("packs", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Choose skill packs for Claude Code. On a terminal, shows a checkbox list."""
    if context.invoked_subcommand:
        return
    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        _choose(_packs())
    else:
        context.invoke(list_, as_json=as_json)


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the packs, and which are installed."""
    packs = _packs()
    if as_json:
        print_json([asdict(pack) for pack in packs])
        return
    print_table(
        [["[x]" if p.installed else "[ ]", p.name, _facts(p), p.description] for p in packs]
    )
    _warn(packs)


@command.command()
@click.argument("packs", nargs=-1, required=True)
def add(packs: tuple[str, ...]) -> None:
    """Install or update PACKS. Each is a name, or the path of a folder."""
    _change(add=packs)


@command.command()
@click.argument("packs", nargs=-1, required=True)
def remove(packs: tuple[str, ...]) -> None:
    """Remove PACKS. Files that you edited stay."""
    _change(remove=[name for names in packs for name in split_commas(names)])


@command.command()
def update() -> None:
    """Update the bundled packs that are installed, keeping your edits."""
    _change(add=[pack.name for pack in _packs() if pack.outdated])
