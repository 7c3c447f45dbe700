"""The pulse's sections, and fitting them into a number of bytes."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from reverie.formats.text import counted

_DETAIL_WEIGHT = 0.15
_SLOPE = 0.25  # How quickly a section's later lines lose importance.


class Section(NamedTuple):
    """Its most important lines come first."""

    title: str
    lines: Sequence[str]
    weight: float
    rest: str  # Where to find what is left out.
    unlisted: int = 0  # How many more there are than `lines`.
    details: Sequence[str] = ()  # One for each of the first lines; may be empty.


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def kilobytes(size: int) -> str:
    return f"{size / 1000:,.1f} KB"


def _importance(section: Section, place: int) -> float:
    return section.weight / (1 + _SLOPE * place)


def _rendered(sections: Sequence[Section], least: float) -> str:
    """With only what is at least that important."""
    blocks, left_out, dropped_details = [], [], 0
    for section in sections:
        lines = []
        for place, line in enumerate(section.lines):
            if (importance := _importance(section, place)) < least:
                break
            detail = section.details[place] if place < len(section.details) else ""
            is_shown = bool(detail) and importance * _DETAIL_WEIGHT >= least
            dropped_details += bool(detail) and not is_shown
            lines.append(f"{line}\n  {detail}" if is_shown else line)
        more = len(section.lines) - len(lines) + section.unlisted
        if not lines:
            left_out.append(section.title.partition(" (")[0].lower())
            continue
        lines += [f"- … and {more:,} more: {section.rest}"] if more else []
        blocks.append("\n".join([f"### {section.title}", *lines]))
    left_out += [counted(dropped_details, "description")] if dropped_details else []
    blocks += [f"Left out to fit the context budget: {', '.join(left_out)}."] if left_out else []
    return "\n\n".join(blocks)


def fitted(sections: Sequence[Section], most_bytes: int) -> str:
    """The least important lines go first, and the text says what went."""
    sections = [section for section in sections if section.lines]
    ranks = {
        _importance(section, place) * weight
        for section in sections
        for place in range(len(section.lines))
        for weight in (1, _DETAIL_WEIGHT)
    }
    steps = [*sorted(ranks), float("inf")]

    def fits(least: float) -> bool:
        return size_of(_rendered(sections, least)) <= most_bytes

    first = 0 if fits(steps[0]) else bisect_left(steps, True, hi=len(steps) - 1, key=fits)
    return _rendered(sections, steps[first])
