"""The app's log file."""

import logging
import logging.handlers
from pathlib import Path

from reverie.vault.user_folders import log_folder


def log_file() -> Path:
    return log_folder() / "reverie.log"


def start_logging() -> None:
    handler: logging.Handler
    try:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        log_file().touch()
        # Opened late: Windows cannot rotate it while the window's process holds it too.
        handler = logging.handlers.RotatingFileHandler(
            log_file(), "a", 1_000_000, 1, "utf-8", delay=True
        )
    except OSError:  # An unwritable log folder is no reason not to start.
        handler = logging.StreamHandler()
    form = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=logging.WARNING, format=form, handlers=[handler])
