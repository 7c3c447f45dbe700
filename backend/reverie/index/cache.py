"""The SQLite file that keeps parsed files between runs. Losing it costs only time."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from reverie.formats.text import file_stem
from reverie.vault.location import Vault
from reverie.vault.user_folders import cache_folder

T = TypeVar("T")
Row = tuple[int, bytes | None]  # A file's stamp, and what its reader returned.

_SCHEMA_VERSION = 1
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp INT, parsed BLOB, checksum INT);
"""
_BUSY_SECONDS = 1


def cache_file(vault: Vault) -> Path:
    # Two roots with one checksum would only share rows, and each row is validated by its stamp.
    place = zlib.crc32(os.fsencode(vault.root))
    return cache_folder() / f"{file_stem(vault.name)}-{place:08x}-{_SCHEMA_VERSION}.sqlite"


class Cache:
    def __init__(self, vault: Vault) -> None:
        self._file = cache_file(vault)
        self._connection: sqlite3.Connection | None = None

    def load(self) -> dict[str, Row]:
        def read(db: sqlite3.Connection) -> dict[str, Row]:
            # SQLite does not notice damage within a value, hence the checksum.
            rows = db.execute("SELECT path, stamp, CAST(parsed AS BLOB), checksum FROM files")
            return {
                path: (stamp, parsed)
                for path, stamp, parsed, checksum in rows
                if checksum == (zlib.crc32(parsed) if parsed else -1)
            }

        return self._attempt(read) or {}

    def store(self, rows: dict[str, Row], removed: Iterable[str]) -> None:
        def write(db: sqlite3.Connection) -> None:
            with db:
                db.executemany("DELETE FROM files WHERE path = ?", ((path,) for path in removed))
                db.executemany(
                    "REPLACE INTO files VALUES (?, ?, ?, ?)",
                    (
                        (path, stamp, parsed, zlib.crc32(parsed) if parsed else -1)
                        for path, (stamp, parsed) in rows.items()
                    ),
                )

        self._attempt(write)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if the cache is busy, unwritable or damaged. A damaged one is deleted."""
        try:
            if self._connection is None:
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._connection = sqlite3.connect(
                    self._file, _BUSY_SECONDS, check_same_thread=False
                )
                self._connection.executescript(_SCHEMA)
            return work(self._connection)
        except OSError:
            return None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            self.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                for suffix in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        os.unlink(f"{self._file}{suffix}")
            return None
