"""What the commands that write prose have in common."""

import sys
from collections.abc import Iterable

import click

from reverie.errors import ReverieError
from reverie.formats.text import BOM, split_commas
from reverie.vault.files import MAX_FILE_BYTES

# Markdown often starts with "- ", which is not an option.
TAKES_MARKDOWN = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
tags_option = click.option("--tag", "--tags", "tags", multiple=True, metavar="A,B", help="Tags.")


def text_or_stdin(text: str) -> str:
    if text != "-":
        return text
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ReverieError("The input is larger than the limit of 20 MB.")
    try:
        return content.decode().removeprefix(BOM)
    except UnicodeDecodeError as error:
        raise ReverieError("The input is not UTF-8 text.") from error


def listed(values: Iterable[str]) -> list[str]:
    return [item for value in values for item in split_commas(value)]
