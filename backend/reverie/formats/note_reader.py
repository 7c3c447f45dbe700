"""Reading a note's properties, tags and links."""

from reverie.formats.frontmatter import Frontmatter
from reverie.formats.note import Link, Note
from reverie.formats.task import stem


def read(path: str, block: Frontmatter) -> tuple[Note, list[Link]]:
    note = Note(
        path,
        title=block.string("name") or block.string("title") or stem(path),
        description=block.string("description") or block.string("summary") or "",
        tags=tuple(tag.lstrip("#") for tag in block.strings("tags")),
        aliases=tuple(block.strings("aliases")),
        pinned=(block.string("pinned") or "").lower() == "true",
        type=block.string("type"),
        status=block.string("status"),
        size=len(block.text),
    )
    return note, []
