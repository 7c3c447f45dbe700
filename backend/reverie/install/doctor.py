"""Checking the install and a vault."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Literal

from reverie.errors import ReverieError
from reverie.install import checks
from reverie.vault.location import Vault


@dataclass
class Finding:
    """Only a problem fails the command. Whatever is not ok says in `fix` what to do."""

    level: Literal["ok", "warning", "problem"]
    subject: str
    text: str
    fix: str = ""


def examine(vault: Vault) -> Iterator[Finding]:
    for module in iter_modules(checks.__path__):
        try:
            yield from import_module(f"{checks.__name__}.{module.name}").check(vault)
        except (ReverieError, OSError) as error:
            fix = "Put that right, then run reverie doctor again."
            yield Finding("problem", module.name.replace("_", " "), str(error), fix)
