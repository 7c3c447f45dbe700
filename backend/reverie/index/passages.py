"""Cutting a file into the passages that search ranks. Loaded only when a file has changed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.note import Note
from reverie.formats.task import stem
from reverie.formats.text import fold, slug, with_lf
from reverie.formats.words import searchable
from reverie.index.index import Index
from reverie.vault import location
from reverie.vault.files import PASSING_FAULT
from reverie.vault.scan import read_listed

_LONGEST = 5000
_BREAKS = ("\n#", "\n\n", "\n", " ")
_KEYS = re.compile(r"(?m)^[\w -]+:")
_HEADINGS = re.compile(r"\n#{1,6} (.*)")
_DRAWING = re.compile(r"(?ms)^```(?:compressed-)?json$.*?(?:^```|\Z)")
_KINDS_IN_HOME = {
    **dict.fromkeys(location.FEATURE_FOLDERS, "feature"),
    "core/": "core",
    "people/": "core",
}


class Passage(NamedTuple):
    path: str
    item: int  # Which entry, in a file that holds many.
    line: int
    kind: str
    tags: str  # Folded, each between line ends.
    title: str
    is_opening: bool
    in_file: int  # How many passages its file has.
    about: str
    text: str


def columns(passage: Passage) -> tuple[str, str, str, str]:
    """What is indexed: title, about, headings, text."""
    title = "" if passage.kind == "changelog" else passage.title
    if title and (name := stem(passage.path)) != title and slug(name) not in slug(title):
        title += f" {name}"
    headings = " ".join(_HEADINGS.findall(f"\n{passage.text}"))
    return (
        searchable(title),
        searchable(passage.about),
        searchable(headings),
        searchable(passage.text),
    )


def _pieces(text: str, start: int) -> Iterator[tuple[int, str]]:
    """Each with its line. A cut falls before a heading if it can, else between paragraphs."""
    line = text.count("\n", 0, start) + 1
    while True:
        end = start + _LONGEST
        if end < len(text):
            cuts = (text.rfind(mark, start + _LONGEST // 2, end) + 1 for mark in _BREAKS)
            end = next(filter(None, cuts), end)
        yield line, text[start:end]
        if end >= len(text):
            return
        line += text.count("\n", start, end)
        start = end


def kind_of_note(index: Index, home: str, note: Note) -> str:
    if any(task.key == note.path for task in index.part("tasks", note.path)):
        return "task"
    if (note.type or "").lower() == "feature":
        return "feature"
    kinds = (kind for at, kind in _KINDS_IN_HOME.items() if note.path.startswith(f"{home}/{at}"))
    return next(kinds, "note")


def _of_changelog(index: Index, path: str) -> list[Passage]:
    return [
        Passage(
            path,
            number,
            1,
            "changelog",
            "",
            f"{entry.date} {entry.type}{f'({entry.scope})' if entry.scope else ''}",
            True,
            1,
            "",
            "\n".join(filter(None, (entry.summary, entry.description, entry.scope))),
        )
        for number, entry in enumerate(index.setting(location.CHANGELOG) or ())
    ]


def passages_of(index: Index, home: str, path: str) -> list[Passage] | None:
    """None while the file is out of reach, which its stamp does not show."""
    if path.endswith(".json"):
        return _of_changelog(index, path)
    try:
        stored = read_listed(index.vault, path)
    except FormatError as error:  # It is listed among the problems.
        return None if error.cause.startswith(PASSING_FAULT) else []
    if stored is None:
        return None
    text = with_lf(stored)
    start = frontmatter.body_start(text)
    if not (note := index.part("note", path)):  # Its properties are unreadable.
        note = Note(path, stem(path), is_drawing="excalidraw" in (path + text[:start]).lower())
    if note.is_drawing:
        text = _DRAWING.sub("", text)
    kind, tags = (
        kind_of_note(index, home, note),
        "".join(f"\n{fold(tag)}" for tag in note.tags) + "\n",
    )
    about = "\n".join((note.description, *note.aliases, *note.tags))
    properties, pieces = _other_properties(text[:start], note), list(_pieces(text, start))
    return [
        Passage(
            path,
            0,
            line,
            kind,
            tags,
            note.title,
            not number,
            len(pieces),
            "" if number else about,
            piece if number else piece + properties,
        )
        for number, (line, piece) in enumerate(pieces)
    ]


def _other_properties(block: str, note: Note) -> str:
    """Their values, hidden as a comment is: found by search, never shown as a passage."""
    values = _KEYS.sub("", block).replace(note.title, "", 1).replace(note.description, "", 1)
    return f"\n\n<!--{values[:_LONGEST]}-->" if block else ""
