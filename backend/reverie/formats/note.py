"""What the index keeps of any Markdown file. Reading one is `note_reader`'s job."""

from typing import NamedTuple


class Note(NamedTuple):
    path: str
    title: str  # Its `name` or `title` property, else its file name.
    description: str = ""
    lead: str = ""  # The first paragraph, cut to a few lines.
    tags: tuple[str, ...] = ()  # From the properties and the text, without `#`.
    aliases: tuple[str, ...] = ()
    pinned: bool = False
    type: str | None = None
    status: str | None = None
    date: str | None = None  # The latest day that its properties name for it.
    size: int = 0  # In characters.
    tracked_sources: tuple[str, ...] = ()
    last_verified: str | None = None
    id: str | None = None
    related_tasks: tuple[str, ...] = ()
    is_drawing: bool = False
    written: str | None = None  # The earliest day that its properties name for it.
    hides_paths: bool = False  # It may hold an HTML image or a base, which give no `Link`.


class Link(NamedTuple):
    """A link or embed as written, not yet resolved to a file."""

    target: str  # Empty for the note itself.
    anchor: str  # A heading or `^block`, if any.
    label: str
    line: int
    is_wiki: bool = True  # `[[target]]`, not `[label](target)`.
