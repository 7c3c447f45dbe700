"""Rewriting links so that each still leads where it did once a file or a folder has moved."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import quote

from reverie.errors import FormatError, ReverieError
from reverie.formats import markup
from reverie.formats.markup import Mark, name_form
from reverie.formats.note import Link
from reverie.formats.yaml_tree import Node
from reverie.index.index import Index
from reverie.notes.kinds import kind_of
from reverie.notes.links import Resolver, links_of
from reverie.notes.text import is_note, leniently
from reverie.vault.writing import after_move

_WIKI_TARGET = re.compile(r"\s*((?:[^#|\\]|\\(?!\|))*?)\s*(?:#|\\?\||\Z)")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s%()<>#"]""")
_HTML_IMAGE = re.compile(
    r"""`[^`\n]+`|<img\s(?:[^<>]{0,2000}?\s)?src\s*=\s*(?:"([^"<>]+)"|'([^'<>]+)'|([^\s"'<>]+))""",
    re.I,
)
_CANVAS_FILE = re.compile(r'("file"\s*:\s*)("(?:[^"\\\x00-\x1f]|\\["\\/]|\\u[0-9a-fA-F]{4})*")')


def relocated(index: Index, path: str, new: str, text: str) -> str:
    """`text` from the note at `path`, with its links written as they must be at `new`."""
    return Relinker(index, path, new).relinked(path, text)


class Relinker:
    def __init__(self, index: Index, old: str, new: str) -> None:
        self._index, self._old, self._new = index, old, new
        self._before = links_of(index)
        paths = map(self._moved, self._before.paths)
        self._after = Resolver(paths, is_obsidian=index.vault.is_obsidian)

    def sources(self) -> list[str]:
        """The files whose links may be affected. A new name can capture some, too."""
        index = self._index
        moving = {path for path in self._before.paths if self._moved(path) != path}
        names = set(map(_last_name, (*moving, self._new)))
        folder = name_form(posixpath.basename(self._old))
        linking = {
            source
            for source, links in index.links.items()
            if source in moving
            or any(_last_name(it.target) in names or folder in name_form(it.target) for it in links)
        }
        if any(kind_of(path) == "image" for path in moving):  # The index has no links of HTML's.
            linking |= {path for path, note in index.notes.items() if note.hides_paths}
        unindexed = {path for path in index.paths if path not in index.notes and is_note(path)}
        canvases = {path for path in index.attachments if kind_of(path) == "canvas"}
        return sorted(linking | unindexed | canvases)

    def relinked(self, source: str, text: str) -> str:
        if kind_of(source) == "canvas":
            return _CANVAS_FILE.sub(self._canvas_node, text)
        block, error = leniently(text)
        parts, position = [], 0
        links = [*markup.links_and_tags(text, block.body_start)[0], *_html_images(text)]
        for link, mark in sorted(links, key=lambda it: it[1].start):
            if mark.start >= position and (target := self._new_target(source, link)) is not None:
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
        return after_move(path, self._old, self._new)

    def _canvas_node(self, node: re.Match[str]) -> str:
        parts, depth = json.loads(node[2]).split("/"), self._old.count("/") + 1
        if name_form("/".join(parts[:depth])) != name_form(self._old):
            return node[0]
        return node[1] + json.dumps("/".join([self._new, *parts[depth:]]), ensure_ascii=False)

    def _new_target(self, source: str, link: Link) -> str | None:
        """In the style of the old one. None if the link can stay as it is."""
        if not link.target:
            return None
        if (meant := self._before.resolve(source, link)) is None:
            return self._new_path(source, link)
        depth, meant, moved_source = meant.count("/"), self._moved(meant), self._moved(source)
        relative = _relative(meant, moved_source)
        dotted = relative if relative.startswith("../") else f"./{relative}"
        name = posixpath.basename(meant)
        if link.target.startswith("/"):
            styles = [f"/{meant}"]
        elif link.target.startswith(("./", "../")):
            styles = [dotted]
        elif not (link.is_wiki or self._index.vault.is_obsidian):
            styles = [relative]
        else:
            is_bare = "/" not in link.target and "/" not in self._after.shortest_name(meant)
            # One that gave only the last folders goes on doing so, if that still leads there.
            tail = "/".join(meant.split("/")[-link.target.count("/") - 1 :])
            is_tail = link.target.count("/") in range(1, depth)
            styles = [name] if is_bare else [tail] * is_tail + [meant]
        if not link.target.lower().endswith(".md") and is_note(meant):
            styles = [*(it[:-3] for it in styles), *styles]
        # A code host follows a Markdown link only from its own folder.
        must_be_exact = styles[-1] == relative != name and source != moved_source
        for target in (*[link.target] * (not must_be_exact), *styles, dotted):
            if self._after.resolve(moved_source, link._replace(target=target)) == meant:
                return None if target == link.target else target
        return None

    def _new_path(self, source: str, link: Link) -> str | None:
        """For what is not indexed, such as a source file or a folder."""
        exists = os.path.isfile if link.is_wiki else os.path.exists
        for origin in ("",) if link.target.startswith("/") else (source, ""):
            meant = _joined(origin, link.target)
            try:
                if not exists(self._index.vault.resolve(meant)):
                    continue
            except FormatError:
                continue
            meant, origin = self._moved(meant), self._moved(origin)
            if _joined(origin, link.target) == meant:
                return None
            start, end = link.target.startswith("/"), link.target.endswith("/")
            return "/" * start + _relative(meant, origin) + "/" * end
        return None


def _html_images(text: str) -> Iterator[tuple[Link, Mark]]:
    for match in _HTML_IMAGE.finditer(_without_fences(text)) if "<img" in text.lower() else ():
        if (group := match.lastindex) and (link := markup.markdown_link(unescape(match[group]))):
            yield link, Mark("html", *match.span(group))


def _without_fences(text: str) -> str:
    """With every other character where it was."""
    parts, position = [], 0
    for kind, start, end in markup.marks(markup.same_length_lf(text)):
        if kind == "fence":
            parts += [text[position:start], " " * (end - start)]
            position = end
    return "".join(parts) + text[position:]


def _last_name(path: str) -> str:
    return name_form(posixpath.basename(path)).removesuffix(".md")


def _joined(source: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


def _relative(path: str, source: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")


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
    if mark.kind == "html":
        written = written.replace("&", "%26").replace("'", "%27")
    return start, end, written
