"""SQL tables in the cache that follow the files, brought up to date when they are asked."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import ClassVar, TypeVar

from reverie.index import stamps
from reverie.index.index import Index

T = TypeVar("T")
Rewrite = Callable[[sqlite3.Connection], None]

_BATCH = 1000
_BACKGROUND_BATCH = 100


@contextmanager
def _writing(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def of_files(db: sqlite3.Connection, statement: str, paths: list[str]) -> sqlite3.Cursor:
    """Run a SELECT or a DELETE on the rows of these files."""
    listed = json.dumps(paths, ensure_ascii=False)
    return db.execute(f"{statement} WHERE path IN (SELECT value FROM json_each(?))", [listed])


def insert(db: sqlite3.Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    """Many rows a statement: `executemany` would wait for the interpreter's lock after each."""
    if not rows:
        return
    most = min(_BATCH, db.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // len(rows[0]))
    for done in range(0, len(rows), most):
        some = rows[done : done + most]
        values = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(some))
        db.execute(f"INSERT INTO {table} VALUES {values}", [it for row in some for it in row])


class Tables(ABC):
    name: ClassVar[str]
    schema: ClassVar[tuple[str, ...]]  # It drops the tables of another version first.

    def __init__(self, index: Index) -> None:
        self.index = index

    def covers(self, path: str) -> bool:
        return not path.endswith(".json")

    @abstractmethod
    def read(self, paths: list[str]) -> tuple[Rewrite, set[str]]:
        """What replaces the rows of these files, some perhaps gone; and those now out of reach."""

    def tidy(self, db: sqlite3.Connection, renewed: int) -> None:  # noqa: B027
        """Upkeep after the rows of so many files were replaced, in proportion to that."""

    def ask(self, question: Callable[[sqlite3.Connection], T], *, so_far: bool = False) -> T:
        """Without a usable cache, the tables are built in memory. `so_far` asks them as they are."""

        def answer(db: sqlite3.Connection) -> tuple[T]:
            if not so_far:
                self._catch_up(db)
            elif not self._has_tables(db):
                with _writing(db):
                    self._ensure_tables(db)
            with db:
                db.execute("BEGIN")  # One state for all of it, while another process rewrites rows.
                return (question(db),)

        cache = self.index.cache
        with self.index.lock:
            # The first attempt deletes a damaged cache.
            if found := cache.attempt(answer) or cache.attempt(answer):
                cache.store({})
                return found[0]
            with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
                return answer(db)[0]

    def prepare(self, give_way: Callable[[], None]) -> bool:
        """Do the work of the next `ask` now, in steps between which others get the index.

        False if it stopped for another process that writes to the cache.
        """
        index = self.index
        with index.lock:
            stale = [it for it in index.cache.attempt(self._stale) or () if it not in index.unread]
        for done in range(0, len(stale), _BACKGROUND_BATCH):
            if done:
                give_way()
            with index.lock:
                index.report_progress(done, len(stale))
                index.cache.attempt(partial(self._step, stale[done : done + _BACKGROUND_BATCH]))
            if index.cache.is_busy:
                break
        if stale:
            index.report_progress(len(stale), len(stale))
        return not index.cache.is_busy

    def is_filling(self) -> bool:
        """Whether `ask` would first have long work to do, of which this does one step.

        False if the cache cannot take that step, as waiting would then gain nothing.
        """
        if self.index.unread:
            return True
        cache = self.index.cache
        with self.index.lock:
            stale = cache.attempt(self._stale) or []
            if len(stale) <= _BATCH:
                return False
            step = partial(self._step, stale[-_BACKGROUND_BATCH:])
            # If the cache is or turns out to be busy, another process is filling it.
            return cache.is_busy or cache.attempt(step) or cache.is_busy

    def _step(self, paths: list[str], db: sqlite3.Connection) -> bool:
        self._renew(db, paths, *self.read(paths))
        self.tidy(db, len(paths))
        return True

    def _state(self, db: sqlite3.Connection) -> tuple[int | None, int | None]:
        """The version of the program that filled the tables, and the fingerprint they match."""
        db.execute(f"CREATE TABLE IF NOT EXISTS {self.name}_state (version INT, fingerprint INT)")
        return db.execute(f"SELECT * FROM {self.name}_state").fetchone() or (None, None)

    def _is_current(self, db: sqlite3.Connection) -> bool:
        return self._state(db) == (stamps.parser_version(), self.index.fingerprint)

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        return self._state(db)[0] == stamps.parser_version()

    def _ensure_tables(self, db: sqlite3.Connection) -> None:
        """Call while writing."""
        if self._has_tables(db):
            return
        for statement in (
            *self.schema,
            f"DROP TABLE IF EXISTS {self.name}_stamps",
            f"CREATE TABLE {self.name}_stamps (path TEXT PRIMARY KEY, stamp INT) WITHOUT ROWID",
            f"DELETE FROM {self.name}_state",
        ):
            db.execute(statement)
        db.execute(f"INSERT INTO {self.name}_state VALUES (?, NULL)", [stamps.parser_version()])

    def _edited(self, db: sqlite3.Connection) -> list[str] | None:
        """Ten times quicker than reading every row, if no file came or went since they matched."""
        index, name = self.index, f"matched:{self.name}/"
        state, names, before = index.cache.load(name).get(name, (None, None, ()))
        if (state, names, len(before)) != (self._state(db), index.names, len(index.stamps)):
            return None
        pairs = zip(index.stamps.items(), before, strict=True)
        return [path for (path, stamp), old in pairs if stamp != old]

    def _stale(self, db: sqlite3.Connection) -> list[str]:
        if self._is_current(db):
            return []
        if (edited := self._edited(db)) is not None:
            return list(filter(self.covers, edited))
        unseen, stale = dict(self.index.stamps), []
        if self._has_tables(db):
            rows = db.execute(f"SELECT path, stamp FROM {self.name}_stamps")
            stale = [path for path, stamp in rows if unseen.pop(path, "gone") != stamp]
        return sorted([*stale, *filter(self.covers, unseen)])  # Rows go in quicker in order.

    def _catch_up(self, db: sqlite3.Connection) -> None:
        if self._is_current(db):
            return
        index = self.index
        others_wrote = db.execute("PRAGMA data_version").fetchone()
        stale = self._stale(db)
        if len(stale) > _BATCH:
            self._fill(db, stale)
        elif stale:
            index.report_progress(0, len(stale))
            self._renew(db, stale, *self.read(stale))
        index.report_progress(len(stale), len(stale))
        with _writing(db):
            self._ensure_tables(db)
            if db.execute("PRAGMA data_version").fetchone() == others_wrote or not self._stale(db):
                db.execute(
                    f"UPDATE {self.name}_state SET fingerprint = ?"
                    f" WHERE NOT EXISTS (SELECT 1 FROM {self.name}_stamps WHERE stamp IS NULL)",
                    [index.fingerprint],
                )
        state = stamps.parser_version(), index.fingerprint
        index.cache.store({f"matched:{self.name}/": (state, index.names, [*index.stamps.values()])})
        self.tidy(db, len(stale))

    def _fill(self, db: sqlite3.Connection, stale: list[str]) -> None:
        """SQLite takes in one batch, on another core, while the next is read."""
        from concurrent.futures import ThreadPoolExecutor

        _ = self.index.notes, self.index.tasks  # Much quicker all at once than file by file.
        with ThreadPoolExecutor(1) as writer:
            writing = writer.submit(lambda: None)
            for done in range(0, len(stale), _BATCH):
                self.index.report_progress(done, len(stale))
                read = self.read(paths := stale[done : done + _BATCH])
                writing.result()
                writing = writer.submit(self._renew, db, paths, *read)
            writing.result()

    def _renew(
        self, db: sqlite3.Connection, paths: list[str], rewrite: Rewrite, out_of_reach: set[str]
    ) -> None:
        known = self.index.stamps
        with self.index.cache.turn, _writing(db):
            self._ensure_tables(db)
            db.execute(f"UPDATE {self.name}_state SET fingerprint = NULL")
            rewrite(db)
            of_files(db, f"DELETE FROM {self.name}_stamps", paths)
            insert(
                db,
                f"{self.name}_stamps",
                [(it, None if it in out_of_reach else known[it]) for it in paths if it in known],
            )
