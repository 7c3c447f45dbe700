"""What the commands have in common: their vault, and how they print."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from reverie.errors import NotFoundError
from reverie.formats.problem import Problem
from reverie.index.index import Index, open_index
from reverie.vault.location import Vault, find_vault, open_vault

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_MOST_PROBLEMS = 10


def current_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError as error:
        raise NotFoundError("The current folder has been deleted.") from error


def chosen_vault() -> Vault:
    folder = click.get_current_context().obj
    return find_vault(current_folder()) if folder is None else open_vault(folder)


def chosen_index() -> Index:
    return open_index(chosen_vault())


def say(text: str, *, err: bool = False) -> None:
    """Print a vault's text, which must not be able to send codes to the terminal."""
    click.echo(re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text), err=err)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False).encode())


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The last column is not padded, so it may hold text of any width."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    padded = (
        [cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width]
        for row in rows
    )
    say("\n".join("  ".join(row).rstrip() for row in padded))


def warn_of(problems: Sequence[Problem]) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        say(f"warning: {problem}", err=True)
    if len(problems) > _MOST_PROBLEMS:
        say(f"warning: and {len(problems) - _MOST_PROBLEMS} more problems", err=True)


def pairs(arguments: Iterable[str]) -> list[tuple[str, str]]:
    split = [argument.partition("=") for argument in arguments]
    for name, sign, _ in split:
        if not sign:
            raise click.UsageError(
                f"Expected FIELD=VALUE, but got “{name}”. Put quotes around text that has spaces."
            )
    return [(name.strip(), value) for name, _, value in split]
