"""The full-text tables of the cache, brought up to date when they are asked."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeVar

from reverie.index import stamps
from reverie.index.index import Index
from reverie.vault import location

T = TypeVar("T")

_SCHEMA = (
    "DROP TABLE IF EXISTS searched",
    "DROP TABLE IF EXISTS passages",
    "DROP TABLE IF EXISTS texts",
    "DROP TABLE IF EXISTS words",
    "CREATE TABLE searched (path TEXT PRIMARY KEY, stamp INT) WITHOUT ROWID",
    """CREATE TABLE passages (id INTEGER PRIMARY KEY, path, item, line, kind, tags, title,
       is_opening)""",
    "CREATE INDEX passages_by_path ON passages (path)",
    "CREATE TABLE texts (id INTEGER PRIMARY KEY, about, text)",
    """CREATE VIRTUAL TABLE words USING fts5(title, about, headings, text, content='',
       tokenize="porter unicode61 remove_diacritics 0 categories 'L* N* M*'")""",
    "INSERT INTO words (words, rank) VALUES ('hashsize', 16000000)",
    "INSERT INTO words (words, rank) VALUES ('automerge', 16)",
)
_BATCH = 1000
_BACKGROUND_BATCH = 100


def ask(index: Index, question: Callable[[sqlite3.Connection], T]) -> T:
    """Answer from tables that match the files. Without a usable cache they are built in memory."""

    def answer(db: sqlite3.Connection) -> tuple[T]:
        _catch_up(index, db)
        return (question(db),)

    with index.lock:
        # The first attempt deletes a damaged cache.
        if found := index.cache.attempt(answer) or index.cache.attempt(answer):
            return found[0]
        with closing(sqlite3.connect(":memory:")) as db:
            return answer(db)[0]


def prepare(index: Index) -> None:
    """Do the work of the first `ask` ahead of time, in steps between which others get the index."""
    with index.preparing:
        with index.lock:
            stale = index.cache.attempt(partial(_stale, index)) or []
        for done in range(0, len(stale), _BACKGROUND_BATCH):
            batch = stale[done : done + _BACKGROUND_BATCH]
            with index.lock:
                index.report_progress(0, 0)
                index.cache.attempt(partial(_renew, index, paths=batch))
            time.sleep(0.005)


@contextmanager
def _writing(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def _state(db: sqlite3.Connection) -> tuple[int, int] | None:
    """The version of the program that filled the tables, and the fingerprint that they match."""
    db.execute("CREATE TABLE IF NOT EXISTS search_state (version INT, fingerprint INT)")
    row: tuple[int, int] | None = db.execute("SELECT * FROM search_state").fetchone()
    return row


def _has_tables(db: sqlite3.Connection) -> bool:
    state = _state(db)
    return state is not None and state[0] == stamps.parser_version()


def _is_current(index: Index, db: sqlite3.Connection) -> bool:
    return _state(db) == (stamps.parser_version(), index.fingerprint)


def _ensure_tables(db: sqlite3.Connection) -> None:
    """Call while writing."""
    if not _has_tables(db):
        for statement in _SCHEMA:
            db.execute(statement)
        db.execute("DELETE FROM search_state")
        db.execute("INSERT INTO search_state VALUES (?, NULL)", [stamps.parser_version()])


def _stale(index: Index, db: sqlite3.Connection) -> list[str]:
    if _is_current(index, db):
        return []
    changelog = index.vault.in_home(location.CHANGELOG)
    wanted = {
        path: stamp
        for path, stamp in index.stamps.items()
        if path[-5:] != ".json" or path == changelog
    }
    if not _has_tables(db):
        return list(wanted)
    stored = dict(db.execute("SELECT path, stamp FROM searched"))
    return [path for path, stamp in wanted.items() if stored.pop(path, None) != stamp] + [*stored]


def _catch_up(index: Index, db: sqlite3.Connection) -> None:
    if _is_current(index, db):
        return
    others_wrote = db.execute("PRAGMA data_version").fetchone()
    stale = _stale(index, db)
    if len(stale) > _BATCH:
        _ = index.notes, index.tasks  # Much quicker all at once than file by file.
    for done in range(0, len(stale), _BATCH):
        index.report_progress(done, len(stale))
        _renew(index, db, stale[done : done + _BATCH])
    index.report_progress(len(stale), len(stale))
    with _writing(db):
        _ensure_tables(db)
        if db.execute("PRAGMA data_version").fetchone() == others_wrote or not _stale(index, db):
            db.execute(
                "UPDATE search_state SET fingerprint = ?"
                " WHERE NOT EXISTS (SELECT 1 FROM searched WHERE stamp IS NULL)",
                [index.fingerprint],
            )


def _renew(index: Index, db: sqlite3.Connection, paths: list[str]) -> None:
    from reverie.index.passages import Passage, columns, passages_of

    home = index.vault.home
    read = {path: passages_of(index, home, path) for path in paths if path in index.stamps}
    new = [passage for passages in read.values() for passage in passages or ()]
    indexed = [columns(passage) for passage in new]
    with _writing(db):
        _ensure_tables(db)
        db.execute("UPDATE search_state SET fingerprint = NULL")
        for path in paths:
            old = "SELECT * FROM passages JOIN texts USING (id) WHERE path = ?"
            for number, *passage in db.execute(old, [path]).fetchall():
                # The index keeps no text of its own, so it must be told what to forget.
                db.execute(
                    "INSERT INTO words (words, rowid, title, about, headings, text)"
                    " VALUES ('delete', ?, ?, ?, ?, ?)",
                    (number, *columns(Passage(*passage))),
                )
                db.execute("DELETE FROM passages WHERE id = ?", [number])
                db.execute("DELETE FROM texts WHERE id = ?", [number])
            db.execute("DELETE FROM searched WHERE path = ?", [path])
        first = db.execute("SELECT ifnull(max(id), 0) + 1 FROM passages").fetchone()[0]
        numbered = list(enumerate(new, first))
        db.executemany(
            "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(n, *it[:7]) for n, it in numbered],
        )
        db.executemany("INSERT INTO texts VALUES (?, ?, ?)", [(n, *it[7:]) for n, it in numbered])
        db.executemany(
            "INSERT INTO searched VALUES (?, ?)",
            [(path, None if it is None else index.stamps[path]) for path, it in read.items()],
        )
        db.executemany(
            "INSERT INTO words (rowid, title, about, headings, text) VALUES (?, ?, ?, ?, ?)",
            [(n, *it) for n, it in enumerate(indexed, first)],
        )
