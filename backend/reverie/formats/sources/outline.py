"""A note's headings and list items, less those in code, comments and math."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from reverie.errors import TooManyError
from reverie.formats.frontmatter import body_start
from reverie.formats.sources.draft import Draft
from reverie.formats.text import NO_BREAK_SPACE, line_number, with_lf

MAX_LINES = 1_000_000
_LINE = re.compile(
    r"(?P<indent>[ \t>]*+)(?:"
    r"(?P<rule>(?:[-*_][ \t]*+){3,}+$)"
    r"|(?P<marker>(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$))?"
    r"(?:(?P<fence>`{3,}+(?!.*`)|~{3,})|(?P<heading>#{1,6}(?:[ \t]|$)))?)"
)
_OPENER = re.compile(r"\\.|(`++)(?:.{1,500}?(?<!`)\1(?!`))?|(?P<opener>%%|<!--|\$\$)")
_CLOSERS = {"%%": "%%", "<!--": "-->", "$$": "$$"}
_CODE_INDENT = 4


@dataclass(slots=True)
class Item:
    line: int
    text: str
    depth: int
    parent: "Item | None"
    run: int  # Items of one list share it.


@dataclass(slots=True)
class Section:
    heading: str
    line: int  # 0 for the part above the first heading.
    prose: list[tuple[int, str]] = field(default_factory=list)  # Its unindented lines.
    items: list[Item] = field(default_factory=list)


def _visible_lines(text: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Lines that hold something. Of a fence or a comment, only the first."""
    start = body_start(text)
    body = with_lf(text[start:]).replace(NO_BREAK_SPACE, " ")
    if body.count("\n") > MAX_LINES:
        raise TooManyError(MAX_LINES, "lines")
    last = {closer: body.rfind(closer) for closer in _CLOSERS.values()}
    fence, quotes, hidden_to, end = "", 0, 0, -1
    for number, line in enumerate(body.split("\n"), line_number(text, start)):
        position, end = end + 1, end + 1 + len(line)
        if not (shape := _LINE.match(line)):
            continue
        bare = line[shape.end("indent") :].rstrip()
        if fence and shape["indent"].count(">") >= quotes:
            fence = "" if bare.startswith(fence) and not bare.strip(fence[0]) else fence
            continue
        fence = ""
        if hidden_to <= position:
            if bare:
                yield number, line, shape
            fence, quotes = shape["fence"] or "", shape["indent"].count(">")
        if not fence and ("%%" in line or "<!--" in line or "$$" in line):
            while mark := _OPENER.search(body, max(position, hidden_to), end):
                position, closer = mark.end(), _CLOSERS.get(mark["opener"])
                opens_line = mark.start() == end - len(line) + shape.end("indent")
                if closer and last[closer] >= position and (closer == "%%" or opens_line):
                    hidden_to = body.index(closer, position) + len(closer)
                elif closer == "-->" and opens_line:
                    return


def outline(text: str) -> list[Section]:
    sections = [Section("", 0)]
    open_items: list[Item] = []
    run, quotes, paragraph_line = 0, 0, -1
    for number, line, shape in _visible_lines(text):
        indent = shape["indent"]
        outer, quote, inner = indent.rpartition(">")
        depth = len(inner.expandtabs(4)) - (bool(quote) and inner.startswith(" "))
        if quote and open_items and not quotes and outer[:1].isspace():  # A quote within an item.
            depth += len(outer.expandtabs(4)) + 2
        elif indent.count(">") != quotes:
            quotes, run = indent.count(">"), run + 1
            open_items.clear()
        was_in_list = bool(open_items)
        while open_items and open_items[-1].depth >= depth:
            open_items.pop()
        if depth >= _CODE_INDENT and not was_in_list and paragraph_line != number - 1:
            continue
        if shape["marker"] and not shape["fence"]:
            parent = open_items[-1] if open_items else None
            open_items.append(Item(number, line, depth, parent, run))
            sections[-1].items.append(open_items[-1])
        elif open_items:
            continue
        elif shape["heading"]:
            sections.append(Section(line[shape.end() :].strip(), number))
            run += 1
        else:
            sections[-1].prose.append((number, line.strip()))
            run, paragraph_line = run + 1, number
    return sections


def item_end(draft: Draft, line: int) -> int:
    """The line after the last that is indented below a list item."""
    lead = re.split(r"[^ \t>]", draft.line(line), maxsplit=1)[0].expandtabs(4)
    end = line + 1
    for number in range(line + 1, draft.end):
        row = draft.line(number).expandtabs(4)
        if row.strip(" >"):
            if not row.startswith(lead + " "):
                break
            end = number + 1
    return end
