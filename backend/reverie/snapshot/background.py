"""The slow work that hooks hand to a process of its own: indexing, and the status commands."""

from contextlib import suppress

from reverie.errors import TooSlowError
from reverie.index.cache import cache_file
from reverie.index.index import open_index
from reverie.snapshot import status_commands
from reverie.vault import programs
from reverie.vault.location import Vault
from reverie.vault.writing import locked


def start(vault: Vault) -> None:
    programs.start([*programs.own_command(), "-C", str(vault.root), "prepare"], vault.root)


def prepare(vault: Vault) -> None:
    """Does nothing while another process is at it."""
    from reverie.memory.recall import recall
    from reverie.snapshot.build import build_snapshot

    with suppress(TooSlowError, OSError), locked(cache_file(vault).with_suffix(".lock"), 0):
        index = open_index(vault)
        build_snapshot(index)
        recall(index, vault.name, top=1)
        status_commands.run_due(index)
