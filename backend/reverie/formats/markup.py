"""Finding links, tags and headings by pattern, which is many times faster than parsing.

Code, math and HTML comments hold none of them. Every branch of the pattern starts with a literal,
so that the engine skips plain prose without trying any.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from reverie.errors import TooManyError
from reverie.formats.note import Link

MAX_LINKS_AND_TAGS = 500_000
TAG_NAME = r"[^\s!-,.:-@\[-^`{-~\u2000-\u200c\u200e-\u206f\u2e00-\u2e7f、。，：；！？（）「」]+"
HAS_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z\d+.-]*:|[/\\]{2}")
WIKILINK = re.compile(r"\[\[(?P<wiki>[^\[\]\n]+)\]\]")

_ADDRESS = r"<[^<>\n]+>|(?:[^\s()<]|\([^\s()]*\)){1,2000}+"
_TITLE = r"""(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'))?[ \t]*"""
_MARK = re.compile(
    "|".join(
        (
            r"```(?P<fence>`*)(?=[^`\n]*(?:\n|\Z))",
            r"~~~(?P<tildes>~*)",
            r"`(?P<ticks>`*+)(?:(?:[^`\n]++|\n(?![ \t>]*(?:\n|[-*+#] |```))|(?!`(?P=ticks)(?!`))`++)"
            r"{1,200}+`(?P=ticks)(?!`))?",
            r"\\[\\`$\[#%^<]",
            r"\$\$(?:[^$\n]++|\n(?![ \t]*\n))++\$\$",
            r"\$(?![\s$])[^$\n]++(?<!\s)\$",
            r"<!--[\s\S]*?(?:-->|\Z)",
            r"<[a-zA-Z][^<>\n\[`]*+>",
            r"%%(?P<comment>)",
            r"\^\[(?!\[)(?P<footnote>)",
            WIKILINK.pattern,
            rf"\]\([ \t]*(?P<address>{_ADDRESS}){_TITLE}\)",
            rf"\[(?<![^\n]\[)(?!\^)[^\[\]\n]+\]:[ \t]*(?P<definition>{_ADDRESS}){_TITLE}(?![^\n])",
            r"#(?<![^\n]#)(?P<heading>#{0,5})[ \t]",
            rf"#(?<!\S#)(?P<tag>{TAG_NAME})",
            r"\n[ \t]*\n(?P<indented> {4}|\t)",
        )
    )
)
_BEFORE_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_UNINDENTED = re.compile(r"(?m)^ ?(?:(?P<item>(?:[-*+]|\d+[.)])\s|\[\^)|\S)")
_END_OF_INDENTED = re.compile(r"\n {0,3}\S|\Z")
_LONGEST_LABEL = 300


class Mark(NamedTuple):
    kind: str  # The name of a group in the pattern. For `fence`, the whole block.
    start: int
    end: int


class Heading(NamedTuple):
    level: int
    title: str
    line: int


def same_length_lf(text: str) -> str:
    """LF line ends, with every character where it was."""
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def name_form(name: str) -> str:
    """The form in which a link and what it names are compared."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFC", name.casefold()).replace("\u00a0", " ")


def marks(body: str) -> Iterator[Mark]:
    position, looked_back_to, in_list = 0, 0, False
    while match := _MARK.search(body, position):
        kind, position = match.lastgroup, match.end()
        if kind in ("fence", "tildes"):
            reach = max(0, match.start() - 80)
            start = body.rfind("\n", reach, match.start()) + 1 or reach
            if _BEFORE_FENCE.fullmatch(body, start, match.start()):
                closing = re.compile(rf"\n[ \t>]*{match[0]}+[ \t]*(?![^\n])").search(body, position)
                position = closing.end() if closing else len(body)
                yield Mark("fence", start, position)
        elif kind == "indented":  # Code, unless it carries on a list.
            for line in _UNINDENTED.finditer(body, looked_back_to, position):
                in_list = bool(line["item"])
            looked_back_to = position
            if not in_list and (end := _END_OF_INDENTED.search(body, position)):
                position = end.start()
        elif kind and kind != "ticks" and not (kind == "tag" and match[kind].isdigit()):
            yield Mark(kind, *match.span(kind))


def wikilink(inner: str, line: int = 0) -> Link:
    """What stands between `[[` and `]]`."""
    address, _, label = inner.partition("|")
    target, _, anchor = address.removesuffix("\\").partition("#")
    return Link(target.strip(), anchor.strip(), label.strip(), line)


def markdown_link(address: str, label: str = "", line: int = 0) -> Link | None:
    """None for an address outside the vault."""
    address = address.strip("<>").strip()
    if not address or HAS_SCHEME.match(address):
        return None
    target, _, anchor = re.sub(r"\\([()])", r"\1", address).partition("#")
    return Link(unquote(target), unquote(anchor), label, line, is_wiki=False)


def links_and_tags(text: str, body_start: int) -> tuple[list[tuple[Link, Mark]], list[str]]:
    """Each link of a whole file with the place of its address, and the tags in its body."""
    text = same_length_lf(text)
    links, tags, line, counted = [], [], 1, 0
    for kind, start, end in _marks_of_file(text, body_start):
        if kind == "tag":
            tags.append(text[start:end])
        elif kind in ("wiki", "address", "definition"):
            line, counted, inner = line + text.count("\n", counted, start), start, text[start:end]
            if kind == "wiki":
                inner = inner.replace("''", "'") if start < body_start else inner  # YAML's escape.
                links.append((wikilink(inner, line), Mark(kind, start, end)))
            elif found := markdown_link(inner, _label_before(text, start), line):
                links.append((found, Mark(kind, start, end)))
        if len(links) + len(tags) > MAX_LINKS_AND_TAGS:
            raise TooManyError(MAX_LINKS_AND_TAGS, "links and tags")
    return links, tags


def _marks_of_file(text: str, body_start: int) -> Iterator[tuple[str, int, int]]:
    for match in WIKILINK.finditer(text, 0, body_start):
        yield "wiki", *match.span("wiki")
    for kind, start, end in marks(text[body_start:]):
        yield kind, start + body_start, end + body_start


def _label_before(text: str, position: int) -> str:
    before = text[max(0, position - _LONGEST_LABEL) : position]
    return before.rpartition("[")[2].partition("]")[0] if "[" in before else ""


def without_comments(body: str) -> str:
    """No `%%comments%%`, with every other line where it was."""
    if "%%" not in body:
        return body
    edges = [mark.start for mark in marks(body) if mark.kind == "comment"]
    parts, position = [], 0
    for opening, closing in zip(edges[::2], edges[1::2], strict=False):
        parts += [body[position : opening - 2], *re.findall(r"\n[ \t>]*", body[opening:closing])]
        position = closing
    return "".join(parts) + body[position:]


def plain(markdown: str) -> str:
    """One line of Markdown as a reader sees it, near enough for a list or a preview."""
    text = markdown
    if "[" in text:
        text = WIKILINK.sub(
            lambda match: shown_name(wikilink(match["wiki"])), text.replace("![", "[")
        )
        text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)|\[\^[\w-]+\]", r"\1", text)
    return re.sub(r"\*\*|==|~~|`", "", text).strip()


def shown_name(link: Link) -> str:
    return link.label or " › ".join(filter(None, (link.target, *link.anchor.split("#"))))


def headings(body: str, first_line: int = 1) -> Iterator[Heading]:
    """`body` has LF line ends and no comments."""
    line, counted = first_line, 0
    for kind, start, end in marks(body):
        if kind == "heading":
            line, counted = line + body.count("\n", counted, start), start
            title = body[end : end + _LONGEST_LABEL].partition("\n")[0]
            yield Heading(end - start + 1, plain(re.sub(r"\s#+\s*$", "", title)), line)
