"""Parsed files, kept in the cache in bundles: thousands of single rows would load too slowly."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any

from reverie.index.cache import Cache
from reverie.index.parsed import Parsed
from reverie.vault.files import PASSING_FAULT

Shelf = dict[str, tuple[int, Any]]  # For each path, its stamp and one part of what it held.

_SHELVES = 64
_NO_ROW = None, None


def _shelf_of(path: str) -> str:
    # A JSON file stands alone, so that reading the config never loads the changelog.
    return f"{path}/" if path.endswith(".json") else f"{zlib.crc32(path.encode()) % _SHELVES:02}"


def by_shelf(paths: Collection[str]) -> dict[str, list[str]]:
    shelves = defaultdict(list)
    for path in paths:
        shelves[_shelf_of(path)].append(path)
    return shelves


def was_out_of_reach(path: str, parsed: Parsed) -> bool:
    """A file keeps its stamp while its folder is away or its disk falters."""
    if parsed.problems:
        return parsed.problems[0].cause.startswith(PASSING_FAULT)
    return parsed.note is None and not path.endswith(".json")


class Shelves:
    """Gives the parts of `Parsed`, and has whichever files it lacks at their stamp read again."""

    def __init__(
        self,
        cache: Cache,
        stamps: Mapping[str, int],
        read: Callable[[str], Parsed],
        progress: Callable[[int, int], None],
    ) -> None:
        self._cache, self._stamps, self._read, self._progress = cache, stamps, read, progress
        self._shelves: dict[str, Shelf] = {}
        self._whole: dict[str, Shelf] = {}
        # For each part: the paths last asked for, the answer, and the paths changed since.
        self._answers: dict[str, tuple[Collection[str], dict[str, Any], set[str]]] = {}

    def touch(self, paths: Collection[str]) -> None:
        for _, _, touched in self._answers.values():
            touched.update(path for path in paths if not path.endswith(".json"))

    def one(self, part: str, path: str) -> Any:
        shelf = self._shelf(part, _shelf_of(path))
        if shelf.get(path, _NO_ROW)[0] != self._stamps[path]:
            self._renew([path])
        return shelf[path][1]

    def _rows(self, part: str) -> Shelf:
        if part not in self._whole:
            stored = self._cache.load(f"{part}#")
            self._shelves = stored | self._shelves
            self._whole[part] = {}
            for name, shelf in self._shelves.items():
                if name.startswith(f"{part}#"):
                    self._whole[part] |= shelf
        return self._whole[part]

    def lacking(self, part: str, paths: Collection[str]) -> list[str]:
        rows, stamps = self._rows(part), self._stamps
        return [path for path in paths if rows.get(path, _NO_ROW)[0] != stamps[path]]

    def every(self, part: str, paths: Collection[str]) -> dict[str, Any]:
        """That part of each of these Markdown files, where it is not empty."""
        rows, stamps = self._rows(part), self._stamps
        asked, answer, touched = self._answers.get(part, (None, {}, set()))
        stale = self.lacking(part, touched if asked is paths else paths)
        self._renew(stale)
        if asked is paths and all(bool(rows[path][1]) == (path in answer) for path in touched):
            answer = answer | {path: rows[path][1] for path in touched if path in answer}
        else:
            answer = {path: value for path in paths if (value := rows[path][1])}
        self._answers[part] = paths, answer, {it for it in stale if rows[it][0] != stamps[it]}
        return answer

    @staticmethod
    def _name(part: str, shelf: str) -> str:
        return f"{part}{':' if shelf.endswith('/') else '#'}{shelf}"

    def _shelf(self, part: str, shelf: str) -> Shelf:
        name = self._name(part, shelf)
        if name not in self._shelves:
            self._shelves[name] = self._cache.load(name).get(name, {})
        return self._shelves[name]

    def lacks(self, path: str) -> bool:
        stamp = self._stamps.get(path)
        return (
            stamp is not None
            and self._shelf("tasks", _shelf_of(path)).get(path, _NO_ROW)[0] != stamp
        )

    def _renew(self, paths: Collection[str]) -> None:
        done = 0
        for shelf, members in by_shelf(paths).items():
            # Stored shelf by shelf, so that work which is cut short need not be done again.
            self._progress(done, len(paths))
            self.store(shelf, [(path, self._read(path)) for path in members])
            done += len(members)
        if done:
            self._progress(done, done)

    def store(self, shelf: str, files: list[tuple[str, Parsed]]) -> None:
        changed = {}
        stamps = {
            path: 0 if was_out_of_reach(path, it) else self._stamps[path] for path, it in files
        }
        for place, part in enumerate(Parsed._fields):
            rows = self._shelf(part, shelf)
            new = {path: (stamps[path], parsed[place]) for path, parsed in files}
            rows |= new
            if part in self._whole:
                self._whole[part] |= new
            for path in [path for path in rows if path not in self._stamps]:
                del rows[path]
            changed[self._name(part, shelf)] = rows
        self._cache.store(changed)
