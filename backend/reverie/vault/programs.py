"""Starting other programs, always from an argument list."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from reverie.errors import ReverieError


def run(
    arguments: Sequence[str], cwd: Path | None = None, timeout: float = 30
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        arguments,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=False,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def start(arguments: Sequence[str]) -> None:
    """Start a program that carries on without us."""
    nowhere = subprocess.DEVNULL
    subprocess.Popen(
        arguments, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
    )


def open_link(url: str) -> None:
    """Other schemes can start any program, so a note must not be able to name them."""
    if not re.fullmatch(r"(?i)(https?://|mailto:)[^\0-\x20]+", url):
        raise ReverieError("Only http, https and mailto links can be opened.")
    try:
        if sys.platform == "win32":
            os.startfile(url)
        else:
            start(["open" if sys.platform == "darwin" else "xdg-open", url])
    except OSError as error:
        raise ReverieError(f"Could not open the link ({error}).") from error
