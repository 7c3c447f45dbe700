"""The SQLite file that keeps what was parsed between runs. Losing it costs only time."""

import os
import pickle
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from reverie.vault.location import Vault
from reverie.vault.programs import FROZEN
from reverie.vault.user_folders import cache_folder

T = TypeVar("T")

_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA wal_autocheckpoint = 48; -- Each new process reads the whole log first.
PRAGMA journal_size_limit = 8000000;
PRAGMA temp_store = MEMORY;
CREATE TABLE IF NOT EXISTS blobs (name TEXT PRIMARY KEY, version INT, checksum INT, value BLOB);
"""
_BUSY_SECONDS = 0.3
_RETRY_SECONDS = 2


def cache_file(vault: Vault) -> Path:
    # Two roots with one checksum would only share rows, and each row is validated by its stamp.
    name = "".join(filter(str.isalnum, vault.name))[:40]
    kind = "-bundle" if FROZEN else ""  # Or each would undo the other's.
    return cache_folder() / f"{name}-{zlib.crc32(os.fsencode(vault.root)):08x}{kind}.sqlite"


class Cache:
    """Named values. Those that another `version` of the program stored are never unpickled."""

    def __init__(self, vault: Vault, version: int) -> None:
        # During a large fill, a second thread shares the connection.
        self.turn = threading.RLock()
        self._file = cache_file(vault)
        self._version = version
        self._connection: sqlite3.Connection | None = None
        self._has_schema = False
        self._busy_until = 0.0
        self._mapped_bytes = 0
        self._unstored: dict[str, object] = {}

    def load(self, prefix: str) -> dict[str, Any]:
        """The values whose names start with `prefix`."""

        def read(db: sqlite3.Connection) -> dict[str, Any]:
            rows = db.execute(
                "SELECT name, checksum, CAST(value AS BLOB) FROM blobs"
                " WHERE name >= ?1 AND name < ?1 || char(1114111) AND version = ?2",
                (prefix, self._version),
            )
            # SQLite does not notice damage within a value, hence the checksum.
            return {
                name: pickle.loads(value)
                for name, checksum, value in rows
                if value and checksum == zlib.crc32(value)
            }

        with self.turn:
            return self.attempt(read) or {}

    def store(self, values: Mapping[str, object]) -> None:
        """Within a question's transaction, they wait for the next call."""
        self._unstored |= values
        if not self._unstored or (self._connection and self._connection.in_transaction):
            return
        values, self._unstored = self._unstored, {}

        def write(db: sqlite3.Connection) -> None:
            pickles = {name: pickle.dumps(value) for name, value in values.items()}
            with db:
                db.executemany(
                    "REPLACE INTO blobs VALUES (?, ?, ?, ?)",
                    [(name, self._version, zlib.crc32(it), it) for name, it in pickles.items()],
                )

        if not self.is_busy:
            with self.turn:
                self.attempt(write)

    @property
    def is_busy(self) -> bool:
        """Whether another process kept us from writing a moment ago."""
        return time.monotonic() < self._busy_until

    def close(self) -> None:
        if self._connection:
            self._guard_mapping()
            self._connection.close()
            self._connection, self._mapped_bytes = None, 0

    def _guard_mapping(self) -> None:
        """SQLite maps its -shm file, so a cleaner that empties it would crash us with SIGBUS."""
        with suppress(OSError):
            size = os.path.getsize(shared := f"{self._file}-shm")
            if size < self._mapped_bytes:
                os.truncate(shared, self._mapped_bytes)
            self._mapped_bytes = max(size, self._mapped_bytes)

    def attempt(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if the cache is busy, unwritable or damaged. A damaged one is deleted."""
        try:
            if self._connection is None:
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._connection = sqlite3.connect(
                    self._file, _BUSY_SECONDS, check_same_thread=False
                )
                self._has_schema = False
            if not self._has_schema:
                self._connection.executescript(_SCHEMA)
                self._has_schema = True
            self._guard_mapping()
            return work(self._connection)
        except OSError:
            return None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                self._busy_until = time.monotonic() + _RETRY_SECONDS
            else:
                self.close()
                for suffix in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        os.unlink(f"{self._file}{suffix}")
            return None
