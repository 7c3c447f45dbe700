"""The results that need a person, in a small file that the session-start hook can afford to read."""

import json
from typing import NamedTuple

from reverie.index.index import Index
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently

FLAGS = f"{location.LOCAL}/dream-flags.json"
DISMISSED = "overrides/dismissed"
FLAGGED_KINDS = ("disagreement", "drift", "pattern")


class Flag(NamedTuple):
    id: str
    kind: str
    title: str
    paths: list[str]


def dismissed_ids(vault: Vault) -> set[str]:
    return {file.stem for file in (vault.root / vault.in_home(DISMISSED)).glob("*.txt")}


def read_flags(index: Index) -> list[Flag]:
    """Less those that a teammate has dismissed since, or whose notes are gone."""
    try:
        stored = json.loads(read_leniently(index.vault, index.vault.in_home(FLAGS)) or "[]")
        flags = [Flag(*it) for it in stored]
        gone = dismissed_ids(index.vault) if flags else set()
        return [
            it
            for it in flags
            if it.id not in gone and all(map(index.stamps.__contains__, it.paths))
        ]
    except (ValueError, TypeError):  # The next dream writes the file afresh.
        return []
