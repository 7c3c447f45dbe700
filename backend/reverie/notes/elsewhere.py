"""Showing a file in another program. None of these ways runs a file, whoever wrote it."""

import re
from typing import Literal
from urllib.parse import quote

from reverie.errors import NotFoundError, ReverieError
from reverie.notes.kinds import kind_of
from reverie.vault import programs
from reverie.vault.location import Vault
from reverie.vault.writing import reading

Program = Literal["obsidian", "file-manager", "viewer"]

_MEDIA = rb"\0...(ftyp|moov|mdat|wide)|\x1aE\xdf\xa3|OggS|RIFF|fLaC|ID3"
_STARTS = {"pdf": rb"%PDF-", "audio": _MEDIA, "video": _MEDIA}


def open_in(vault: Vault, path: str, program: Program) -> None:
    with reading(path):
        file = vault.resolve(path)
    if not file.is_file():
        raise NotFoundError(f"{path} no longer exists.")
    if program == "obsidian":
        programs.hand_over(f"obsidian://open?path={quote(str(file), safe='')}")
    elif program == "file-manager":
        programs.reveal(file)
    elif _is_as_named(str(file)):
        programs.hand_over(str(file))
    else:
        raise ReverieError(f"{path} is not the PDF, sound or video that its name says.")


def _is_as_named(file: str) -> bool:
    """Some desktops choose the program by a file's content, not its name."""
    start = _STARTS.get(kind_of(file))
    with open(file, "rb") as stream:
        return bool(start and re.match(start, stream.read(12), re.DOTALL))
