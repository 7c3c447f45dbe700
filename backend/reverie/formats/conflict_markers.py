"""Reading the markers that git leaves in a file that it could not merge, and writing them."""

from difflib import SequenceMatcher
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats.text import BOM, lines, newline_of

_ALL = ("base", "ours", "theirs")
# Each marker, the parts that it may end, and the part that it starts.
_MARKERS = {
    "<<<<<<<": (("all",), "ours"),
    "|||||||": (("ours",), "base"),
    "=======": (("ours", "base"), "theirs"),
    ">>>>>>>": (("theirs",), "all"),
}


class Sides(NamedTuple):
    base: str | None  # None if it is not known.
    ours: str
    theirs: str


def is_marker(line: str) -> bool:
    return line.removeprefix(BOM)[:7] in _MARKERS


def split(text: str) -> Sides:
    """The file as each side would have it. Only git's diff3 style records the base."""
    sides: dict[str, list[str]] = {name: [] for name in _ALL}
    part, has_base, number = "all", False, 0
    for number, line in enumerate(lines(text), 1):
        if not is_marker(line):
            for name in _ALL if part == "all" else (part,):
                sides[name].append(line)
            continue
        follows, next_part = _MARKERS[line.removeprefix(BOM)[:7]]
        if part not in follows:
            raise FormatError("its conflict markers are out of order; mend it by hand", number)
        part, has_base = next_part, has_base or next_part == "base"
    if part != "all":
        raise FormatError("its last conflict is never closed; mend it by hand", number)
    base, ours, theirs = ("".join(sides[name]) for name in _ALL)
    return Sides(base if has_base else None, ours, theirs)


def joined(ours: str, theirs: str) -> str:
    """One text with markers around the lines in which the two differ."""
    newline = newline_of(ours)
    mine, other = (
        lines(it if it.endswith(("\n", "\r")) else it + newline) for it in (ours, theirs)
    )
    parts: list[str] = []
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, mine, other).get_opcodes():
        if tag == "equal":
            parts += mine[i1:i2]
        else:
            parts += [f"<<<<<<< ours{newline}", *mine[i1:i2], f"======={newline}"]
            parts += [*other[j1:j2], f">>>>>>> theirs{newline}"]
    return "".join(parts)
