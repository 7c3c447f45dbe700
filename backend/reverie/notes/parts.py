"""Cutting a long note into parts, so that only those on screen are rendered."""

import re
from bisect import bisect_right
from typing import NamedTuple

from reverie.formats import markup

_WHOLE_UP_TO = 150_000  # Footnotes and reference links work only within one part.
_PART = 30_000
_BLOCK_START = re.compile(r"\n\n(?=\S)")


class Part(NamedTuple):
    line: int
    text: str


def split(body: str, first_line: int) -> list[Part]:
    """`body` has LF line ends."""
    if len(body) <= _WHOLE_UP_TO:
        return [Part(first_line, body)]
    body = markup.without_comments(body)
    fences = [mark for mark in markup.marks(body) if mark.kind == "fence"]
    parts, start, line = [], 0, first_line
    while start < len(body):
        end = _cut(body, start + _PART)
        place = bisect_right(fences, start, key=lambda fence: fence.start) - 1
        fence = fences[place] if place >= 0 else None
        if fence and fence.start < start < fence.end:  # Open it again.
            opening = body[fence.start : fence.start + 100].partition("\n")[0]
            parts.append(Part(line - 1, f"{opening}\n{body[start:end]}"))
        else:
            parts.append(Part(line, body[start:end]))
        line, start = line + body.count("\n", start, end), end
    return parts


def _cut(body: str, earliest: int) -> int:
    """Between blocks if one ends soon enough, else between lines, else anywhere."""
    latest = earliest + _PART
    if between_blocks := _BLOCK_START.search(body, earliest, latest):
        return between_blocks.end()
    return body.find("\n", earliest, latest) + 1 or latest
