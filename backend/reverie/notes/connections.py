"""What links to a note, in which words, and which of its own links lead nowhere."""

import re
from dataclasses import dataclass
from itertools import groupby

from reverie.errors import ReverieError
from reverie.formats import markup
from reverie.formats.note import Link
from reverie.formats.text import line_number, with_lf
from reverie.index.index import Index
from reverie.notes.links import links_of
from reverie.notes.render import Renderer
from reverie.notes.text import leniently, note_text
from reverie.vault.writing import Files

_MOST_QUOTED_NOTES = 100
_MOST_MENTIONS = 5
_MOST_UNRESOLVED = 200
_CONTEXT = 90
_LINE_MARKS = re.compile(r"^[\s>]*(?:#{1,6} |(?:[-*+]|\d+[.)]) (?:\[.\] )?)?")


@dataclass
class Mention:
    line: int
    before: str
    link: str
    after: str


@dataclass
class Backlink:
    path: str
    title: str
    mentions: list[Mention]  # Empty far down a long list.


@dataclass
class UnresolvedLink:
    name: str
    path: str  # Where the note would be created.


@dataclass
class Connections:
    backlinks: list[Backlink]
    unresolved: list[UnresolvedLink]


def connections(index: Index, path: str) -> Connections:
    with index.lock:
        links, notes, renderer = links_of(index), index.notes, Renderer(index, path)
        incoming = links.backlinks(path)
        own = {it.target: it for it in index.part("links", path) or ()}
    backlinks: list[Backlink] = []
    for source, group in groupby(incoming, key=lambda pair: pair[0]):
        is_quoted = len(backlinks) < _MOST_QUOTED_NOTES
        mentions = _mentions(index, source, [link for _, link in group]) if is_quoted else []
        backlinks.append(Backlink(source, notes[source].title, mentions))
    lost = [link for link in own.values() if links.locate(path, link) is None][:_MOST_UNRESOLVED]
    unresolved = [UnresolvedLink(it.target, renderer.path_if_created(it)) for it in lost]
    return Connections(backlinks, unresolved)


def _mentions(index: Index, source: str, links: list[Link]) -> list[Mention]:
    try:
        text = note_text(Files(index.vault), source)
    except ReverieError:  # It has changed since it was indexed, and the page will ask again.
        return []
    block, lines = leniently(text)[0], with_lf(text).split("\n")
    keys = {block.line(key): key for key in block.entries}
    first_body_line = line_number(text, block.body_start)

    def mention(link: Link) -> Mention:
        above = [key for line, key in keys.items() if line <= link.line < first_body_line]
        if above:
            return Mention(link.line, f"{above[-1]}: ", markup.shown_name(link), "")
        return _in_prose(lines[link.line - 1], link)

    one_a_line = {link.line: link for link in links if link.line <= len(lines)}
    return [mention(link) for link in list(one_a_line.values())[:_MOST_MENTIONS]]


def _in_prose(line: str, link: Link) -> Mention:
    name = markup.plain(markup.shown_name(link))
    written = rf"\[\[\s*{re.escape(link.target)}(?:[\s#|\\][^\]]*)?\]\]"
    if not link.is_wiki:
        written = rf"\[{re.escape(link.label)}\]\([^()]*\)"
    holed = re.sub(f"!?{written}", "\0", _LINE_MARKS.sub("", line), count=1)
    before, found, after = markup.plain(holed).partition("\0")
    if not found:
        before, name, after = "", "", before
    before = before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}"
    after = after if len(after) <= _CONTEXT else f"{after[:_CONTEXT]}…"
    return Mention(link.line, before, name, after)
