"""Showing a file in another program. None of these ways runs a file, whoever wrote it."""

from typing import Literal
from urllib.parse import quote

from reverie.errors import NotFoundError, ReverieError
from reverie.notes.kinds import kind_of
from reverie.vault import programs
from reverie.vault.location import Vault
from reverie.vault.writing import reading

Program = Literal["obsidian", "file-manager", "pdf-viewer"]


def open_in(vault: Vault, path: str, program: Program) -> None:
    with reading(path):
        file = vault.resolve(path)
    if not file.is_file():
        raise NotFoundError(f"{path} no longer exists.")
    if program == "obsidian":
        programs.hand_over(f"obsidian://open?path={quote(str(file), safe='')}")
    elif program == "file-manager":
        programs.reveal(file)
    elif kind_of(file.name) == "pdf" and _starts_like_a_pdf(str(file)):
        programs.hand_over(str(file))
    else:
        raise ReverieError(f"{path} is not a PDF.")


def _starts_like_a_pdf(file: str) -> bool:
    """Some desktops choose the program by a file's content, not its name."""
    with open(file, "rb") as stream:
        return stream.read(5) == b"%PDF-"
