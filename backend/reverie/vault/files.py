"""Reading one file, and replacing one so that a crash leaves the old text or the new."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from reverie.errors import FormatError

MAX_FILE_BYTES = 20 * 1024 * 1024
PASSING_FAULT = "it cannot be read just now"
# Windows also says EACCES of a file that another program has open for a moment.
_LASTING_FAULTS = (errno.ELOOP,) if sys.platform == "win32" else (errno.EACCES, errno.ELOOP)
_IN_USE_ON_WINDOWS = (5, 32)  # ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.
_PAUSES = (0.002, 0.01, 0.05, 0.1, 0.2, 0.4, 0.8)


def read_text(file: Path | str, info: os.stat_result | None = None) -> str | None:
    """The exact text, with its BOM and line ends; None if there is no such file."""
    try:
        info = info or os.stat(file)
        if not stat.S_ISREG(info.st_mode):
            raise FormatError("it is not a regular file")
        if info.st_size > MAX_FILE_BYTES:
            raise FormatError("it is larger than the limit of 20 MB")
        with open(file, "rb", buffering=0) as stream:
            return stream.readall().decode()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError("it is not UTF-8 text; save it again as UTF-8", line) from error
    except OSError as error:
        cause = "it cannot be read" if error.errno in _LASTING_FAULTS else PASSING_FAULT
        raise FormatError(f"{cause} ({error.strerror})") from error


def write_draft(file: Path, content: bytes, mode: int | None, prefix: str = ".reverie-") -> Path:
    """Put `content` safely on disk beside `file`, ready to be renamed over it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{prefix}{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode is not None:
                draft.chmod(mode)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    return draft


def sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows and some network drives cannot, and say so."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def once_free(action: Callable[[], object]) -> None:
    """Windows neither replaces nor removes a file while anyone reads it, our own watcher included."""
    for pause in _PAUSES:
        try:
            action()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE_ON_WINDOWS:
                raise
        time.sleep(pause)
    action()


def replace_file(file: Path, text: str) -> None:
    draft = write_draft(file, text.encode(), None)
    once_free(lambda: draft.replace(file))
    sync_folder(file.parent)
