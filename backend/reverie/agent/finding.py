"""Where the user's Claude Code is."""

import os
from pathlib import Path

from reverie.errors import ReverieError
from reverie.vault.programs import find_program

# Installers that only a shell's profile puts on PATH, below the user's home.
_PLACES = (
    ".claude/local/claude",
    ".nvm/versions/node/*/bin/claude",
    ".local/share/fnm/node-versions/*/installation/bin/claude",
    "Library/Application Support/fnm/node-versions/*/installation/bin/claude",
    ".local/share/mise/installs/node/*/bin/claude",
    ".asdf/installs/nodejs/*/bin/claude",
    ".local/share/pnpm/claude",
    "Library/pnpm/claude",
)


def _runs(file: Path) -> bool:
    return file.is_file() and os.access(file, os.X_OK)


def find_claude() -> str:
    if named := os.environ.get("REVERIE_CLAUDE"):
        file = Path(os.path.expanduser(named)).absolute()
        if not _runs(file):
            raise ReverieError(
                f"Claude Code is not installed at {file}, which REVERIE_CLAUDE names. "
                "Install it there, or correct or unset that variable."
            )
        return str(file)
    if on_path := find_program("claude"):
        return on_path
    found = [file for place in _PLACES for file in Path.home().glob(place) if _runs(file)]
    if not found:
        raise ReverieError(
            "Claude Code is not installed. Get it from https://claude.com/claude-code, and run "
            "`claude` once to log in. If it is installed, set REVERIE_CLAUDE to its path."
        )
    return str(max(found, key=lambda file: file.stat().st_mtime))
