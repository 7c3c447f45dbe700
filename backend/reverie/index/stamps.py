"""Telling from `stat` alone whether a cached parse still holds."""

import os
import sys
import time
from functools import cache

UNSETTLED = 0
_FINE_CLOCK_TICK_NS = 20_000_000
_COARSE_CLOCK_TICK_NS = 2_000_000_000


@cache
def parser_version() -> int:
    """A number that changes whenever the code that parses does, so nobody has to remember to."""
    if getattr(sys, "frozen", False):
        files = [os.stat(sys.executable)]
    else:
        package = os.path.dirname(os.path.dirname(__file__))
        folders = (os.scandir(f"{package}/{name}") for name in ("formats", "index"))
        files = [
            entry.stat() for folder in folders for entry in folder if entry.name.endswith(".py")
        ]
    return hash(tuple(sorted((info.st_mtime_ns, info.st_size) for info in files)))


def stamp(info: os.stat_result, version: int) -> int:
    return hash((version, info.st_mtime_ns, info.st_ctime_ns, info.st_size, info.st_ino))


def is_settled(info: os.stat_result) -> bool:
    """False just after a write, when another could land within the same tick of the file clock."""
    has_fractions = info.st_mtime_ns % 1_000_000_000
    tick = _FINE_CLOCK_TICK_NS if has_fractions else _COARSE_CLOCK_TICK_NS
    return abs(time.time_ns() - info.st_mtime_ns) > tick
