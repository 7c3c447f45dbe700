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
        handler = logging.handlers.RotatingFileHandler(log_file(), "a", 1_000_000, 1, "utf-8")
    except OSError:  # An unwritable log folder is no reason not to start.
        handler = logging.StreamHandler()
    form = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=logging.WARNING, format=form, handlers=[handler])
