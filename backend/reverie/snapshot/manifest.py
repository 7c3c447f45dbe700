"""A map of the vault that stays small: folders unfold into their notes while there is room."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from posixpath import commonpath

from reverie.formats.note import Note
from reverie.formats.task import stem
from reverie.formats.text import counted, one_line
from reverie.index.index import Index
from reverie.snapshot.sections import size_of

MOST_BYTES = 3000
_SUMMARY_LENGTHS = (110, 60, 0)
_NAMED_TAGS = 4
_NAMED_NOTES = 3
_MOST_UNFOLDED = 150  # More entries than this cannot fit, however short.
_STAYS_FOLDED = re.compile(r"(?i)(?:^|/)(?:council|archived?|archives|templates)/")


class _Folder:
    """The deepest folder that holds all these notes."""

    def __init__(self, notes: list[Note]) -> None:
        shared = commonpath([*{note.path.rpartition("/")[0] for note in notes}])
        self.path, self.notes = shared and f"{shared}/", notes
        self.parts: list[_Folder | Note] | None = None  # None while it is folded.

    def children(self) -> "list[_Folder | Note]":
        groups: dict[str, list[Note]] = {}
        own, start = [], len(self.path)
        for note in self.notes:
            if end := note.path.find("/", start) + 1:
                groups.setdefault(note.path[:end], []).append(note)
            else:
                own.append(note)
        folders = list(map(_Folder, groups.values()))
        if folders and len(own) > _MOST_UNFOLDED // 10:
            return [_Folder(own), *folders]
        return [*own, *folders]


def _about(notes: list[Note]) -> str:
    """Its commonest tags, or else its latest notes."""
    tags = Counter(tag for note in notes for tag in note.tags).most_common(_NAMED_TAGS)
    if tags and tags[0][1] > 1:
        return "on " + ", ".join(tag for tag, _ in tags)
    latest = sorted(notes, key=lambda note: note.date or "", reverse=True)[:_NAMED_NOTES]
    return "such as " + "; ".join(note.title for note in latest)


def _line(entry: _Folder | Note, length: int) -> str:
    if isinstance(entry, Note):
        title = "" if entry.title == stem(entry.path) else entry.title
        summary = length and one_line(entry.description or entry.lead or title, length)
        return f"- `{entry.path}`{f': {summary}' if summary else ''}"
    about = f", {one_line(_about(entry.notes), 70)}" if length else ""
    return f"- `{entry.path or './'}`: {counted(len(entry.notes), 'note')}{about}"


def _cost(lines: Iterable[str]) -> int:
    return sum(size_of(line) + 1 for line in lines)


def _unfolded(notes: list[Note], room: int) -> list[str]:
    """Level by level, the folders with the fewest entries first."""
    root = _Folder(notes)
    lines: dict[int, list[str]] = {id(root): [_line(root, _SUMMARY_LENGTHS[0])]}
    room -= _cost(lines[id(root)])
    level = [root]
    while level:
        opening = (it for it in level if it is root or not _STAYS_FOLDED.search(it.path))
        splits = sorted(((it, it.children()) for it in opening), key=lambda pair: len(pair[1]))
        level = []
        for folder, children in splits:
            available = room + _cost(lines[id(folder)])
            for length in _SUMMARY_LENGTHS if len(children) <= _MOST_UNFOLDED else ():
                listed = [_line(child, length) for child in children]
                if _cost(listed) <= available:
                    room, folder.parts = available - _cost(listed), children
                    lines |= {id(it): [line] for it, line in zip(children, listed, strict=True)}
                    level += [it for it in children if isinstance(it, _Folder)]
                    break

    def leaves(entry: _Folder | Note) -> list[_Folder | Note]:
        parts = entry.parts if isinstance(entry, _Folder) else None
        return [leaf for part in parts for leaf in leaves(part)] if parts else [entry]

    folded = [leaf for leaf in leaves(root) if isinstance(leaf, _Folder)]
    folded = [it for it in folded if it is root or not _STAYS_FOLDED.search(it.path)]
    for place, folder in enumerate(sorted(folded, key=lambda it: len(it.notes))):
        sample = _sample(folder, room // (len(folded) - place))
        lines[id(folder)] += sample
        room -= _cost(sample)
    return [line for leaf in leaves(root) for line in lines[id(leaf)]]


def _sample(folder: _Folder, room: int) -> list[str]:
    """Room that is left goes to a folded folder's largest folders, then its latest notes."""
    children, lines = folder.children(), list[str]()
    folders = sorted(
        (it for it in children if isinstance(it, _Folder)), key=lambda it: -len(it.notes)
    )
    notes = sorted((it for it in children if isinstance(it, Note)), key=lambda it: it.date or "")
    ranked: list[_Folder | Note] = [*folders, *reversed(notes)]
    for child in ranked:
        line = f"  {_line(child, _SUMMARY_LENGTHS[1])}"
        if (room := room - _cost([line])) < 0:
            break
        lines.append(line)
    return lines


def _task_places(index: Index) -> list[str]:
    places = Counter(
        it.path.rpartition("/")[0] + "/" if it.key == it.path else it.path for it in index.tasks
    )
    named = [f"{count:,} in `{one_line(place, 60)}`" for place, count in places.most_common(3)]
    rest = len(index.tasks) - sum(count for _, count in places.most_common(3))
    return [f"- Tasks: {', '.join(named + [f'{rest:,} elsewhere'] * bool(rest))}"] if named else []


def manifest(index: Index, shown: Collection[str]) -> str:
    """`shown` are the files that the snapshot already holds."""
    skipped = {*shown, *(task.path for task in index.tasks if task.key == task.path)}
    notes = [note for path, note in index.notes.items() if path not in skipped]
    head = ["## Map", "", *_task_places(index)]
    lines = _unfolded(notes, MOST_BYTES - _cost(head) - 2) if notes else ["- No other notes."]
    return "\n".join([*head, *lines])
