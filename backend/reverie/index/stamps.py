"""Telling from `stat` alone whether a cached parse still holds."""

import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from reverie import formats
from reverie.errors import FormatError
from reverie.vault.files import read_text
from reverie.vault.location import Vault
from reverie.vault.programs import FROZEN
from reverie.vault.scan import Stamp

_FINE_CLOCK_TICK_NS = 20_000_000
_COARSE_CLOCK_TICK_NS = 2_000_000_000


def _source_files(folder: str) -> Iterator[os.stat_result]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.stat()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _source_files(entry.path)


@cache
def code_version(module_file: str) -> int:
    """A number that changes whenever that module's package does, so nobody has to remember to."""
    if FROZEN:  # The window and the command must agree, so both look at one.
        program = "reverie.exe" if sys.platform == "win32" else "reverie"
        files = [os.stat(os.path.join(os.path.dirname(sys.executable), program))]
    else:
        files = list(_source_files(os.path.dirname(module_file)))
    return hash(tuple(sorted((info.st_mtime_ns, info.st_size) for info in files)))


def parser_version() -> int:
    return hash((code_version(__file__), code_version(formats.__file__)))


def text_checksum(vault: Vault, paths: Iterable[str]) -> int:
    checksum = 0
    for path in paths:
        try:
            exists = os.path.lexists(f"{vault.root}/{path}")
            text = read_text(vault.resolve(path)) if exists else None
        except FormatError as error:
            text = error.cause
        checksum = zlib.crc32(f"{path}\0{text}".encode(), checksum)
    return checksum


def stamper(vault: Vault, version: int) -> Stamp:
    inodes = sys.platform != "win32"  # There a listing gives none, though `stat` does.
    settled = time.time_ns() - _COARSE_CLOCK_TICK_NS

    def stamp(path: str, info: os.stat_result) -> int:
        written = info.st_mtime_ns
        plain = hash((version, written, info.st_ctime_ns, info.st_size, inodes and info.st_ino))
        if written < settled:
            return plain
        # Just after a write another could land within the same tick of the file clock, unseen.
        tick = _FINE_CLOCK_TICK_NS if written % 1_000_000_000 else _COARSE_CLOCK_TICK_NS
        is_fresh = abs(time.time_ns() - written) <= tick
        return hash((plain, text_checksum(vault, [path]))) if is_fresh else plain

    return stamp
