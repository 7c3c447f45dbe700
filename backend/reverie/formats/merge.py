"""Line-by-line merging of texts that started out the same."""

import itertools
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from reverie.formats.text import lines, with_lf

# Past this many pairs of lines, a changed stretch counts as one hunk, which keeps time linear.
_MOST_COMPARISONS = 25_000_000


class _Hunk(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def _shared_length(a: Iterable[str], b: Iterable[str], most: int) -> int:
    return next((n for n, x, y in zip(range(most), a, b, strict=False) if x != y), most)


def _hunks(old: list[str], new: list[str]) -> list[_Hunk]:
    shorter = min(len(old), len(new))
    head = _shared_length(old, new, shorter)
    tail = _shared_length(reversed(old), reversed(new), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARISONS:
        return [_Hunk(head, head + len(old), tuple(new))]
    hunks = []
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "replace" and i2 - i1 == j2 - j1:  # Each line was edited in place.
            hunks += [_Hunk(head + i, head + i + 1, (new[j1 + i - i1],)) for i in range(i1, i2)]
        elif tag != "equal":
            hunks.append(_Hunk(head + i1, head + i2, tuple(new[j1:j2])))
    return hunks


def _applied(base: list[str], hunks: list[_Hunk]) -> list[str]:
    result: list[str] = []
    position = 0
    for hunk in hunks:
        result += [*base[position : hunk.start], *hunk.lines]
        position = hunk.end
    return result + base[position:]


def merge(base: str, mine: str, theirs: str) -> str | None:
    """Both sets of changes, or None where they touch the same lines."""
    if mine in (base, theirs) or theirs == base:
        return mine if theirs == base else theirs
    original = lines(base)
    hunks = sorted({*_hunks(original, lines(mine)), *_hunks(original, lines(theirs))})
    for earlier, later in itertools.pairwise(hunks):
        if later.start < earlier.end or earlier[:2] == later[:2]:
            return None
    merged = _applied(original, hunks)
    runs_together = any(not line.endswith(("\n", "\r")) for line in merged[:-1])
    return None if runs_together else "".join(merged)


def with_line_ends(original: str, edited: str, newline: str) -> str:
    """`edited`, which has LF, with its untouched lines ending just as they do in `original`."""
    if "\r" not in original and newline == "\n":
        return edited
    hunks = [
        hunk._replace(lines=tuple(line.replace("\n", newline) for line in hunk.lines))
        for hunk in _hunks(lines(with_lf(original)), lines(edited))
    ]
    return "".join(_applied(lines(original), hunks))
