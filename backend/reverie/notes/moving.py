"""Renaming or moving a note, so that every link still leads where it did."""

import json
import os
import posixpath
import re
import stat
from dataclasses import dataclass
from urllib.parse import quote

from reverie.errors import ReverieError, UnreadableFileError
from reverie.formats import markup
from reverie.formats.markup import Mark, name_form
from reverie.formats.note import Link
from reverie.formats.task import stem
from reverie.formats.yaml_tree import Node
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.notes.edit import free_path, refuse_symlink
from reverie.notes.kinds import kind_of
from reverie.notes.links import Resolver, links_of
from reverie.notes.text import is_note, leniently, note_text
from reverie.vault.writing import Files

_WIKI_TARGET = re.compile(r"\s*((?:[^#|\\]|\\(?!\|))*?)\s*(?:#|\\?\||\Z)")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s%()<>#"]""")
_CANVAS_FILE = re.compile(r'("file"\s*:\s*)("(?:[^"\\\x00-\x1f]|\\["\\/]|\\u[0-9a-fA-F]{4})*")')


@dataclass
class MovedNote:
    path: str
    updated: int  # How many other files had links to change.
    unchecked: list[str]  # Files that cannot be read, and so may still link to the old name.


def move_note(index: Index, path: str, typed: str) -> Saved[MovedNote]:
    def work(files: Files) -> MovedNote:
        index.refresh()
        text = note_text(files, path)
        refuse_symlink(index.vault, path)
        new = free_path(index, typed, own=path)
        if new == path:
            return MovedNote(path, 0, [])
        if os.path.exists(index.vault.resolve(new)):
            raise ReverieError("This disk takes both for one name. Go by way of another name.")
        move, moved = _Move(index, path, new), MovedNote(new, 0, [])
        mode = stat.S_IMODE(index.vault.resolve(path).stat().st_mode)
        files.write(new, move.relinked(path, text), mode)
        for source in move.sources():
            try:
                before = files.read(source) or ""
            except UnreadableFileError:
                moved.unchecked.append(source)
                continue
            if (after := move.relinked(source, before)) != before:
                files.write(source, after)
                moved.updated += 1
        files.write(path, None)
        return moved

    return save(index, work)


def relocated(index: Index, path: str, new: str, text: str) -> str:
    """`text` from the note at `path`, with its links written as they must be at `new`."""
    return _Move(index, path, new).relinked(path, text)


class _Move:
    def __init__(self, index: Index, old: str, new: str) -> None:
        self._index, self._old, self._new = index, old, new
        self._before = links_of(index)
        paths = map(self._moved, self._before.paths)
        self._after = Resolver(paths, is_obsidian=index.vault.is_obsidian)

    def sources(self) -> list[str]:
        """The other files whose links may be affected. The new name can capture some, too."""
        index, names = self._index, {name_form(stem(self._old)), name_form(stem(self._new))}
        linking = {
            source
            for source, links in index.links.items()
            if any(name in name_form(link.target) for link in links for name in names)
        }
        unindexed = {path for path in index.paths if path not in index.notes and is_note(path)}
        canvases = {path for path in index.attachments if kind_of(path) == "canvas"}
        return sorted((linking | unindexed | canvases) - {self._old})

    def relinked(self, source: str, text: str) -> str:
        if kind_of(source) == "canvas":
            return _CANVAS_FILE.sub(self._canvas_node, text)
        block, error = leniently(text)
        parts, position = [], 0
        for link, mark in markup.links_and_tags(text, block.body_start)[0]:
            if (target := self._new_target(source, link)) is not None:
                if _is_single_quoted(block.root, mark.start):
                    target = target.replace("'", "''")
                start, end, written = _spliced(text, mark, target)
                parts += [text[position:start], written]
                position = end
        text = "".join(parts) + text[position:]
        if parts and not error and leniently(text)[1]:
            raise ReverieError(f"That name would break a link in the properties of {source}.")
        return text

    def _moved(self, path: str) -> str:
        return self._new if path == self._old else path

    def _canvas_node(self, node: re.Match[str]) -> str:
        if name_form(json.loads(node[2])) != name_form(self._old):
            return node[0]
        return node[1] + json.dumps(self._new, ensure_ascii=False)

    def _new_target(self, source: str, link: Link) -> str | None:
        """In the style of the old one. None if the link can stay as it is."""
        meant = self._before.locate(source, link)
        if meant is None or not link.target:
            return None
        is_indexed = self._before.resolve(source, link) is not None
        meant, moved_source = self._moved(meant), self._moved(source)
        relative = posixpath.relpath(f"/{meant}", f"/{posixpath.dirname(moved_source)}")
        dotted = relative if relative.startswith("../") else f"./{relative}"
        if not is_indexed:  # Such as a source file, named from the root or from this folder.
            stays = posixpath.normpath(link.target).lstrip("/") == meant and "/" in link.target
            has_moved = posixpath.dirname(source) != posixpath.dirname(moved_source)
            return relative if has_moved and not stays else None
        name = posixpath.basename(meant)
        if link.target.startswith("/"):
            styles = [f"/{meant}"]
        elif link.target.startswith(("./", "../")):
            styles = [dotted]
        elif not (link.is_wiki or self._index.vault.is_obsidian):
            styles = [relative]
        else:
            is_bare = "/" not in link.target and "/" not in self._after.shortest_name(meant)
            styles = [name if is_bare else meant]
        if not link.target.lower().endswith(".md") and is_note(meant):
            styles.insert(0, styles[0][:-3])
        # A code host follows a Markdown link only from its own folder.
        must_be_exact = styles[-1] == relative != name and source != moved_source
        for target in (*[link.target] * (not must_be_exact), *styles, dotted):
            if self._after.resolve(moved_source, link._replace(target=target)) == meant:
                return None if target == link.target else target
        return None


def _is_single_quoted(node: Node | None, position: int) -> bool:
    if node is None or not node.start <= position < node.end:
        return False
    inner = node.value.values() if isinstance(node.value, dict) else node.value
    if inner is None or isinstance(inner, str):
        return node.style == "'"
    return any(_is_single_quoted(it, position) for it in inner)


def _spliced(text: str, mark: Mark, target: str) -> tuple[int, int, str]:
    """Where the old target stands in `text`, and how to write the new one there."""
    if mark.kind == "wiki":
        match = _WIKI_TARGET.match(text, mark.start, mark.end)
        start, end = match.span(1) if match else (mark.start, mark.end)
        return start, end, target
    address = text[mark.start : mark.end]
    is_bracketed = address.startswith("<")
    start = mark.start + is_bracketed
    end = start + len(address.strip("<>").partition("#")[0])
    written = _UNSAFE_IN_ADDRESS.sub(
        lambda it: it[0] if is_bracketed and it[0] in " ()" else quote(it[0]), target
    )
    return start, end, written
