"""Adding text to a named section of a note."""

import re

from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.sections import headings
from reverie.formats.text import fold, line_start, newline_of, next_line, slug, with_lf

_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)])[ \t]")
_PREAMBLE = re.compile(r"(?:\s*<!--[\s\S]*?-->[ \t]*(?=[\r\n]|\Z))*")
_PROBE = "\n# end"


def section_key(title: str) -> str:
    """`Constraints & Decisions` and `constraints-and-decisions` are one section."""
    return "".join(word for word in slug(title).split("-") if word != "and") or fold(title).strip()


def _span(body: str, name: str) -> tuple[int, int, int] | None:
    """Where the section's heading starts, and where its own text starts and ends."""
    found = list(headings(body))
    ends = [heading.start() for heading in found[1:]] + [len(body)]
    named = [n for n, h in enumerate(found) if section_key(h["title"]) == section_key(name)]
    if not named:
        return None
    number = min(named, key=lambda n: abs(len(found[n]["level"]) - 2))
    return found[number].start(), next_line(body, found[number].start()), ends[number]


def is_closed(text: str) -> bool:
    """Whether `text` ends outside every code fence and comment."""
    return any(heading.end() == len(text + _PROBE) for heading in headings(text + _PROBE))


def _inserted(body: str, position: int, block: str, newline: str, *, on_top: bool) -> str:
    """`block` between blank lines, except where it continues a list."""
    before, after = body[:position], body[position:]
    if not is_closed(before):
        raise FormatError("a code fence or comment in it is never closed")
    if before and not before.endswith(("\n", "\r")):
        before += newline
    last_line = before[line_start(before, len(before.rstrip("\r\n"))) :]
    is_item = bool(_ITEM.match(block))
    continues = is_item and not on_top and (_ITEM.match(last_line) or last_line.startswith("  "))
    above = "" if continues or with_lf(before[-4:]).endswith("\n\n") else newline
    if on_top and is_item and _ITEM.match(rest := after.lstrip("\r\n")):
        gap = after[: len(after) - len(rest)]
        return before + (gap or above) + block + newline + rest
    below = newline if after[: next_line(after, 0)].strip() else ""
    return before + above + block + newline + below + after


def with_text_in_section(text: str, section: str, addition: str, *, on_top: bool = False) -> str:
    """Add to a section, or to the note's end if `section` is empty. No other byte changes.

    A missing section is made, above a Changelog if there is one.
    """
    block, newline = frontmatter.read(text), newline_of(text)
    body, addition = block.body, with_lf(addition).strip("\n").rstrip()
    if not is_closed(addition):
        raise FormatError("the new text opens a code fence or comment that it never closes")
    section = " ".join(section.lstrip("# ").split())
    span = _span(body, section) if section else (0, 0, len(body))
    if span is None:
        addition, log = f"## {section}\n\n{addition}", _span(body, "Changelog")
        span, on_top = (0, 0, log[0] if log else len(body)), False
    _, start, end = span
    own_text = body[start:end]
    preamble = _PREAMBLE.match(own_text)
    kept = len(preamble[0] if on_top and preamble else own_text.rstrip())
    position = next_line(body, start + kept) if kept else start
    addition = addition.replace("\n", newline)
    return block.with_body(_inserted(body, position, addition, newline, on_top=on_top))
