"""The parts of a task's body: its checkboxes and its log."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reverie.formats.text import line_start, next_line, slug, with_lf

_LOG_SECTION = "changelog"
_LINE_START = r"(?<![^\r\n])"
# Fenced code and comments, in which nothing is a heading or a checkbox.
_INERT = (
    rf"{_LINE_START}[ \t>]*(?P<fence>`{{3,}}(?![^\r\n]*`)|~{{3,}})"
    rf"[\s\S]*?(?:{_LINE_START}[ \t>]*(?P=fence)[`~]*[ \t]*(?![^\r\n])|\Z)"
    rf"|{_LINE_START} {{0,3}}<!--[\s\S]*?(?:-->|\Z)"
)
_HEADING = rf"{_INERT}|{_LINE_START}(?P<level>#{{1,3}})[ \t]+(?P<title>[^\r\n]*)"
_CHECKBOX = rf"{_INERT}|{_LINE_START}[ \t>]*(?:[-*+]|\d+[.)])[ \t]+\[(?P<mark>[ xX])\][ \t]"
_LEADING_COMMENTS = re.compile(r"(?:\s*<!--[\s\S]*?-->[ \t]*(?=[\r\n]|\Z))*")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n|\r|\n))*")


class LogEntry(NamedTuple):
    date: str | None
    label: str
    text: str


def count_checkboxes(body: str) -> tuple[int, int]:
    """How many are ticked, and how many there are."""
    if "] " not in body:
        return 0, 0
    marks = [match["mark"] for match in re.finditer(_CHECKBOX, body) if match["mark"]]
    return len(marks) - marks.count(" "), len(marks)


def headings(body: str) -> Iterator[re.Match[str]]:
    return (match for match in re.finditer(_HEADING, body) if match["level"])


def before_heading(body: str, name: str) -> str:
    """The text above the first heading whose slug is `name`; all of it if there is none."""
    return body[: next((h.start() for h in headings(body) if slug(h["title"]) == name), None)]


def log_span(body: str) -> tuple[int, int] | None:
    """Where the Changelog section is, with its heading."""
    sections = (heading for heading in headings(body) if len(heading["level"]) <= 2)
    for heading in sections:
        if slug(heading["title"]).replace("-", "") == _LOG_SECTION:
            return heading.start(), next((later.start() for later in sections), len(body))
    return None


def log_entries(body: str) -> list[LogEntry]:
    span = log_span(body)
    section = body[next_line(body, span[0]) : span[1]] if span else ""
    found = list(headings(section))
    starts = [heading.start() for heading in found] + [len(section)]
    loose = _LEADING_COMMENTS.sub("", section[: starts[0]], count=1).strip()
    entries = [LogEntry(None, "", loose)] if loose else []
    for heading, end in zip(found, starts[1:], strict=True):
        dated = re.match(r"(\d{4}-\d\d-\d\d)[\s:–—-]*(.*)", heading["title"])
        date, label = (dated[1], dated[2]) if dated else (None, heading["title"])
        entries.append(LogEntry(date, label.strip(), section[heading.end() : end].strip()))
    return entries


def logged_days(body: str) -> tuple[tuple[str, ...], str | None]:
    """The days that have a log entry, oldest first, and the last day logged as completed."""
    dated = re.findall(r"[\r\n]### (\d{4}-\d\d-\d\d)([^\r\n]*)", body)
    done = (day for day, label in dated if label.rstrip().lower().endswith("completed"))
    return tuple(sorted({day for day, _ in dated})), max(done, default=None)


def with_log_entry(body: str, date: str, label: str, text: str, newline: str) -> str:
    """Put an entry on top of the log, below any comment there. The section is added if missing."""
    # Indented, the text's later lines stay in its bullet; escaped, they open no fence or comment.
    bullet = re.sub(r"(?m)^[ \t>]*(?=<!--)", r"\g<0>\\", with_lf(text).strip())
    bullet = bullet.replace("\n", newline + "  ")
    entry = f"### {date} - {label}{newline}- {bullet}{newline}"
    if _ends_inside_a_fence(entry):
        entry = re.sub("(?=```|~~~)(?<![`~])", r"\\", entry)
    if body and not body.endswith(("\n", "\r")):
        body += newline
    span = log_span(body)
    if span is None:
        return f"{body}{newline}## Changelog{newline}{newline}{entry}"
    after_heading = next_line(body, span[0])
    comments = _LEADING_COMMENTS.match(body, after_heading, span[1])
    position = next_line(body, comments.end()) if comments and comments[0] else after_heading
    blank = _BLANK_LINES.match(body, position, span[1])
    position = line_start(body, blank.end()) if blank else position
    before = "" if blank and blank[0] else newline
    after = newline if position < len(body) else ""
    return body[:position] + before + entry + after + body[position:]


def _ends_inside_a_fence(text: str) -> bool:
    probe = text + "\n# end"
    return not any(heading.end() == len(probe) for heading in headings(probe))
