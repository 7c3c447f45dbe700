"""Markdown from a vault as HTML that is safe to show, with its links and embeds resolved."""

import posixpath
import textwrap
from copy import copy
from html import escape
from urllib.parse import urlencode

from reverie.errors import ReverieError
from reverie.formats import markdown, markup
from reverie.formats.anchors import anchored_lines
from reverie.formats.note import Link
from reverie.formats.note_reader import is_drawing
from reverie.formats.safe_html import Attributes, ours, sanitise
from reverie.formats.text import with_lf
from reverie.index.index import Index
from reverie.notes import obsidian
from reverie.notes.kinds import FileKind, kind_of
from reverie.notes.links import links_of, task_of
from reverie.notes.text import leniently, note_text
from reverie.vault.writing import Files

_DEEPEST_EMBED = 4
_MOST_EMBEDS = 200
_MOST_EMBEDDED_CHARACTERS = 300_000
_PREVIEW_CHARACTERS = 6000


def render(index: Index, text: str, path: str = "") -> str:
    """`path` is the file that `text` came from, if any. For many texts, keep one `Renderer`."""
    return Renderer(index, path).html(text)


class Renderer:
    def __init__(self, index: Index, path: str = "") -> None:
        self._index, self._vault, self._path = index, index.vault, path
        self._links = links_of(index)
        self._files = Files(index.vault)
        self._within = [(path, "")]
        self._embedded: list[int] = []  # Their sizes. Nested embeds share the list.
        self.breaks: markdown.Breaks = "short"
        if self._vault.is_obsidian:
            is_strict = obsidian.app_settings(self._vault).get("strictLineBreaks")
            self.breaks = "none" if is_strict else "all"

    def html(self, text: str, first_line: int | None = None) -> str:
        """Given the number of the first line, blocks and checkboxes carry theirs."""
        self._embedded.clear()
        return sanitise(markdown.to_html(with_lf(text), self, first_line), self._image_source)

    def property_html(self, value: str) -> str:
        """A property renders no Markdown, but its links work."""
        if value.startswith(("http://", "https://")) and " " not in value:
            html = f'<a href="{escape(value)}">{escape(value)}</a>'
        else:
            parts = markup.WIKILINK.split(value)
            parts[::2] = map(escape, parts[::2])
            links = map(markup.wikilink, parts[1::2])
            parts[1::2] = [self.link(link, escape(markup.shown_name(link))) for link in links]
            html = "".join(parts)
        return sanitise(html, self._image_source)

    def tag_html(self, tag: str) -> str:
        return sanitise(markdown.tag_link(tag), self._image_source)

    def preview(self, anchor: str) -> str:
        """The start of this file, or of one of its sections."""
        self._within = []
        link = Link("", anchor, posixpath.basename(self._path).removesuffix(".md"), 0)
        html = self._embed(link, self._path, _PREVIEW_CHARACTERS)
        return sanitise(html, self._image_source)

    def link(self, link: Link, label_html: str) -> str:
        path = self._links.locate(self._path, link)
        attributes: Attributes = {"class": "note-link", "data-anchor": link.anchor or None}
        if path is None:
            path = self.path_if_created(link)
            attributes |= {"class": "note-link unresolved", "title": "There is no such file yet"}
        elif not link.anchor:
            attributes["data-opens-task"] = task_of(self._index, path)
        href = "#notes?" + urlencode({"path": path, "anchor": link.anchor})
        return f"<a{ours(attributes | {'href': href, 'data-path': path})}>{label_html}</a>"

    def path_if_created(self, link: Link) -> str:
        target = link.target
        has_ending = kind_of(target) != "other" or (not link.is_wiki and "." in target[-6:])
        if target.startswith(("./", "../")) or not link.is_wiki:
            folder = posixpath.dirname(self._path)
        elif "/" in target and not self._path.startswith(f"{self._vault.home}/"):
            folder = ""
        else:
            folder = obsidian.folder_for_new_notes(self._vault, self._path)
        name = target if has_ending else f"{target}.md"
        return posixpath.normpath(posixpath.join(folder, name)).lstrip("/")

    def embed(self, link: Link) -> str:
        path = self._links.locate(self._path, link)
        if path is None:
            return self._card(link, "is not in this vault")
        return self._embed(link, path, _MOST_EMBEDDED_CHARACTERS - sum(self._embedded))

    def _embed(self, link: Link, path: str, room: int) -> str:
        kind = kind_of(path)
        if kind == "image":
            return markdown.image({"data-file": path}, link.label)
        if kind in ("audio", "video"):
            return f"<span{ours({'data-player': kind, 'data-file': path})}></span>"
        if kind != "note":
            return self._undrawn(link, kind)
        if (path, link.anchor) in self._within:
            return self._card(link, "is already shown here")
        if room <= 0 or len(self._within) > _DEEPEST_EMBED or len(self._embedded) >= _MOST_EMBEDS:
            return self._card(link, "is one embed too many to show here")
        self._embedded.append(0)
        try:
            block = leniently(note_text(self._files, path))[0]
        except ReverieError:
            return self._card(link, "cannot be read")
        if is_drawing(path, block):
            return self._undrawn(link, "drawing")
        body = with_lf(block.body)
        if link.anchor:
            # Searching a huge note for a section counts against the allowance too.
            self._embedded[-1] = len(body) // 20
            if (lines := anchored_lines(body, link.anchor)) is None:
                return self._card(link, "names a part that the note does not have")
            body = textwrap.dedent("\n".join(body.split("\n")[lines.start : lines.stop]))
        self._embedded[-1] += min(len(body), room)
        inner = copy(self)
        inner._path, inner._within = path, [*self._within, (path, link.anchor)]
        html = markdown.to_html(body if len(body) <= room else f"{body[:room]}…", inner, None)
        title = f"<p{ours({'class': 'embed-title'})}>{self._named_link(link)}</p>"
        return f"<div{ours({'class': 'embed'})}>{title}{html}</div>"

    def _named_link(self, link: Link) -> str:
        return self.link(link, escape(markup.shown_name(link)))

    def _undrawn(self, link: Link, kind: FileKind) -> str:
        name = {"pdf": "PDF", "sql": "file", "other": "file"}.get(kind, kind)
        return self._card(link, f"is a {name} that Reverie does not draw")

    def _card(self, link: Link, remark: str) -> str:
        named = self._named_link(link._replace(label=""))
        return f"<span{ours({'class': 'embed-card'})}>{named} {remark}.</span>"

    def _image_source(self, address: str) -> Attributes:
        link = markup.markdown_link(address)
        return (
            {"data-file": self._links.locate(self._path, link)}
            if link
            else {"data-src": address.strip()}
        )
