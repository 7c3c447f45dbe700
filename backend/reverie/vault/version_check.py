"""The daily check for a newer version: starting it, and its cached answer.

Hooks call this, so it stays light. `reverie upgrade --check` does the asking.
"""

import json
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

from reverie.errors import ReverieError
from reverie.vault import programs
from reverie.vault.user_folders import cache_folder

_DAY = 24 * 60 * 60


def is_enabled() -> bool:
    return os.environ.get("REVERIE_VERSION_CHECK", "").lower() not in ("0", "false", "no", "off")


def _file(suffix: str) -> Path:
    """Two installs on one machine have their own versions and origins."""
    install = zlib.crc32(os.fsencode(programs.own_command()[0]))
    return cache_folder() / f"version-{install:08x}.{suffix}"


def _installed_at() -> int:
    """Changes with any reinstall, and costs far less than reading the package's version."""
    return os.stat(programs.own_command()[0]).st_mtime_ns


def _is_due() -> bool:
    try:
        return abs(time.time() - _file("asked").stat().st_mtime) >= _DAY
    except FileNotFoundError:
        return True


def start_if_due() -> None:
    """Start the check, detached, unless one was started in the last 24 hours. Never fails."""
    with suppress(OSError, ReverieError):
        if not is_enabled() or not _is_due():
            return
        from reverie.vault.writing import locked

        with locked(_file("lock")):
            if _is_due():
                _file("asked").touch()
                programs.start([*programs.own_command(), "upgrade", "--check"], cache_folder())


def save_answer(newer: str | None) -> None:
    from reverie.vault.files import replace_file

    with suppress(OSError):  # It is only a cache.
        replace_file(_file("json"), json.dumps({"installed": _installed_at(), "newer": newer}))


def _answer() -> dict[str, object]:
    with suppress(OSError, ValueError):
        answer = json.loads(_file("json").read_bytes())
        if isinstance(answer, dict) and answer.get("installed") == _installed_at():
            return answer
    return {}


def answered_at() -> float | None:
    """When the origin last answered, in seconds since 1970."""
    return _file("json").stat().st_mtime if _answer() else None


def newer_version() -> str | None:
    """The newer version that the last check found, such as "1.2.0". Never asks the origin."""
    newer = _answer().get("newer")
    return newer if isinstance(newer, str) else None
