"""Obsidian's Markdown as HTML. It is safe to show once it has been through `safe_html.sanitise`."""

import re
from bisect import bisect_left
from html import escape
from typing import Literal, Protocol

from reverie.formats import markup
from reverie.formats.markdown_tree import Element, parse, text_in
from reverie.formats.note import Link
from reverie.formats.safe_html import KEPT_TAGS, Attributes, ours
from reverie.lazy import cached_property

# `short` keeps the break after a line too short to have been wrapped by an editor.
Breaks = Literal["all", "short", "none"]

_SHORT_LINE = 60
_INLINE_TAGS = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_CALLOUT = re.compile(r"\[!([^\]|]+)(?:\|[^\]]*)?\]([+-]?)[ \t]*")
_IN_TEXT = re.compile(
    rf"#(?<!\S#)(?P<tag>{markup.TAG_NAME})"
    r"|https?://(?P<url>(?:[^\s<>()“”。，]|\([^\s<>()]*\))*(?:[\w/#=]|\([^\s<>()]*\)))"
    r"|\^(?<!\S\^)(?P<block>[A-Za-z0-9-]+)\s*$"
)
_ESCAPED_TAG = re.compile(rf"\\(#{markup.TAG_NAME})")
_HIGHLIGHT = re.compile(r"\0(?![\s=])([^\0]+)(?<!\s)\0")
_INLINE_FOOTNOTE = re.compile(r"((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\]){1,2000}+)\]")
_IMAGE_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?\s*$")
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]*+)[\w -]*+>")
_OTHER_CHECKBOX = re.compile(r"\[([^\w\]\s]|[A-Za-z])\] ")


class Surroundings(Protocol):
    """What only the vault knows: the HTML for a link into it, and for an embed."""

    breaks: Breaks

    def link(self, link: Link, label_html: str) -> str: ...

    def embed(self, link: Link) -> str: ...


def image(source: Attributes, label: str) -> str:
    """`label` may end in a size, as in `A map|300x200`."""
    size = _IMAGE_SIZE.search(label)
    alt, width, height = (label[: size.start()], *size.groups()) if size else (label, None, None)
    return f"<img{ours({**source, 'alt': alt, 'width': width, 'height': height})}>"


def tag_link(tag: str) -> str:
    return f"<a{ours({'class': 'note-tag', 'href': '#', 'data-tag': tag})}>#{escape(tag)}</a>"


def to_html(body: str, surroundings: Surroundings, first_line: int | None) -> str:
    """`body` has LF line ends. Blocks carry their line in `data-line`, if the first is given."""
    body = _with_footnotes_defined(markup.without_comments(body.replace("\0", "\ufffd")))
    writer = _Writer(body.encode(errors="replace"), surroundings, first_line)
    return writer.all(parse(writer.source.decode())) + writer.footnotes()


def _with_footnotes_defined(body: str) -> str:
    """Each `^[inline footnote]` as an ordinary one."""
    if "^[" not in body:
        return body
    parts, definitions, position = [], [], 0
    for kind, start, _ in markup.marks(body):
        if kind == "footnote" and start > position and (it := _INLINE_FOOTNOTE.match(body, start)):
            parts += [body[position : start - 2], f"[^inline-{start}]"]
            definitions.append(f"\n\n[^inline-{start}]: {it[1]}")
            position = it.end()
    return "".join([*parts, body[position:], *definitions])


class _Writer:
    def __init__(self, source: bytes, surroundings: Surroundings, first_line: int | None) -> None:
        self.source = source
        self._surroundings = surroundings
        self._first_line = first_line
        self._line_ends = [match.start() for match in re.finditer(b"\n", source)]
        self._footnote_numbers: dict[str, int] = {}
        self._footnotes: dict[str, str] = {}
        self._in_link = False

    def all(self, elements: list[Element]) -> str:
        html = "".join(map(self._one, elements))
        if "\0" not in html:
            return html
        return _HIGHLIGHT.sub(r"<mark>\1</mark>", html).replace("\0", "==")

    def footnotes(self) -> str:
        for name in self._footnotes:
            self._footnote_numbers.setdefault(name, len(self._footnote_numbers) + 1)
        items = "".join(
            f"<li{ours({'data-footnote': number})}>{self._footnotes.get(name, '')}</li>"
            for name, number in self._footnote_numbers.items()
        )
        return items and f"<ol{ours({'class': 'footnotes'})}>{items}</ol>"

    def _line(self, element: Element) -> int | None:
        if self._first_line is None:
            return None
        return self._first_line + bisect_left(self._line_ends, element.start)

    def _block(self, tag: str, element: Element, inner: str, more: Attributes | None = None) -> str:
        return f"<{tag}{ours({'data-line': self._line(element), **(more or {})})}>{inner}</{tag}>\n"

    def _one(self, element: Element) -> str:
        kind, data, children = element.kind, element.data, element.children
        match kind:
            case "Text":
                return self._text(element)
            case "Paragraph":
                return self._block("p", element, self.all(children))
            case "Heading":
                return self._block(data["level"].lower(), element, self.all(children))
            case "Emphasis" | "Strong" | "Strikethrough":
                return f"<{_INLINE_TAGS[kind]}>{self.all(children)}</{_INLINE_TAGS[kind]}>"
            case "Code":
                return f"<code>{escape(data)}</code>"
            case "CodeBlock":
                words = data["Fenced"].lower().split() if isinstance(data, dict) else []
                code = f"<code>{escape(text_in(element))}</code>"
                return self._block("pre", element, code, {"data-language": next(iter(words), None)})
            case "List":
                tag = "ul" if data is None else "ol"
                return f"<{tag}{ours({'start': data})}>{self.all(children)}</{tag}>\n"
            case "Item":
                return self._item(element)
            case "TaskListMarker":
                return self._checkbox(element, "x" if data else " ")
            case "BlockQuote":
                return self._callout(element) or self._block(
                    "blockquote", element, self.all(children)
                )
            case "Table":
                return self._table(element)
            case "Link" | "Image":
                return self._link(element)
            case "InlineMath" | "DisplayMath":
                style = "math math-block" if kind == "DisplayMath" else "math"
                return f"<span{ours({'class': style})}>{escape(data)}</span>"
            case "FootnoteReference":
                numbers = self._footnote_numbers
                number = numbers.setdefault(data.lower(), len(numbers) + 1)
                return (
                    f"<sup><a{ours({'href': '#', 'data-to-footnote': number})}>{number}</a></sup>"
                )
            case "FootnoteDefinition":
                self._footnotes[data.lower()] = self.all(children)
                return ""
            case "SoftBreak":
                return "<br>\n" if self._keeps_break(element) else "\n"
            case "HardBreak":
                return "<br>\n"
            case "Rule":
                return "<hr>\n"
            case "Html" | "InlineHtml":
                return _BARE_TAG.sub(self._bare_tag, data)
        return self.all(children)

    @cached_property
    def _closed_tags(self) -> set[bytes]:
        return set(re.findall(rb"</([\w-]+)", self.source.lower()))

    def _bare_tag(self, tag: re.Match[str]) -> str:
        """`List<String>` and `<your name>` are words, which the sanitiser would drop."""
        name = tag[1].lower()
        return tag[0] if name in KEPT_TAGS or name.encode() in self._closed_tags else escape(tag[0])

    def _keeps_break(self, element: Element) -> bool:
        if self._surroundings.breaks != "short":
            return self._surroundings.breaks == "all"
        return element.start - self.source.rfind(b"\n", 0, element.start) <= _SHORT_LINE

    def _text(self, element: Element) -> str:
        text = element.data
        parts, position = [], 0
        escaped = self._escaped_tags(element) if "#" in text else set()
        for match in () if self._in_link else _IN_TEXT.finditer(text):
            if match[0] not in escaped and (html := self._special(match, element)) is not None:
                parts += [escape(text[position : match.start()]).replace("==", "\0"), html]
                position = match.end()
        return "".join(parts) + escape(text[position:]).replace("==", "\0")

    def _escaped_tags(self, element: Element) -> set[str]:
        written = self.source[element.start : element.end].decode(errors="replace")
        return set(_ESCAPED_TAG.findall(written))

    def _special(self, match: re.Match[str], element: Element) -> str | None:
        if match["url"]:
            return f'<a href="{escape(match[0])}">{escape(match[0])}</a>'
        if not match.start() and self.source[max(0, element.start - 1) : element.start].strip():
            return None
        if match["block"]:
            return "" if self.source[element.end : element.end + 1] in b"\n " else None
        if match["tag"].isdigit():
            return None
        return tag_link(match["tag"])

    def _checkbox(self, element: Element, mark: str) -> str:
        attributes: Attributes = {"type": "checkbox", "data-line": self._line(element)}
        return f"<input{ours(attributes | {'data-mark': mark, 'checked': '' if mark in 'xX-' else None})}>"

    def _item(self, item: Element) -> str:
        """Obsidian draws a checkbox for any one character in brackets, such as `[/]`."""
        holder = (
            item.children[0] if item.children and item.children[0].kind == "Paragraph" else item
        )
        first = holder.children[0] if holder.children else None
        if first and first.kind == "Text" and (match := _OTHER_CHECKBOX.match(first.data)):
            first.data = first.data[match.end() :]
            holder.children.insert(0, Element("Html", self._checkbox(first, match[1]), 0, 0))
        return self._block("li", item, self.all(item.children))

    def _callout(self, quote: Element) -> str | None:
        if not quote.children or quote.children[0].kind != "Paragraph":
            return None
        opening = quote.children[0].children
        match = _CALLOUT.match(opening[0].data) if opening and opening[0].kind == "Text" else None
        if not match:
            return None
        kind, fold = match[1].strip().lower(), match[2]
        opening[0].data = opening[0].data[match.end() :]
        end = next((n for n, it in enumerate(opening) if it.kind.endswith("Break")), len(opening))
        title = self.all(opening[:end]).strip() or escape(kind.capitalize())
        del opening[: end + 1]
        outer, head = ("details", "summary") if fold else ("div", "div")
        body = self.all(quote.children if opening else quote.children[1:])
        inner = f"<{head}{ours({'class': 'callout-title'})}><span>{title}</span></{head}>{body}"
        attributes: Attributes = {"class": "callout", "data-callout": kind}
        return self._block(outer, quote, inner, attributes | {"open": "" if fold == "+" else None})

    def _table(self, table: Element) -> str:
        rows = []
        for row in table.children:
            tag = "th" if row.kind == "TableHead" else "td"
            cells = "".join(
                f"<{tag}{ours({'align': None if align == 'None' else align.lower()})}>"
                f"{self.all(cell.children)}</{tag}>"
                for cell, align in zip(row.children, table.data, strict=False)
            )
            rows.append(self._block("tr", row, cells))
        return self._block("table", table, "".join(rows))

    def _link(self, element: Element) -> str:
        address, style = element.data["dest_url"], element.data["link_type"]
        is_embed = element.kind == "Image"
        if isinstance(style, dict):
            written = self.source[element.start : element.end].decode(errors="replace")
            wiki = markup.wikilink(written.partition("[[")[2].partition("]]")[0])
            if is_embed:
                return self._surroundings.embed(wiki)
            return self._surroundings.link(wiki, escape(markup.shown_name(wiki)))
        address = f"mailto:{address}" if style == "Email" else address
        link = markup.markdown_link(address, text_in(element))
        if is_embed:
            return (
                self._surroundings.embed(link)
                if link
                else image({"data-src": address}, text_in(element))
            )
        self._in_link = True
        label = self.all(element.children)
        self._in_link = False
        if link:
            return self._surroundings.link(link, label)
        title = escape(element.data["title"] or address)
        return f'<a href="{escape(address)}" title="{title}">{label}</a>'
