"""Writing to a vault so that its index is right at once, and taking such a write back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from reverie.errors import ReverieError
from reverie.formats.merge import merge
from reverie.index.index import Index
from reverie.index.readers import Reader
from reverie.vault.writing import Change, Files, reading, transact

T = TypeVar("T")


@dataclass(frozen=True)
class Saved(Generic[T]):
    result: T
    changes: list[Change]


def save(index: Index, work: Callable[[Files], T]) -> Saved[T]:
    result, changes = transact(index.vault, work)
    has_move = any(change.moved_from for change in changes)
    index.refresh(None if has_move else [change.path for change in changes])
    return Saved(result, changes)


def revert(index: Index, changes: list[Change]) -> Saved[None]:
    """Undo `changes`, keeping whatever else has happened to those files since."""

    def work(files: Files) -> None:
        for change in changes:
            if change.moved_from:
                files.move(change.path, change.moved_from)
                continue
            now = files.read(change.path)
            if now in (change.after, change.before):
                files.write(change.path, change.before, change.mode)
                continue
            merged = None
            if now is not None and change.before is not None and change.after is not None:
                merged = merge(change.after, change.before, now)
            if merged is None:
                raise ReverieError(f"Cannot undo: {change.path} has been changed there since.")
            with reading(change.path):
                Reader(index.vault).parse(change.path, merged)
            files.write(change.path, merged)

    return save(index, work)
