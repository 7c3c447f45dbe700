"""Reading a file's text for the editor, and saving it without overwriting anyone else's edit."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from reverie.errors import FormatError, NotFoundError, ReverieError
from reverie.formats import frontmatter
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.merge import Side, merge, with_line_ends
from reverie.formats.note_reader import is_drawing
from reverie.formats.text import BOM, newline_of, with_lf
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault.scan import is_note_name
from reverie.vault.writing import Files, reading


@dataclass
class Body:
    text: str  # With LF line ends, whatever the file has.
    hash: str


@dataclass
class TextEdit:
    text: str
    base_hash: str
    base_text: str | None = None  # Sent only once the hash has turned out to be stale.
    keep: Side | None = None  # The user's choice for the lines that both have changed.


@dataclass
class BodySave:
    """`stale` asks for the text that the edit started from; `body` is what the file now holds."""

    outcome: Literal["saved", "stale", "conflict"]
    body: Body


def hashed(markdown: str) -> Body:
    text = with_lf(markdown)
    return Body(text, hashlib.sha256(text.encode()).hexdigest())


def is_note(path: str) -> bool:
    return is_note_name(path.rpartition("/")[2])


def note_text(files: Files, path: str) -> str:
    if not is_note(path):
        raise ReverieError(f"{path} is not a Markdown file.")
    text = files.read(path)
    if text is None:
        raise NotFoundError(f"{path} no longer exists.")
    return text


def whole(text: str) -> Frontmatter:
    """A file as if it had no properties, so that all of it but a BOM is its body."""
    return Frontmatter(text, int(text.startswith(BOM)))


def leniently(text: str) -> tuple[Frontmatter, FormatError | None]:
    """A note whose properties are broken can still be read, and mended."""
    try:
        return frontmatter.read(text), None
    except FormatError as error:
        return whole(text), error


def save_text(
    index: Index, path: str, edit: TextEdit, *, stamp_body: Callable[[str], str] | None = None
) -> Saved[BodySave]:
    """Save a whole file; or, given how to mark the file as updated, what is below its properties."""

    def work(files: Files) -> BodySave:
        text = note_text(files, path)
        if is_drawing(path, leniently(text)[0]):
            raise ReverieError(f"{path} is a drawing. Edit it in Obsidian.")
        with reading(path):
            block = frontmatter.read(text) if stamp_body else whole(text)
            on_disk, edited = hashed(block.body), with_lf(edit.text)
            if on_disk.hash != edit.base_hash:
                if edit.base_text is None:
                    return BodySave("stale", on_disk)
                merged = merge(with_lf(edit.base_text), edited, on_disk.text, edit.keep)
                if merged is None:
                    return BodySave("conflict", on_disk)
                edited = merged
            if edited != on_disk.text:
                body = with_line_ends(block.body, edited, newline_of(text))
                head = text[: block.body_start]
                files.write(path, stamp_body(block.with_body(body)) if stamp_body else head + body)
        return BodySave("saved", hashed(edited))

    return save(index, work)
