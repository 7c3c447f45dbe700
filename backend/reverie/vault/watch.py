"""Telling the app which paths another program changed."""

import logging
import os
import sys
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from threading import Event

import watchfiles

from reverie.vault.location import Vault

log = logging.getLogger(__name__)

_QUIET_MS = 8
_LONGEST_BATCH_MS = 200
_CHECK_MS = 250
# inotify pays for each folder, so there we name ours and spare node_modules and .git.
_EACH_FOLDER = sys.platform == "linux"


def watch(vault: Vault, folders: Callable[[], Set[str]], stop: Event) -> Iterator[set[str] | None]:
    """Yield batches of changed paths, or None where anything may have changed."""
    polling = None
    while not stop.is_set():
        try:
            yield from _watch_until_folders_change(vault, folders, stop, polling)
        except FileNotFoundError:
            yield None
            stop.wait(_CHECK_MS / 1000)
        except (OSError, RuntimeError) as error:
            log.warning("Cannot watch %s (%s), so polling it.", vault.root, error)
            polling = True
            stop.wait(_CHECK_MS / 1000)


def _watch_until_folders_change(
    vault: Vault, folders: Callable[[], Set[str]], stop: Event, polling: bool | None
) -> Iterator[set[str] | None]:
    identity = vault.root.stat().st_ino
    watched = folders() | {""} if _EACH_FOLDER else {""}
    batches = watchfiles.watch(
        *(vault.root / folder for folder in watched),
        watch_filter=None,
        step=_QUIET_MS,
        debounce=_LONGEST_BATCH_MS,
        rust_timeout=_CHECK_MS,
        yield_on_timeout=True,
        stop_event=stop,
        recursive=not _EACH_FOLDER,
        force_polling=polling,
        ignore_permission_denied=True,
    )
    for number, batch in enumerate(batches):
        paths = {_relative(vault, path) for _, path in batch}
        if number == 0:
            yield None  # Covers the moment before the watches stood.
        elif paths:
            yield paths
        # A folder that was deleted and made again has the same name but no watch.
        deleted = {_relative(vault, path) for kind, path in batch if kind == kind.deleted}
        if deleted & watched or vault.root.stat().st_ino != identity:
            return
        if _EACH_FOLDER and folders() | {""} != watched:
            return


def _relative(vault: Vault, path: str) -> str:
    relative = Path(os.path.relpath(path, vault.root)).as_posix()
    return "" if relative == "." else relative
