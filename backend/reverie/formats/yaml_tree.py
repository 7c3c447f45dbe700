"""YAML as a tree of strings, where every node knows its span in the file."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import yaml

from reverie.errors import FormatError
from reverie.formats.text import NO_BREAK_SPACE, line_number

MAX_DEPTH = 50
MAX_VALUES = 100_000
_TOO_DEEP = f"its YAML is nested more than {MAX_DEPTH} deep"

Data: TypeAlias = "str | list[Data] | dict[str, Data] | None"
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})

# People write `reporter: @name` and `title: Fix: login`, which YAML forbids. The offending
# characters are swapped for private-use ones of the same length, so spans stay true.
_RESERVED = "@`%:#[]{}\"'*"
_MASK = {ord(c): 0xF0000 + ord(c) for c in _RESERVED}
_UNMASK = {masked: plain for plain, masked in _MASK.items()}
_VALUE_LINE = re.compile(
    r"(?m)^([ \t]*(?:(?:- +)?[^\s#:'\"\[{-][^:\r\n]*:[ \t]+|- +))(\S[^\r\n]*)",
)
_TEXT_AFTER_CLOSE = re.compile(
    r"""(\[[^\[\]'"]*\]|\[\[[^\[\]]*\]\]|\{\{[^{}]*\}\}|"[^"\\]*"|\*+[^*]+\*+(?!\*))"""
    r"""(?: +[^\s#]|[^\s#\]},])"""
)


class Node:
    key_start = key_end = 0  # For a mapping's value: the span of its key.

    def __init__(
        self,
        value: "str | list[Node] | dict[str, Node] | None",
        start: int,
        end: int,
        style: str = "",  # A scalar's quote or block sign; "flow" or "block"; "alias".
        size: int = 1,  # Values in it once aliases are expanded.
        depth: int = 0,
    ) -> None:
        self.value, self.start, self.end = value, start, end
        self.style, self.size, self.depth = style, size, depth

    def data(self) -> Data:
        if isinstance(self.value, list):
            return [item.data() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.data() for key, item in self.value.items()}
        return self.value


def parse(text: str, start: int, end: int) -> Node | None:
    """The YAML in `text[start:end]`, with spans and error lines that count from the whole text."""
    source = text[start:end]
    if NO_BREAK_SPACE in source:  # Pasted or mistyped after a key, it looks just like a space.
        source = re.sub(rf"(?m)^([\w-]+:){NO_BREAK_SPACE}", r"\1 ", source)
    try:
        return _Builder(text, start, source, masked=False).document()
    except yaml.YAMLError as error:
        failure = error
    if (masked := _VALUE_LINE.sub(_mask_value, source)) != source:
        try:
            return _Builder(text, start, masked, masked=True).document()
        except yaml.YAMLError as error:
            failure = error
    raise _explained(failure, text, start, end) from failure


def _mask_value(line: re.Match[str]) -> str:
    lead, value = line[1], line[2]
    if value[0] in "@`%" or value[0] not in "\"'[{|>&*!#" or _TEXT_AFTER_CLOSE.match(value):
        words = re.split(r"[ \t]#", value, maxsplit=1)[0]
        return lead + words.translate(_MASK) + value[len(words) :]
    if value[0] == "[":
        return lead + re.sub(
            r"[\[,] *[@#](?=\w)", lambda m: m[0][:-1] + m[0][-1].translate(_MASK), value
        )
    return line[0]


def _explained(error: yaml.YAMLError, text: str, start: int, end: int) -> FormatError:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        control = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]").search(
            text, start, end
        )
        line = line_number(text, control.start() if control else start)
        return FormatError("its YAML holds a control character", line)
    position = start + error.problem_mark.index
    cause = f"{error.problem} {error.context or ''}".strip()
    if "nesting depth" in cause:  # The parser looks ahead, and may reach its own limit first.
        return FormatError(_TOO_DEEP, line_number(text, position))
    if error.context_mark and re.search("quoted scalar|flow |simple key", error.context or ""):
        position = start + error.context_mark.index
        if "quoted scalar" in cause and "end of stream" in cause:
            cause = "a quote is opened here and never closed"
    elif text[position : position + 1] == "\t":
        cause = "a line is indented with a tab; YAML needs spaces"
    return FormatError(f"its YAML is broken: {cause}", line_number(text, min(position, end - 1)))


class _Builder:
    def __init__(self, text: str, offset: int, source: str, *, masked: bool) -> None:
        self._text = text
        self._offset = offset
        self._masked = masked
        self._events: Iterator[Any] = iter(yaml.CBaseLoader(source).get_event, None)
        self._anchors: dict[str, Node] = {}

    def document(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if root is not None:
                    raise self._refusal("its YAML holds more than one document", root.end)
                root = self._node(event, 1)
        return root

    def _refusal(self, cause: str, position: int) -> FormatError:
        return FormatError(cause, line_number(self._text, position))

    def _node(self, event: Any, level: int) -> Node:
        start, end = self._offset + event.start_mark.index, self._offset + event.end_mark.index
        kind = type(event)
        if kind is yaml.ScalarEvent:
            node = self._scalar(event, start, end)
        elif kind is yaml.AliasEvent:
            if (target := self._anchors.get(event.anchor)) is None:
                raise yaml.MarkedYAMLError(problem="unknown alias", problem_mark=event.start_mark)
            return Node(target.value, start, end, "alias", target.size, target.depth)
        else:
            node = self._collection(event, start, level)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any, start: int, end: int) -> Node:
        value = event.value.translate(_UNMASK) if self._masked else event.value
        if not event.style:
            return Node(None if value in _NULLS else value, start, end)
        if event.style in "|>":  # Its mark runs on over the line ends after it.
            end = start + len(self._text[start:end].rstrip())
        return Node(value, start, end, event.style)

    def _collection(self, opening: Any, start: int, level: int) -> Node:
        node = Node(None, start, start, "flow" if opening.flow_style else "block", depth=1)
        children = []
        for event in self._events:
            if level + node.depth - 1 > MAX_DEPTH:
                raise self._refusal(_TOO_DEEP, start)
            if node.size > MAX_VALUES:
                raise self._refusal(f"its YAML expands to more than {MAX_VALUES:,} values", start)
            if isinstance(event, yaml.CollectionEndEvent):
                if opening.flow_style:
                    node.end = self._offset + event.end_mark.index  # type: ignore[union-attr]
                break
            child = self._node(event, level + 1)
            children.append(child)
            node.end = child.end
            node.size += child.size
            if child.depth >= node.depth:
                node.depth = child.depth + 1
        node.value = (
            self._entries(children) if type(opening) is yaml.MappingStartEvent else children
        )
        return node

    def _entries(self, children: list[Node]) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            # A template's `{{date}}` is a mapping whose key is a mapping.
            name = key.value if isinstance(key.value, str) else self._text[key.start : key.end]
            if name in entries:
                raise self._refusal(f"the key “{name}” appears twice; keep one", key.start)
            value.key_start, value.key_end = key.start, key.end
            entries[name] = value
        return entries
