"""The Markdown of a debate: taking it apart, and making a model's reply fit into it."""

import re
from dataclasses import dataclass

from reverie.council.debate import DebateOption, Turn
from reverie.formats.note_sections import is_closed, section_key
from reverie.formats.sections import headings
from reverie.formats.text import fold, newline_of, next_line, with_lf

_FIELD = re.compile(
    r"(?im)^[ \t>*_-]*(stance|conviction|headline|concession)[*_]*:[*_]*[ \t]*(.*)\n?"
)
_LONGEST_HEADLINE = 200


@dataclass
class Section:
    title: str
    text: str


def _spans(body: str, level: int) -> list[tuple[str, int, int]]:
    """Each section's title, and where its heading starts and its text ends."""
    found = [heading for heading in headings(body) if len(heading["level"]) <= level]
    ends = [heading.start() for heading in found[1:]] + [len(body)]
    titles = (re.sub(r"\s+#+$", "", heading["title"].strip()) for heading in found)
    return list(zip(titles, (heading.start() for heading in found), ends, strict=False))


def sections(body: str, level: int = 2) -> list[Section]:
    """Text above the first heading is a section without a title."""
    body = with_lf(body)
    spans = _spans(body, level)
    lead = body[: spans[0][1] if spans else None].strip()
    return [Section("", lead)] * bool(lead) + [
        Section(title, body[next_line(body, start) : end].strip("\n").rstrip())
        for title, start, end in spans
    ]


def named(parts: list[Section], name: str) -> Section | None:
    """The first whose title begins so: `Verdict: ship it` is the Verdict."""
    return next((it for it in parts if section_key(it.title).startswith(section_key(name))), None)


def text_under(body: str, name: str, level: int = 2) -> str:
    section = named(sections(body, level), name)
    return section.text if section else ""


def joined(parts: list[Section]) -> str:
    return "\n\n".join(f"## {it.title}\n\n{it.text}" if it.title else it.text for it in parts)


def verdict_of(report: str) -> tuple[str, list[Section]]:
    """The verdict, and the report's other sections."""
    parts = [part for part in sections(report) if part.text or ":" in part.title]
    verdict = named(parts, "Verdict") or next(iter(parts), Section("", ""))
    in_title = verdict.title.partition(":")[2].strip()
    return f"{in_title}\n\n{verdict.text}".strip(), [it for it in parts if it is not verdict]


def closed(text: str) -> str:
    """An open fence or comment would swallow whatever is written after it."""
    text = with_lf(text).strip()
    endings = ("", "\n-->", *(f"\n{fence}" for fence in re.findall("`{3,}|~{3,}", text)))
    return next((text + ending for ending in endings if is_closed(text + ending)), text)


def nested(text: str) -> str:
    """`text` made fit to stand inside a `##` section."""
    text = closed(text)
    for heading in reversed(list(headings(text))):
        text = f"{text[: heading.start()]}###{text[heading.end('level') :]}"
    return text


def with_section(body: str, title: str, text: str) -> str:
    """Replace the text of one `##` section, or add the section."""
    newline = newline_of(body)
    new = f"## {title}\n\n{nested(text)}\n".replace("\n", newline)
    for name, start, end in _spans(body, 2):
        if section_key(name) == section_key(title):
            return body[:start] + new + newline * (end < len(body)) + body[end:]
    return body + newline + new


def round_number(title: str) -> int | None:
    match = re.match(r"(?i)round\s+(\d{1,3})\b", title)
    return int(match[1]) if match else None


def with_round_on_top(body: str, number: int, day: str, text: str) -> str:
    starts = (start for title, start, _ in _spans(body, 2) if round_number(title))
    at, newline = next(starts, None), newline_of(body)
    entry = f"## Round {number} — {day}\n\n{text}\n".replace("\n", newline)
    return body + newline + entry if at is None else body[:at] + entry + newline + body[at:]


def first_line(text: str) -> str:
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    line = re.sub(r"\*\*|`|^[>*-]\s", "", next(lines, "").strip())
    return line if len(line) <= _LONGEST_HEADLINE else line[:_LONGEST_HEADLINE].rstrip() + "…"


def topic_of(question: str) -> str:
    """Its first paragraph, on one line."""
    return " ".join(with_lf(question).strip().split("\n\n")[0].split())


def summary_of(turn_text: str) -> str:
    return first_line(text_under(turn_text, "Executive Summary", 3) or turn_text)


def percent(value: object) -> int | None:
    match = re.match(r"(\d{1,3})(?:\.\d+)?\s*(/\s*10\b)?", str(value))
    return min(100, int(match[1]) * (10 if match[2] else 1)) if match else None


def _stance(said: str, options: list[DebateOption]) -> str | None:
    """An option's key where it names one. `A mix of both` does not."""
    said = re.sub(r"(?i)^option\s+", "", said)
    for option in options:
        by_key = re.match(rf"(?i){re.escape(option.key)}\s*(?:$|[.:,()–—-])", said)
        if by_key or fold(said).rstrip(".") in map(
            fold, (option.label, f"{option.key} {option.label}")
        ):
            return option.key
    return first_line(said) or None


def turn_from(reply: str, options: list[DebateOption]) -> Turn:
    """A persona's reply. One that ignores the form is still a turn: it has been paid for."""
    reply = with_lf(reply)
    last = {match[1].lower(): match for match in _FIELD.finditer(reply)}
    said = {name: match[2].strip("*_` \t") for name, match in last.items()}
    for match in sorted(last.values(), key=lambda it: -it.start()):
        reply = reply[: match.start()] + reply[match.end() :]
    text = nested(re.sub(r"\n-{3,}$", "", reply.strip()))
    concession = said.get("concession", "")
    return Turn(
        text=text,
        headline=first_line(said.get("headline", "")) or summary_of(text),
        stance=_stance(said.get("stance", ""), options),
        conviction=percent(said.get("conviction")),
        concession=None if fold(concession).strip(".-") in ("", "none", "n/a") else concession,
    )
