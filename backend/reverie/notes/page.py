"""One file as the reader shows it."""

import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from reverie.errors import FormatError
from reverie.formats import markup
from reverie.formats.anchors import anchored_lines
from reverie.formats.frontmatter import Frontmatter, key_form
from reverie.formats.markup import Heading
from reverie.formats.note_reader import is_drawing, is_pinned
from reverie.formats.task import stem
from reverie.formats.text import line_number, with_lf
from reverie.formats.yaml_tree import Node
from reverie.index.index import Index
from reverie.notes import parts
from reverie.notes.kinds import FileKind, kind_of
from reverie.notes.links import task_of
from reverie.notes.render import Renderer
from reverie.notes.text import Body, hashed, is_note, leniently, note_text, whole
from reverie.vault.location import Vault
from reverie.vault.writing import Files, reading

_MOST_HEADINGS = 1000
_MOST_VALUES = 200
_LONGEST_VALUE = 5000
_LONGEST_CODE = 500_000


@dataclass
class NoteProperty:
    key: str
    values: list[str]  # HTML


@dataclass
class NotePart:
    line: int
    characters: int


@dataclass
class ShownNote:
    path: str
    kind: FileKind | Literal["missing"]
    title: str
    body: Body = field(default_factory=lambda: Body("", ""))  # The whole file.
    html: str = ""  # Of the first part.
    parts: list[NotePart] = field(default_factory=list)
    properties: list[NoteProperty] = field(default_factory=list)
    outline: list[Heading] = field(default_factory=list)
    pinned: bool = False
    task: str | None = None
    dated_tasks: dict[str, str] = field(default_factory=dict)  # Checkboxes' keys, by line.
    problem: str | None = None


class _Layout(NamedTuple):
    block: Frontmatter
    error: FormatError | None
    first_line: int
    parts: list[parts.Part]
    outline: list[Heading]


@lru_cache(maxsize=1)  # A long note is asked for part by part.
def _layout(text: str) -> _Layout:
    block, error = leniently(text)
    first_line = line_number(text, block.body_start)
    body = with_lf(block.body)
    outline = islice(markup.headings(markup.without_comments(body), first_line), _MOST_HEADINGS)
    return _Layout(block, error, first_line, parts.split(body, first_line), list(outline))


def show(index: Index, path: str) -> ShownNote:
    name = stem(path) if is_note(path) else path.rpartition("/")[2]
    with reading(path):
        if not os.path.isfile(index.vault.resolve(path)):
            return ShownNote(path, "missing", name)
    if kind_of(path) == "sql":
        code = with_lf(whole(Files(index.vault).read(path) or "").body)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+|$", code)))
        html = Renderer(index, path).html(f"{fence}sql\n{code[:_LONGEST_CODE]}\n{fence}")
        cut = f"only its first {_LONGEST_CODE:,} characters are shown"
        return ShownNote(
            path, "sql", name, html=html, problem=cut if code[_LONGEST_CODE:] else None
        )
    if not is_note(path):
        return ShownNote(path, kind_of(path), name)
    text = note_text(Files(index.vault), path)
    block, error, _, pieces, outline = _layout(text)
    if is_drawing(path, block):
        return ShownNote(path, "drawing", name)
    renderer = Renderer(index, path)
    return ShownNote(
        path,
        "note",
        title=block.string("name") or block.string("title") or name,
        body=hashed(whole(text).body),
        html=renderer.html(pieces[0].text, pieces[0].line),
        parts=[NotePart(piece.line, len(piece.text)) for piece in pieces],
        properties=[_property(renderer, block, key) for key in islice(block.entries, _MOST_VALUES)],
        outline=outline,
        pinned=is_pinned(block),
        task=task_of(index, path),
        dated_tasks={
            str(it.line): it.key
            for it in index.part("tasks", path) or ()
            if it.source == "checkbox" and (it.due or it.start or it.created or it.done)
        },
        problem=f"Line {error.line or 1}: {error.cause}" if error else None,
    )


def part_html(index: Index, path: str, number: int) -> str:
    pieces = _layout(note_text(Files(index.vault), path)).parts
    if not 0 <= number < len(pieces):
        return ""
    return Renderer(index, path).html(pieces[number].text, pieces[number].line)


def anchor_line(vault: Vault, path: str, anchor: str) -> int | None:
    layout = _layout(note_text(Files(vault), path))
    lines = anchored_lines(with_lf(layout.block.body), anchor)
    return layout.first_line + lines.start if lines else None


def _property(renderer: Renderer, block: Frontmatter, key: str) -> NoteProperty:
    def as_typed(node: Node) -> str:
        is_plain = node.value is None or isinstance(node.value, str)
        text = str(node.value or "") if is_plain else block.text[node.start : node.end]
        return text.strip()[:_LONGEST_VALUE]

    if key_form(key) in ("tags", "tag"):
        tags = (tag.lstrip("#") for tag in block.strings(key)[:_MOST_VALUES])
        return NoteProperty(key, [renderer.tag_html(tag) for tag in tags])
    node = block.entries[key]
    # To YAML an unquoted `[[link]]` is a list.
    is_list = not markup.WIKILINK.fullmatch(as_typed(node))
    items = node.value if isinstance(node.value, list) and is_list else [node]
    values = filter(None, map(as_typed, items[:_MOST_VALUES]))
    return NoteProperty(key, [renderer.property_html(value) for value in values])
