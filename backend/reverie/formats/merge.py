"""Line-by-line merging of texts that started out the same."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from reverie.formats.text import lines, with_lf

# Past this many pairs of lines, a changed stretch counts as one hunk, which keeps time linear.
_MOST_COMPARISONS = 25_000_000

Side = Literal["mine", "theirs", "both"]


class Hunk(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def _shared_length(a: Iterable[str], b: Iterable[str], most: int) -> int:
    return next((n for n, x, y in zip(range(most), a, b, strict=False) if x != y), most)


def hunks(old: list[str], new: list[str]) -> list[Hunk]:
    shorter = min(len(old), len(new))
    head = _shared_length(old, new, shorter)
    tail = _shared_length(reversed(old), reversed(new), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARISONS:
        return [Hunk(head, head + len(old), tuple(new))]
    changes = []
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "replace" and i2 - i1 == j2 - j1:  # Each line was edited in place.
            changes += [Hunk(head + i, head + i + 1, (new[j1 + i - i1],)) for i in range(i1, i2)]
        elif tag != "equal":
            changes.append(Hunk(head + i1, head + i2, tuple(new[j1:j2])))
    return changes


def _applied(base: list[str], changes: list[Hunk]) -> list[str]:
    result: list[str] = []
    position = 0
    for hunk in changes:
        result += [*base[position : hunk.start], *hunk.lines]
        position = hunk.end
    return result + base[position:]


def _touching(changes: Iterable[Hunk]) -> list[list[Hunk]]:
    groups: list[list[Hunk]] = []
    end = -1
    for hunk in sorted(changes):
        if groups and (hunk.start < end or groups[-1][-1][:2] == hunk[:2]):
            groups[-1].append(hunk)
        else:
            groups.append([hunk])
        end = max(end, hunk.end)
    return groups


def _settled(base: list[str], group: list[Hunk], sides: list[set[Hunk]]) -> Hunk:
    """The stretch that `group` covers, as each of `sides` has it in turn."""
    start, end = group[0].start, max(hunk.end for hunk in group)
    kept: list[str] = []
    for side in sides:
        own = [Hunk(it.start - start, it.end - start, it.lines) for it in group if it in side]
        kept += _applied(base[start:end], own)
    return Hunk(start, end, tuple(kept))


def merge(base: str, mine: str, theirs: str, keep: Side | None = None) -> str | None:
    """Both sets of changes. Where they touch the same lines, the side to `keep`, or else None."""
    if mine in (base, theirs) or theirs == base:
        return mine if theirs == base else theirs
    original = lines(base)
    my_hunks, their_hunks = set(hunks(original, lines(mine))), set(hunks(original, lines(theirs)))
    groups = _touching(my_hunks | their_hunks)
    if keep is None and any(len(group) > 1 for group in groups):
        return None
    sides = [my_hunks] * (keep != "theirs") + [their_hunks] * (keep != "mine")
    merged = _applied(
        original, [_settled(original, it, sides) if it[1:] else it[0] for it in groups]
    )
    ended = [line if line.endswith(("\n", "\r")) else line + "\n" for line in merged[:-1]]
    return "".join(ended + merged[-1:]) if keep or ended == merged[:-1] else None


def with_line_ends(original: str, edited: str, newline: str) -> str:
    """`edited`, which has LF, with its untouched lines ending just as they do in `original`."""
    if "\r" not in original and newline == "\n":
        return edited
    changes = [
        hunk._replace(lines=tuple(line.replace("\n", newline) for line in hunk.lines))
        for hunk in hunks(lines(with_lf(original)), lines(edited))
    ]
    return "".join(_applied(lines(original), changes))
