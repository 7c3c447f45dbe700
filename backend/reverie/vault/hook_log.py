"""The log of hooks' own failures, which nobody would see otherwise. `doctor` shows it."""

import time
import traceback
from contextlib import suppress
from pathlib import Path

from reverie.errors import ReverieError
from reverie.vault.user_folders import log_folder

_MOST_BYTES = 200_000


def hook_log_file() -> Path:
    return log_folder() / "hooks.log"


def record_failure(event: str, error: BaseException) -> None:
    """One line each. A log that cannot be written must not fail the hook."""
    cause = " ".join(str(error).split())[:500]
    if not isinstance(error, ReverieError) and error.__traceback__:
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause += f" ({type(error).__name__} at {Path(place.filename).name}:{place.lineno})"
    file = hook_log_file()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.exists() and file.stat().st_size > _MOST_BYTES:
            file.replace(file.with_suffix(".old.log"))
        with file.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {event}: {cause}\n")


def recent_failures(days: int = 7) -> list[str]:
    """Oldest first."""
    since = time.strftime("%Y-%m-%d", time.localtime(time.time() - days * 86_400))
    try:
        lines = hook_log_file().read_text("utf-8", "replace").splitlines()
    except OSError:
        return []
    return [line for line in lines if line >= since]
