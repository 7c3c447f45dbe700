"""Reading a note's properties, tags and links."""

import re

from reverie.errors import FormatError
from reverie.formats import markup
from reverie.formats.dates import read_day
from reverie.formats.frontmatter import Frontmatter, key_form
from reverie.formats.note import Link, Note
from reverie.formats.task import stem

_DATE_KEYS = {"date", "created", "created_at", "created_date", "datecreated", "modified"} | {
    "updated",
    "updated_at",
    "updated_date",
    "datemodified",
    "last_updated",
    "last_modified",
}
_BASE = re.compile(r"base(?<=[`~ \t]base)[ \t]*\r?\n")  # Starting with a word makes it quick.
_LEAD_LENGTH = 280
_LEAD_WITHIN = 3000
_NOT_PROSE = (
    r"\s|<!--[\s\S]*?(?:-->|\Z)|%%[\s\S]*?(?:%%|\Z)|(```|~~~)[\s\S]*?(?:\1|\Z)"
    r"|(?:#{1,6}\s|\||!\[|---|\*\*\*\s|<).*"
)
_LEAD = re.compile(rf"(?:{_NOT_PROSE})*+(?P<lead>.+(?:\n(?![ \t]*(?:\n|#+ |```|<!--|%%)).+)*)")


def read(path: str, block: Frontmatter) -> tuple[Note, list[Link]]:
    if is_drawing(path, block):
        return Note(path, stem(path), tags=_tags(block, []), is_drawing=True), []
    links, inline_tags = markup.links_and_tags(block.text, block.body_start)
    days = [_day(block, key) for key in block.entries if key_form(key) in _DATE_KEYS]
    note = Note(
        path,
        title=block.string("name") or block.string("title") or stem(path),
        description=block.string("description") or block.string("summary") or "",
        lead=_lead(block.text[block.body_start : block.body_start + _LEAD_WITHIN]),
        tags=_tags(block, inline_tags),
        aliases=(*block.strings("aliases"), *block.strings("alias")),
        pinned=is_pinned(block),
        type=block.string("type"),
        status=block.string("status"),
        date=max(filter(None, days), default=None),
        written=min(filter(None, days), default=None),
        size=len(block.text),
        tracked_sources=tuple(block.strings("tracked_sources")),
        last_verified=_day(block, "last_verified"),
        id=block.string("id"),
        related_tasks=tuple(block.strings("related_tasks")),
        hides_paths=_hides_paths(block.text),
    )
    return note, [link for link, _ in links]


def _hides_paths(text: str) -> bool:
    return ("<" in text and "<img" in text.lower()) or bool(_BASE.search(text))


def is_pinned(block: Frontmatter) -> bool:
    return (block.string("pinned") or "").lower() in ("true", "yes")


def is_drawing(path: str, block: Frontmatter) -> bool:
    return path.lower().endswith(".excalidraw.md") or "excalidraw-plugin" in block.entries


def _tags(block: Frontmatter, inline: list[str]) -> tuple[str, ...]:
    """Each tag once, as it is first spelled."""
    listed = [*block.strings("tags"), *block.strings("tag")]
    tags: dict[str, str] = {}
    for tag in (*(part.strip("# ") for item in listed for part in item.split(" #")), *inline):
        if tag:
            tags.setdefault(tag.casefold(), tag)
    return tuple(tags.values())


def _day(block: Frontmatter, key: str) -> str | None:
    text = block.string(key)
    try:
        return read_day(text) if text else None
    except FormatError:  # A note's properties are free text, such as a template's `{{date}}`.
        return None


def _lead(opening: str) -> str:
    match = _LEAD.match(markup.same_length_lf(opening))
    if not match:
        return ""
    prose = markup.plain(markup.without_comments(match["lead"])[: 2 * _LEAD_LENGTH])
    lead = " ".join(prose.lstrip("> ").replace("\n>", " ").split()).strip("- ")
    return lead if len(lead) <= _LEAD_LENGTH else lead[:_LEAD_LENGTH].rsplit(" ", 1)[0] + "…"
