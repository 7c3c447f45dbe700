"""The generated rules file, by which the whole snapshot reaches Claude Code.

The client cuts a hook's output at 10,000 characters, but reads its rules after the hook has run.
"""

import os
import re

from reverie.errors import FormatError
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently

_FOLDER = ".claude/rules/reverie"
SNAPSHOT = f"{_FOLDER}/snapshot.md"
IGNORE = f"{_FOLDER}/.gitignore"

_LEAD = (
    "Reverie writes this file at the start of each session; do not edit it. The block below is "
    "this project's memory. Work by its core files as you would by these rules."
)


def as_rule(snapshot: str) -> str:
    """In a code block the client follows no `@path` and drops nothing, so the text stays exact."""
    fence = "`" * (max(map(len, re.findall("```+", snapshot)), default=2) + 1)
    return f"{_LEAD}\n\n{fence}markdown\n{snapshot}{fence}\n"


def write(vault: Vault, snapshot: str) -> None:
    """It is rebuilt every time, so it needs no lock or fsync. No link is written through."""
    folder = vault.resolve(_FOLDER)
    if (vault.root / _FOLDER).is_symlink():
        raise FormatError(f"{_FOLDER} is a symbolic link")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in ((IGNORE, "*\n"), (SNAPSHOT, as_rule(snapshot))):
        if not (vault.root / path).is_symlink() and read_leniently(vault, path) == text:
            continue
        draft = folder / f".reverie-{os.urandom(6).hex()}.tmp"
        try:
            draft.write_bytes(text.encode())
            draft.replace(vault.root / path)
        finally:
            draft.unlink(missing_ok=True)
