"""Telling the app which paths another program changed."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from pathlib import Path
from threading import Event

import watchfiles

from reverie.vault.location import Vault

log = logging.getLogger(__name__)

_QUIET_MS = 8  # watchfiles wakes this often, and reports a change after one or two of them.
_LONGEST_BATCH_MS = 200
_CHECK_MS = 250
_POLLS_BETWEEN_TRIES = 100
_REST_PER_POLL = 50  # Times its own cost, so that polling takes 2% of a core at most.
# inotify pays for each folder, so there we name ours and spare node_modules and .git.
_EACH_FOLDER = sys.platform == "linux"


def watch(vault: Vault, folders: Callable[[], Set[str]], stop: Event) -> Iterator[set[str] | None]:
    """Yield batches of changed paths, or None where anything may have changed."""
    has_warned = False
    while not stop.is_set():
        try:
            yield from _watch_until_folders_change(vault, folders, stop)
        except FileNotFoundError:
            yield None
            stop.wait(_CHECK_MS / 1000)
        except (OSError, RuntimeError) as error:
            if not has_warned:
                log.warning("Cannot watch %s (%s), so polling it.", vault.root, error)
            has_warned = True
            yield from _poll(vault, folders, stop)


def _poll(vault: Vault, folders: Callable[[], Set[str]], stop: Event) -> Iterator[None]:
    """watchfiles can poll too, but misses a second save within the same second."""
    before = None
    for _ in range(_POLLS_BETWEEN_TRIES):
        started = time.thread_time()
        now = {folder: _look_of(vault.root / folder) for folder in folders() | {""}}
        cost = time.thread_time() - started
        if now != before:
            yield None
        before = now
        if stop.wait(max(_CHECK_MS / 1000, cost * _REST_PER_POLL)):
            return


def _look_of(folder: Path) -> int:
    look = 0
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                info = entry.stat()
                look ^= hash((entry.name, info.st_mtime_ns, info.st_ctime_ns, info.st_size))
    return look


def _watch_until_folders_change(
    vault: Vault, folders: Callable[[], Set[str]], stop: Event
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
        # This hides every error, even that inotify's watches are used up.
        ignore_permission_denied=not _EACH_FOLDER,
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
    """By depth, as macOS reports the root in the disk's letter case, and not as it was typed."""
    return "/".join(Path(path).parts[len(vault.root.parts) :])
