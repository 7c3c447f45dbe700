"""Reading a very large vault in rounds, so that it can be used meanwhile."""

from collections.abc import Iterator
from itertools import zip_longest

from reverie.index.index import Index
from reverie.index.steering import task_folders
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import modified

FEWEST_FILES = 15_000  # About five seconds of reading.
FIRST_ROUND = 2000
_GROWTH = 4  # Each round stores every shelf again and redraws the board, so they are few.


def _in_order(vault: Vault, paths: list[str]) -> list[str]:
    """The newest first, task files and others in turn: neither board nor notes should start empty."""
    folders = tuple(f"{it}/" for it in (vault.in_home(location.STATE), *task_folders(vault)))
    paths = sorted(paths, key=lambda path: modified(vault, path), reverse=True)
    tasks = [path for path in paths if path.startswith(folders)]
    others = [path for path in paths if not path.startswith(folders)]
    return [path for pair in zip_longest(tasks, others) for path in pair if path]


def read_in_rounds(index: Index) -> Iterator[None]:
    """Yields after each round but the last. With few files to read, it does nothing."""
    if len(index.stamps) < FEWEST_FILES or len(paths := index.lacking()) < FEWEST_FILES:
        return
    paths = _in_order(index.vault, paths)
    index.put_off(paths)
    done, end = 0, FIRST_ROUND
    while done < len(paths):
        if done:
            yield
        index.read_aside(paths[done:end], done, len(paths))
        index.admit(paths[done:end])
        done, end = end, end * _GROWTH
