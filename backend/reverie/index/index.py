"""Everything parsed from a vault. `refresh` only looks at `stat`; reading waits until it is asked."""

import os
import posixpath
import threading
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from reverie.errors import ReverieError, TooSlowError
from reverie.index import stamps
from reverie.index.cache import Cache
from reverie.index.parsed import Parsed
from reverie.index.shelves import Shelves, by_shelf
from reverie.index.steering import steering_files, task_folders
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import Listing, is_note_name, is_skipped_folder

if TYPE_CHECKING:
    from reverie.formats.note import Link, Note
    from reverie.formats.problem import Problem
    from reverie.formats.settings import Config
    from reverie.formats.task import Task
    from reverie.index.readers import Reader

T = TypeVar("T")

_CONFIG_FILES = (location.SHARED_CONFIG, location.PERSONAL_CONFIG)
_MOST_SINGLE_PATHS = 200

Progress = Callable[[int, int], None]


class Index:
    """Hold `lock` to read several things at one revision while another thread may refresh.

    With a `deadline`, reading files beyond that many seconds raises `TooSlowError`. What was read
    by then is kept for the next time.
    """

    def __init__(
        self, vault: Vault, progress: Progress | None = None, deadline: float | None = None
    ) -> None:
        self.vault = vault
        self.lock = threading.RLock()
        self.revision = 0
        self.folders: set[str] = set()
        self.attachments: set[str] = set()  # The other files in the indexed folders.
        self.stamps: dict[str, int] = {}
        self.unread: set[str] = set()  # Not yet among `tasks`, `notes`, `links` and `problems`.
        self.cache = Cache(vault, stamps.parser_version())
        self._progress = progress
        self._deadline = None if deadline is None else time.monotonic() + deadline
        self._home = vault.home
        self._steering: list[str] = []
        self._version = 0
        self._reader: Reader | None = None
        self._shelves = Shelves(self.cache, self.stamps, self._read, self.report_progress)
        self._paths: list[str] | None = None
        self._unlisted: dict[str, str] = {}
        self._changed_at: dict[str, int] = {}
        self._derived: dict[object, Any] = {}

    @property
    def paths(self) -> list[str]:
        """Every Markdown file, sorted."""
        with self.lock:
            if self._paths is None:
                self._paths = sorted([path for path in self.stamps if path[-5:] != ".json"])
            return self._paths

    @property
    def tasks(self) -> "list[Task]":
        """Every task, in the order of the file listing."""
        return self.derived(
            "all tasks", lambda: [task for file in self._every("tasks").values() for task in file]
        )

    @property
    def notes(self) -> "dict[str, Note]":
        """Every Markdown file that can be read, those of tasks too."""
        return self._every("note")

    @property
    def links(self) -> "dict[str, Sequence[Link]]":
        return self._every("links")

    @property
    def problems(self) -> "list[Problem]":
        return self.derived(
            "all problems", lambda: self._problems(self._every("problems").values())
        )

    @property
    def config(self) -> "Config":
        from reverie.formats.settings import Config

        shared, personal = (self.setting(path) or Config() for path in _CONFIG_FILES)
        return Config._make(
            ours if mine is None else mine for ours, mine in zip(shared, personal, strict=True)
        )

    @property
    def note_folders(self) -> list[str]:
        """The folders that are indexed besides the home. The empty name is the whole vault."""
        notes = self.config.notes if any(map(self.setting, _CONFIG_FILES)) else None
        if notes is not None:
            folders = (posixpath.normpath(note.replace("\\", "/").strip("/")) for note in notes)
            chosen = ["" if folder == "." else folder for folder in folders]
            return [*chosen, *task_folders(self.vault)] if "" in chosen else chosen
        whole = self.vault.is_obsidian or not self.vault.has_home
        return [""] * whole + task_folders(self.vault)

    @property
    def watched_folders(self) -> set[str]:
        """Where a change can matter."""
        others = {posixpath.dirname(path) for path in self._steering}
        return self.folders | {it for it in others if os.path.isdir(f"{self.vault.root}/{it}")}

    @property
    def fingerprint(self) -> int:
        """Differs whenever any indexed file does."""
        return self.derived("fingerprint", lambda: hash((self.names, *self.stamps.values())))

    @property
    def names(self) -> int:
        """A checksum of the paths of `stamps`, in their order."""
        return self.derived("names", lambda: zlib.crc32("\0".join(self.stamps).encode()))

    def problems_among(self, paths: Iterable[str]) -> "list[Problem]":
        """Those of these notes, of the home's JSON files and of folders."""
        return self._problems(self.part("problems", path) for path in paths)

    def setting(self, path_in_home: str) -> Any:
        """What one of the home's JSON files says; None if it is missing or unreadable."""
        return self.part("setting", f"{self._home}/{path_in_home}")

    def part(self, name: str, path: str) -> Any:
        """One field of `parsed(path)`, without loading the others."""
        with self.lock:
            if path not in self.stamps:
                return Parsed._field_defaults[name]
            return self._shelves.one(name, path)

    def parsed(self, path: str) -> Parsed:
        with self.lock:
            return Parsed(*(self.part(name, path) for name in Parsed._fields))

    def derived(self, key: object, compute: Callable[[], T]) -> T:
        """A value that is kept in memory until the next revision."""
        with self.lock:
            if key not in self._derived:
                self._derived[key] = compute()
            value: T = self._derived[key]
            return value

    def remembered(
        self, name: str, key: object, compute: Callable[[], T], settings: Sequence[str] = ()
    ) -> T:
        """A value that is kept between runs, until `key`, a file or the code of `compute` changes.

        With `settings`, it follows from those JSON files of the home alone.
        """
        with self.lock:
            name = f"remembered:{name}/"
            files = list(map(self.stamps.get, self._in_home(settings))) or self.fingerprint
            state = files, stamps.code_version(compute.__code__.co_filename), key, len(self.unread)
            stored = self.cache.load(name).get(name)
            if stored is None or stored[0] != state:
                stored = state, compute()
                self.cache.store({name: stored})
            value: T = stored[1]
            return value

    def changed_since(self, revision: int) -> list[str]:
        if revision < 1:
            return list(self.stamps)
        return [path for path, at in self._changed_at.items() if at > revision]

    def refresh(self, paths: Collection[str] | None = None) -> None:
        """Notice what has changed: among `paths`, or anywhere if they are not given."""
        with self.lock:
            if paths is None or len(paths) > _MOST_SINGLE_PATHS or any(map(self._reshapes, paths)):
                self._refresh_all()
                return
            known = list(filter(self._is_indexed, paths))
            self._update(self._stamps_of(known), known)
            others = {path for path in paths if self._is_attachment(path)}
            present = {path for path in others if os.path.isfile(f"{self.vault.root}/{path}")}
            if present != others & self.attachments:
                self.attachments = self.attachments - others | present
                self._advance([])

    def read_changes(self, since: int) -> None:
        with self.lock:
            paths = [path for path in self.changed_since(since) if path[-5:] != ".json"]
        self.read_aside(paths, 0, len(paths))

    def read_aside(self, paths: list[str], done: int, total: int) -> None:
        """Read notes while other threads go on using the index. The numbers are for the progress."""
        from reverie.index.readers import Reader

        for shelf, members in by_shelf(paths).items():
            with self.lock:
                wanted = {it: self.stamps[it] for it in members if self._shelves.lacks(it)}
            reader = Reader(self.vault)  # Its settings must be no older than those stamps.
            files = [(path, reader.read(path)) for path in wanted]
            with self.lock:
                if files := [it for it in files if self.stamps.get(it[0]) == wanted[it[0]]]:
                    self._shelves.store(shelf, files)
            self.report_progress(done := done + len(members), total)

    def lacking(self) -> list[str]:
        """The notes that `tasks` would have to read."""
        with self.lock:
            return self._shelves.lacking("tasks", self.paths)

    def put_off(self, paths: list[str]) -> None:
        with self.lock:
            self.unread = set(paths)
            self._advance([])

    def admit(self, paths: list[str]) -> None:
        with self.lock:
            self.unread = self.unread.difference(paths)
            self._advance(paths)

    def require_whole(self) -> None:
        if self.unread:
            raise ReverieError("That has to wait until the whole vault has been read.")

    def report_progress(self, done: int, total: int) -> None:
        """For long work on the index to call between its steps."""
        if done < total and self._deadline is not None and time.monotonic() > self._deadline:
            raise TooSlowError("The vault is still being indexed.")
        if self._progress:
            self._progress(done, total)

    def close(self) -> None:
        with self.lock:
            self.cache.close()

    def _every(self, part: str) -> dict[str, Any]:
        def read() -> dict[str, Any]:
            paths = self.paths
            if self.unread:
                paths = [path for path in paths if path not in self.unread]
            return self._shelves.every(part, paths)

        return self.derived(part, read)

    def _problems(self, of_notes: "Iterable[Sequence[Problem]]") -> "list[Problem]":
        from reverie.formats.problem import Problem

        files = [self.part("problems", path) for path in self._in_home(location.SETTINGS_FILES)]
        found = [it for file in (*files, *of_notes) for it in file]
        found += [Problem(path, None, cause) for path, cause in self._unlisted.items()]
        return sorted(dict.fromkeys(found), key=lambda problem: problem.path)

    def _read(self, path: str) -> Parsed:
        if self._reader is None:
            from reverie.index.readers import Reader

            self._reader = Reader(self.vault)
        return self._reader.read(path)

    def _in_home(self, files: Iterable[str]) -> list[str]:
        return [f"{self._home}/{path}" for path in files]

    def _is_indexed(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        is_note = folder in self.folders and is_note_name(name)
        return is_note or path in self._in_home(location.SETTINGS_FILES)

    def _is_attachment(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return folder in self.folders and name[0] != "." and not is_note_name(name)

    def _reshapes(self, path: str) -> bool:
        """Whether a change at `path` can alter which files are indexed, or how they are read."""
        if not self.revision or path in self.folders or path in ("", ".obsidian"):
            return True
        if any(f"{file}/".startswith(f"{path}/") for file in self._steering):
            return True
        if path in self._in_home(_CONFIG_FILES) or path in task_folders(self.vault):
            return True
        is_setting = path in self._in_home(location.SETTINGS_FILES)
        if posixpath.dirname(path) in self.folders:
            name = posixpath.basename(path)
            return not is_skipped_folder(name) and os.path.isdir(f"{self.vault.root}/{path}")
        if any(map(is_skipped_folder, path.split("/"))) and not is_setting:
            return False
        # It is in a folder that has not been listed.
        indexed = (self._home, *self.note_folders)
        is_within = any(not folder or path.startswith(f"{folder}/") for folder in indexed)
        return is_within or os.path.isdir(f"{self.vault.root}/{path}")

    def _stamps_of(self, paths: Iterable[str]) -> dict[str, int]:
        found, stamp = {}, stamps.stamper(self.vault, self._version)
        for path in paths:
            try:
                found[path] = stamp(path, os.stat(f"{self.vault.root}/{path}"))
            except OSError:  # Gone, or in a folder that the listing reports as unreadable.
                continue
        return found

    def _refresh_all(self) -> None:
        vault = self.vault
        self._home, self._steering, self._reader = vault.home, steering_files(vault), None
        # Part of every stamp, so that what was read under other settings is never trusted.
        self._version = hash(
            (self._home == location.OWN_HOME, stamps.text_checksum(vault, self._steering))
        )
        is_first = not self.revision
        # The config comes first, as it says which folders to list.
        settings = self._stamps_of(self._in_home(location.SETTINGS_FILES))
        self._update(settings, self._in_home(location.SETTINGS_FILES))
        folders = self._home, f"{self._home}/{location.STATE}", *self.note_folders
        listing = Listing(vault, folders, stamps.stamper(vault, self._version))
        if is_first:  # There is nothing to compare with.
            self.stamps |= listing.files
        else:
            self._update(listing.files, self.stamps.keys() - settings.keys())
        shape = listing.unreadable, listing.folders, listing.attachments
        if is_first or shape != (self._unlisted, self.folders, self.attachments):
            self._unlisted, self.folders, self.attachments = shape
            self._advance([])
        if is_first:
            self.revision, self._paths = 1, None
            self._changed_at.clear()

    def _update(self, new: dict[str, int], looked_for: Iterable[str]) -> None:
        known = self.stamps
        gone = [path for path in looked_for if path not in new and path in known]
        changed = [path for path, stamp in new.items() if known.get(path) != stamp]
        if not changed and not gone:
            return
        count = len(known)
        known |= new
        if gone or len(known) != count:
            self._paths = None
        for path in gone:
            del known[path]
        self._advance([*changed, *gone])

    def _advance(self, paths: list[str]) -> None:
        self.revision += 1
        self._derived = {}
        self._shelves.touch(paths)
        self._changed_at |= dict.fromkeys(paths, self.revision)


def open_index(vault: Vault, deadline: float | None = None) -> Index:
    index = Index(vault, deadline=deadline)
    index.refresh()
    return index
