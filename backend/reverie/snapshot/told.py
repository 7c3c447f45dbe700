"""What one session has been told already, so that it never pays for the same thing twice."""

import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress

from reverie.index.cache import cache_file
from reverie.vault.location import Vault

_KEPT_SECONDS = 60 * 86_400


def _mark(name: str) -> str:
    return f"{zlib.crc32(name.encode(errors='replace')):08x}"


class Told:
    """Without a session id, nothing is kept."""

    def __init__(self, vault: Vault, session_id: str) -> None:
        self._folder = cache_file(vault).with_suffix(".sessions")
        self._file = self._folder / _mark(session_id) if session_id else None
        self._marks: set[str] = set()
        with suppress(OSError):
            self._marks.update(
                self._file.read_text("utf-8", "replace").split() if self._file else ()
            )

    def __contains__(self, name: str) -> bool:
        return _mark(name) in self._marks

    def add(self, names: Iterable[str]) -> None:
        new = set(map(_mark, names)) - self._marks
        self._marks |= new
        if new and self._file:
            with suppress(OSError):  # It is only a cache.
                self._folder.mkdir(parents=True, exist_ok=True)
                with self._file.open("a", encoding="utf-8") as stream:
                    stream.write(f" {' '.join(new)}\n")

    def forget_old_sessions(self) -> None:
        """Each session tidies the sixteenth of them whose names start as its own does."""
        start = self._file.name[0] if self._file else ""
        with suppress(OSError):
            for entry in os.scandir(self._folder):
                if entry.name[0] == start and time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                    os.unlink(entry)
