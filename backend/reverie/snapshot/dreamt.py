"""The pulse's account of what dreaming found and nobody has dismissed."""

from reverie.dream.flags import Flag, read_flags
from reverie.formats.text import one_line
from reverie.index.index import Index
from reverie.snapshot.sections import Section

_LABELS = {
    "disagreement": "Notes that disagree",
    "drift": "Notes whose tracked code has changed",
    "pattern": "Recurring in sessions",
}
_NAMED = 2


def _named(flag: Flag) -> str:
    return " and ".join(f"`{path}`" for path in flag.paths) or f"“{one_line(flag.title, 60)}”"


def section(index: Index) -> Section:
    flags, lines = read_flags(index), []
    for kind, label in _LABELS.items():
        if found := [it for it in flags if it.kind == kind]:
            more = [f"{len(found) - _NAMED:,} more"] * (len(found) > _NAMED)
            lines.append(f"- {label}: {'; '.join([*map(_named, found[:_NAMED]), *more])}")
    return Section("Found by dreaming (`reverie dream list`)", lines, 6, "in that list")
