"""The notes that a task's `feature` can name."""

from typing import TYPE_CHECKING

from reverie.index.index import Index
from reverie.vault.location import FEATURE_FOLDERS

if TYPE_CHECKING:
    from reverie.formats.note import Note


def feature_notes(index: Index) -> "dict[str, Note]":
    """By slug. Only these files are parsed, however large the vault."""

    def find() -> "dict[str, Note]":
        found: dict[str, Note] = {}
        for folder in map(index.vault.in_home, FEATURE_FOLDERS):
            for path in [path for path in index.paths if path.startswith(folder)]:
                if note := index.part("note", path):
                    found.setdefault(path[len(folder) : -3], note)
        return found

    return index.derived("feature notes", find)
