"""Everything parsed from a vault, kept true to its files by `refresh`."""

import os
import pickle
import posixpath
import threading
from collections.abc import Callable, Collection, Iterable
from typing import Any

from reverie.formats.problem import Problem
from reverie.formats.settings import Config
from reverie.formats.task import Task
from reverie.index import stamps
from reverie.index.cache import Cache, Row
from reverie.index.parsed import Parsed
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import Listing, is_note_name, is_skipped_folder

_CONFIG_FILES = (location.SHARED_CONFIG, location.PERSONAL_CONFIG)
_SETTINGS_FILES = (
    *_CONFIG_FILES,
    location.SHARED_BOARD,
    location.PERSONAL_BOARD,
    location.RELEASES,
    location.CHANGELOG,
    location.ACTIVE_VERSION,
    location.PEOPLE,
)
_MOST_SINGLE_PATHS = 200
_NOTHING = Parsed()

Progress = Callable[[int, int], None]


class Index:
    """Hold `lock` to read several things at one revision while another thread may refresh."""

    def __init__(self, vault: Vault, progress: Progress | None = None) -> None:
        self.vault = vault
        self.lock = threading.RLock()
        self.revision = 0
        self.folders: set[str] = set()
        self._progress = progress
        self._home = vault.home
        self._cache = Cache(vault)
        self._rows: dict[str, Row] = {}
        self._loaded: dict[str, Parsed] = {}
        self._changed_at: dict[str, int] = {}
        self._unlisted: list[Problem] = []
        self._summary: tuple[list[Task], list[Problem]] | None = None

    @property
    def tasks(self) -> list[Task]:
        """Every task, in the order of the file listing."""
        return self._summarise()[0]

    @property
    def problems(self) -> list[Problem]:
        return self._summarise()[1]

    @property
    def config(self) -> Config:
        shared, personal = (self.setting(path) or Config() for path in _CONFIG_FILES)
        given = {key: value for key, value in vars(personal).items() if value is not None}
        return Config(**vars(shared) | given)

    @property
    def note_folders(self) -> list[str]:
        """The folders that are indexed besides the home. The empty name is the whole vault."""
        notes = self.config.notes
        if notes is None:
            return [""] if self.vault.is_obsidian or not self.vault.has_home else ["backlog"]
        folders = (posixpath.normpath(note.replace("\\", "/").strip("/")) for note in notes)
        return ["" if folder == "." else folder for folder in folders]

    def setting(self, path_in_home: str) -> Any:
        """What one of the home's JSON files says; None if it is missing or unreadable."""
        return self.parsed(f"{self._home}/{path_in_home}").setting

    def parsed(self, path: str) -> Parsed:
        with self.lock:
            if path not in self._loaded:
                pickled = self._rows.get(path, (0, None))[1]
                if pickled is None:
                    return _NOTHING
                self._loaded[path] = pickle.loads(pickled)
            return self._loaded[path]

    def changed_since(self, revision: int) -> list[str]:
        return [path for path, at in self._changed_at.items() if at > revision]

    def refresh(self, paths: Collection[str] | None = None) -> None:
        """Parse again what has changed: among `paths`, or anywhere if they are not given."""
        with self.lock:
            if paths is None or len(paths) > _MOST_SINGLE_PATHS or any(map(self._reshapes, paths)):
                self._refresh_all()
            else:
                known = list(filter(self._is_indexed, paths))
                present = self._stat(known)
                self._update(present, present, [path for path in known if path not in present])

    def close(self) -> None:
        with self.lock:
            self._cache.close()

    def _settings_paths(self, files: Iterable[str] = _SETTINGS_FILES) -> list[str]:
        return [f"{self._home}/{path}" for path in files]

    def _is_indexed(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return (folder in self.folders and is_note_name(name)) or path in self._settings_paths()

    def _reshapes(self, path: str) -> bool:
        """Whether a change at `path` can alter which files are indexed."""
        if not self.revision or path in self.folders or path in ("", ".obsidian"):
            return True
        if path in self._settings_paths(_CONFIG_FILES):
            return True
        if any(map(is_skipped_folder, path.split("/"))) and path not in self._settings_paths():
            return False
        in_new_folder = (
            path.startswith(f"{self._home}/") and posixpath.dirname(path) not in self.folders
        )
        return in_new_folder or os.path.isdir(self.vault.root / path)

    def _stat(self, paths: Iterable[str]) -> dict[str, os.stat_result]:
        found = {}
        for path in paths:
            try:
                found[path] = os.stat(f"{self.vault.root}/{path}")
            except OSError:  # Gone, or in a folder that the listing reports as unreadable.
                continue
        return found

    def _refresh_all(self) -> None:
        if not self.revision:
            self._rows = self._cache.load()
        self._home = self.vault.home
        settings = self._stat(self._settings_paths())
        # The config comes first, as it says which folders to list.
        gone = [path for path in self._settings_paths() if path not in settings]
        self._update(settings, self._stale(settings), gone)
        listing = Listing(
            self.vault, [self._home, f"{self._home}/{location.STATE}", *self.note_folders]
        )
        files = listing.files
        gone = list(self._rows.keys() - files.keys() - settings.keys())
        self._update(files, self._stale(files), gone)
        unlisted = [Problem(path, None, cause) for path, cause in listing.unreadable.items()]
        if not self.revision or (unlisted, listing.folders) != (self._unlisted, self.folders):
            self._unlisted, self.folders = unlisted, listing.folders
            self._advance([])

    def _stale(self, files: dict[str, os.stat_result]) -> list[str]:
        version, rows, stamp = self._version(), self._rows, stamps.stamp
        return [
            path
            for path, info in files.items()
            if path not in rows or rows[path][0] != stamp(info, version)
        ]

    def _version(self) -> int:
        """Part of every stamp, so that rows from other parsers or settings are never trusted."""
        return hash((stamps.parser_version(), self._home == location.OWN_HOME))

    def _update(
        self, files: dict[str, os.stat_result], stale: Collection[str], gone: list[str]
    ) -> None:
        gone = [path for path in gone if path in self._rows]
        if not stale and not gone:
            return
        rows = self._read(files, stale) if stale else {}
        changed = [
            path for path, row in rows.items() if row[1] != self._rows.get(path, (0, None))[1]
        ]
        self._rows |= rows
        for path in gone:
            del self._rows[path]
        self._cache.store(rows, gone)
        for path in (*changed, *gone):
            self._loaded.pop(path, None)
        self._advance([*rows, *gone])

    def _read(self, files: dict[str, os.stat_result], paths: Collection[str]) -> dict[str, Row]:
        from reverie.index.readers import Reader

        reader, version = Reader(self.vault), self._version()
        rows: dict[str, Row] = {}
        for done, path in enumerate(paths):
            if self._progress and done % 100 == 0:
                self._progress(done, len(paths))
            info = files[path]
            stamp = stamps.stamp(info, version) if stamps.is_settled(info) else stamps.UNSETTLED
            parsed = reader.read(path)
            rows[path] = stamp, None if parsed == _NOTHING else pickle.dumps(parsed)
        return rows

    def _advance(self, paths: list[str]) -> None:
        self.revision += 1
        self._summary = None
        self._changed_at |= dict.fromkeys(paths, self.revision)

    def _summarise(self) -> tuple[list[Task], list[Problem]]:
        with self.lock:
            if self._summary is None:
                loaded = self._loaded
                paths = sorted([path for path, row in self._rows.items() if row[1]])
                files = [loaded.get(path) or self.parsed(path) for path in paths]
                tasks = [task for file in files for task in file.tasks]
                problems = [problem for file in files for problem in file.problems]
                self._summary = tasks, self._unlisted + problems
            return self._summary


def open_index(vault: Vault) -> Index:
    index = Index(vault)
    index.refresh()
    return index
