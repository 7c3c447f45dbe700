"""A map of the vault that stays small: folders unfold into their notes while there is room."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from posixpath import commonpath

from reverie.formats.task import stem
from reverie.formats.text import counted, one_line
from reverie.index.catalog import Catalog
from reverie.lazy import cached_property
from reverie.snapshot.sections import size_of

MOST_BYTES = 3000
_SUMMARY_LENGTHS = (110, 60, 0)
_NAMED_TAGS = 4
_NAMED_NOTES = 3
_MOST_UNFOLDED = 150  # More entries than this cannot fit, however short.
_STAYS_FOLDED = re.compile(r"(?i)(?:^|/)(?:council|archived?|archives|templates)/")


class _Notes:
    """Those that the snapshot does not hold yet."""

    def __init__(self, catalog: Catalog, shown: Collection[str]) -> None:
        self._catalog, self._shown = catalog, shown
        self.folders = catalog.folders(shown)
        self.note = cache(catalog.note)

    def latest(self, folders: Collection[str], most: int) -> list["_Note"]:
        return [_Note(self, path) for path in self._catalog.latest(folders, self._shown, most)]


class _Note:
    def __init__(self, notes: _Notes, path: str) -> None:
        self._notes, self.path = notes, path

    def line(self, length: int) -> str:
        note = self._notes.note(self.path)
        title = "" if note.title == stem(note.path) else note.title
        summary = length and one_line(note.description or note.lead or title, length)
        return f"- `{note.path}`{f': {summary}' if summary else ''}"


class _Folder:
    """The deepest folder that holds the notes of all these."""

    def __init__(self, notes: _Notes, folders: list[str]) -> None:
        shared = commonpath(folders)
        self._notes, self._folders, self.path = notes, folders, shared and f"{shared}/"
        self.count = sum(notes.folders[folder][0] for folder in folders)
        self.parts: list[_Folder | _Note] | None = None  # None while it is folded.

    @cached_property
    def children(self) -> "list[_Folder | _Note]":
        """Its own notes, latest first and cut off where they cannot fit; then its folders."""
        groups: dict[str, list[str]] = {}
        for folder in self._folders:
            groups.setdefault(folder[len(self.path) :].partition("/")[0], []).append(folder)
        own = groups.pop("", [])
        folders = [_Folder(self._notes, group) for group in groups.values()]
        if folders and own and (itself := _Folder(self._notes, own)).count > _MOST_UNFOLDED // 10:
            return [itself, *folders]
        return [*self._notes.latest(own, _MOST_UNFOLDED + 1), *folders]

    @cached_property
    def _about(self) -> str:
        """Its commonest tags, or else its latest notes."""
        notes, tags = self._notes, Counter[str]()
        for folder in self._folders:
            tags.update(notes.folders[folder][1])
        if common := sorted((-count, tag) for tag, count in tags.items() if count > 1):
            return "on " + ", ".join(tag for _, tag in common[:_NAMED_TAGS])
        latest = notes.latest(self._folders, _NAMED_NOTES)
        return "such as " + "; ".join(notes.note(it.path).title for it in latest)

    def line(self, length: int) -> str:
        about = f", {one_line(self._about, 70)}" if length else ""
        return f"- `{self.path or './'}`: {counted(self.count, 'note')}{about}"


def _cost(lines: Iterable[str]) -> int:
    return sum(size_of(line) + 1 for line in lines)


def _unfolded(root: _Folder, room: int) -> list[str]:
    """Level by level, the folders with the fewest entries first."""
    lines: dict[_Folder | _Note, list[str]] = {root: [root.line(_SUMMARY_LENGTHS[0])]}
    room -= _cost(lines[root])
    level = [root]
    while level:
        opening = [it for it in level if it is root or not _STAYS_FOLDED.search(it.path)]
        level = []
        for folder in sorted(opening, key=lambda it: len(it.children)):
            available = room + _cost(lines[folder])
            children = sorted(folder.children, key=lambda it: (isinstance(it, _Folder), it.path))
            for length in _SUMMARY_LENGTHS if len(children) <= _MOST_UNFOLDED else ():
                listed = [child.line(length) for child in children]
                if _cost(listed) <= available:
                    room, folder.parts = available - _cost(listed), children
                    lines |= {it: [line] for it, line in zip(children, listed, strict=True)}
                    level += [it for it in children if isinstance(it, _Folder)]
                    break

    def leaves(entry: _Folder | _Note) -> list[_Folder | _Note]:
        parts = entry.parts if isinstance(entry, _Folder) else None
        return [leaf for part in parts for leaf in leaves(part)] if parts else [entry]

    folded = [leaf for leaf in leaves(root) if isinstance(leaf, _Folder)]
    folded = [it for it in folded if it is root or not _STAYS_FOLDED.search(it.path)]
    for place, folder in enumerate(sorted(folded, key=lambda it: it.count)):
        sample = _sample(folder, room // (len(folded) - place))
        lines[folder] += sample
        room -= _cost(sample)
    return [line for leaf in leaves(root) for line in lines[leaf]]


def _sample(folder: _Folder, room: int) -> list[str]:
    """Room that is left goes to a folded folder's largest folders, then its latest notes."""
    lines = []
    for child in sorted(
        folder.children, key=lambda it: -it.count if isinstance(it, _Folder) else 0
    ):
        line = f"  {child.line(_SUMMARY_LENGTHS[1])}"
        if (room := room - _cost([line])) < 0:
            break
        lines.append(line)
    return lines


def _task_places(places: Counter[str]) -> list[str]:
    named = [f"{count:,} in `{one_line(place, 60)}`" for place, count in places.most_common(3)]
    rest = places.total() - sum(count for _, count in places.most_common(3))
    return [f"- Tasks: {', '.join(named + [f'{rest:,} elsewhere'] * bool(rest))}"] if named else []


def manifest(catalog: Catalog, task_places: Counter[str], shown: Collection[str]) -> str:
    """`shown` are the files that the snapshot already holds."""
    notes, head = _Notes(catalog, shown), ["## Map", "", *_task_places(task_places)]
    if not notes.folders:
        return "\n".join([*head, "- No other notes."])
    root = _Folder(notes, list(notes.folders))
    return "\n".join([*head, *_unfolded(root, MOST_BYTES - _cost(head) - 2)])
