"""A vault that is open in the app: indexed in the background, watched, with its undo history."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from pkgutil import iter_modules
from typing import Protocol, TypeVar, cast

from reverie.api import background
from reverie.errors import ReverieError
from reverie.index.first_reading import read_in_rounds
from reverie.index.index import Index
from reverie.vault.location import Vault
from reverie.vault.writing import Change

log = logging.getLogger(__name__)

_UNDO_STEPS = 200
_UNDO_CHARACTERS = 50_000_000
_FEWEST_FOR_PROGRESS = 200
_LONGEST_GIVING_WAY_SECONDS = 1
_BACKGROUND_DELAY_SECONDS = 2  # The first page goes first.


@dataclass
class Event:
    topic: str
    data: object


class Service(Protocol):
    def close(self) -> None: ...


S = TypeVar("S", bound=Service)


class LiveVault:
    def __init__(self, vault: Vault, notify: Callable[[Event | None], None]) -> None:
        self.id = os.urandom(6).hex()
        self.vault = vault
        self.progress: tuple[int, int] | None = None
        self._notify = notify
        self._services: dict[object, Service] = {}
        self._services_lock = threading.RLock()
        self._index = Index(vault, self._on_progress)
        self._reading = threading.Lock()
        self._saves, self._saves_changed = 0, threading.Condition()
        self._failure: str | None = None
        self._ready, self._stop = threading.Event(), threading.Event()
        self._whole = threading.Event()
        self._history: dict[int, list[Change]] = {}
        self._steps = count(1)
        self._thread = threading.Thread(target=self._follow, name="watcher", daemon=True)
        self._thread.start()
        threading.Thread(target=self._start_background, name="background", daemon=True).start()

    def notify(self) -> None:
        self._notify(None)

    def publish(self, topic: str, data: object) -> None:
        """Tell the pages that are listening now."""
        if not self._stop.is_set():
            self._notify(Event(topic, data))

    def service(self, make: Callable[["LiveVault"], S]) -> S:
        """The one object that `make` gives for this vault. It is closed with the vault."""
        with self._services_lock:
            if self._stop.is_set():
                raise ReverieError("This vault has been closed.")
            if make not in self._services:
                self._services[make] = make(self)
            return cast(S, self._services[make])

    def stays_open(self, seconds: float) -> bool:
        """Wait that long. False as soon as the vault is closed."""
        return not self._stop.wait(seconds)

    @property
    def revision(self) -> int:
        return self._index.revision

    @property
    def index(self) -> Index:
        """Waits for the first indexing; in a very large vault, for its first round."""
        self._ready.wait()
        if self._failure:
            raise ReverieError(self._failure)
        return self._index

    @property
    def is_partial(self) -> bool:
        return bool(self._index.unread)

    def require_whole(self) -> None:
        self._ready.wait()
        self._index.require_whole()

    @property
    def is_current(self) -> bool:
        """Whether a question would be answered without waiting for files to be read."""
        return self._ready.is_set() and not self._reading.locked()

    def wait_for_reading(self) -> None:
        """Let the watcher read what changed. The caller would do so with the index's lock held,
        and after a checkout that keeps every save waiting. Never call this with that lock."""
        with self._reading:
            pass

    @contextmanager
    def saving(self) -> Iterator[None]:
        with self._saves_changed:
            self._saves += 1
        try:
            yield
        finally:
            with self._saves_changed:
                self._saves -= 1
                self._saves_changed.notify_all()

    def give_way(self) -> None:
        """For long work to call between its steps. A save takes the index's lock many times,
        and would otherwise wait for a whole step at each."""
        self.wait_for_reading()
        with self._saves_changed:
            self._saves_changed.wait_for(lambda: not self._saves, _LONGEST_GIVING_WAY_SECONDS)
        time.sleep(0.005)  # Locks are not fair.

    def remember(self, changes: list[Change]) -> int | None:
        """A token with which `changes` can be undone."""
        if not changes:
            return None
        with self._index.lock:
            history = self._history
            history[token := next(self._steps)] = changes
            while len(history) > _UNDO_STEPS or (
                len(history) > 1 and self._history_size() > _UNDO_CHARACTERS
            ):
                del history[min(history)]
        return token

    def recall(self, token: int) -> list[Change]:
        if changes := self._history.get(token):
            return changes
        raise ReverieError("That change is too far back to undo.")

    def close(self) -> None:
        with self._services_lock:
            self._stop.set()
        for service in self._services.values():
            service.close()
        self._thread.join(3)

    def _start_background(self) -> None:
        self._whole.wait()
        if self.stays_open(_BACKGROUND_DELAY_SECONDS):
            for module in iter_modules(background.__path__):
                threading.Thread(target=self._run, args=[module.name], daemon=True).start()

    def _run(self, name: str) -> None:
        try:
            import_module(f"{background.__name__}.{name}").run(self)
        except Exception:  # The thread's last stop.
            if not self._stop.is_set():
                log.exception("Background work (%s) stopped in %s", name, self.vault.root)

    def _history_size(self) -> int:
        changes = (change for step in self._history.values() for change in step)
        return sum(len(change.before or "") + len(change.after or "") for change in changes)

    def _on_progress(self, done: int, total: int) -> None:
        if self._stop.is_set():
            raise ReverieError("This vault has been closed.")
        # Lesser work must not take the place of the first reading's count.
        if done and total > _FEWEST_FOR_PROGRESS and total >= len(self._index.unread):
            self.progress = (done, total) if done < total else None
            self.notify()

    def _read_first(self) -> None:
        index = self._index
        index.refresh()
        for _ in read_in_rounds(index):
            if not self._ready.is_set():
                self._ready.set()
                from reverie.index.fulltext import FullText

                FullText(index).prepare(self.give_way)
            self.notify()
        _ = index.tasks  # Read here, where the page can be shown the progress.
        self._ready.set()
        self._whole.set()
        self.notify()

    def _refresh(self, paths: set[str] | None) -> None:
        with self._reading:
            before = self._index.revision
            self._index.refresh(paths)
            self._index.read_changes(before)
            _ = self._index.tasks
        self.notify()

    def _follow(self) -> None:
        try:
            self._read_first()
            from reverie.vault.watch import watch

            for paths in watch(self.vault, lambda: self._index.watched_folders, self._stop):
                self._refresh(paths)
                self.publish("files", paths)
        except Exception as error:  # The thread's last stop: the page must not go stale in silence.
            self._failure = f"Reverie stopped following this vault: {error}"
            if not self._stop.is_set():
                log.exception("Stopped following %s", self.vault.root)
        finally:
            self._ready.set()
            self._whole.set()
            self._index.close()
            self.notify()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None
