"""Reading JSON files, and rewriting them so that whatever did not change keeps its bytes."""

import json
import math
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from reverie.errors import FormatError, TooManyError
from reverie.formats.text import BOM, line_number, line_start, newline_of, refuse_conflict_markers

MAX_VALUES = 500_000
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_ESCAPE = r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][\da-f]{2})"
_UP_TO_VALUE = r'(?s)(?:[^",\[{]++|"(?:[^"\\]++|\\.)*+"?)*+(?:[,\[{]|\Z)'
_decoder = json.JSONDecoder()
_sorted_json = json.JSONEncoder(sort_keys=True).encode


def _mended(text: str) -> str:
    """JavaScript can cut an emoji in half, and no UTF-8 holds a half. The length stays."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return re.sub(_ESCAPE, lambda escape: "\\ufffd" if escape[1] else escape[0], text)


def _finite(word: str) -> float:
    if not math.isfinite(number := float(word)):
        raise FormatError(f"its JSON holds {word}, which is not a number that JSON allows")
    return number


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key “{key}” appears twice in one object; keep one")
        found[key] = value
    return found


def is_blank(text: str) -> bool:
    return _skip(text, 0) == len(text)


def _cause(error: json.JSONDecodeError, rest: str) -> str:
    if rest.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if rest.startswith("```"):
        return "it is wrapped in a Markdown code fence"
    if rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return "the last item must not have a comma after it"
    return error.msg.removesuffix(" at")


def _refuse_too_many_values(text: str) -> None:
    if sum(map(text.count, ",[{")) >= MAX_VALUES:
        beyond = islice(re.finditer(_UP_TO_VALUE, text), MAX_VALUES, None)
        if any(value[0] for value in beyond):
            raise TooManyError(MAX_VALUES, "values")


def parse(text: str) -> Any:
    refuse_conflict_markers(text)
    _refuse_too_many_values(text)
    try:
        return json.loads(
            _mended(text).removeprefix(BOM),
            object_pairs_hook=_unique,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].strip()
        if not rest or (error.msg.startswith("Unterminated") and "\n" not in rest):
            last = line_number(text, len(text.rstrip()))
            raise FormatError("its JSON is cut off before the end", last) from error
        raise FormatError(f"its JSON is broken: {_cause(error, rest)}", error.lineno) from error
    except RecursionError as error:
        raise FormatError("its JSON is nested too deeply") from error
    except ValueError as error:
        raise FormatError("its JSON holds a number that is too long") from error


class _Member(NamedTuple):
    lead: str  # The white space before it.
    label: str  # For an object: the key and colon as written.
    key: str | int
    value: Any
    start: int
    end: int


def _skip(text: str, position: int) -> int:
    return _SPACE.match(text, position).end()  # type: ignore[union-attr]


def _members(text: str, start: int) -> list[_Member]:
    members: list[_Member] = []
    position = start + 1
    while text[first := _skip(text, position)] not in "]}":
        key, value_start = len(members), first
        if text[start] == "{":
            key, key_end = _decoder.raw_decode(text, first)
            value_start = _skip(text, _skip(text, key_end) + 1)
        value, end = _decoder.raw_decode(text, value_start)
        members.append(
            _Member(text[position:first], text[first:value_start], key, value, value_start, end)
        )
        position = _skip(text, end)
        position += text[position] == ","
    return members


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line of the value at `keys`, or of as much of that path as exists."""
    position = _skip(text, 0)
    for key in keys:
        if text[position] in "[{":
            position = next((m.start for m in _members(text, position) if m.key == key), position)
    return line_number(text, position)


def rewrite(text: str | None, data: Any) -> str:
    """JSON for `data`, in the layout of the valid JSON `text` that it replaces."""
    if text is None:
        return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    start = _skip(text, 0)
    old, end = _decoder.raw_decode(_mended(text), start)
    return (
        text[:start] + _Rewriter(text).value(_Member("", "", 0, old, start, end), data) + text[end:]
    )


def _identity(item: Any) -> str:
    has_id = isinstance(item, dict) and item.get("id")
    return _sorted_json({"id": item["id"]} if has_id else item)


def _claims(members: list[_Member], items: list[Any]) -> list[tuple[str, Any]]:
    """Each item with the identity of its old self. One without an id is edited in its place."""
    old, new = [_identity(it.value) for it in members], list(map(_identity, items))
    if len(old) == len(new):
        gone, added = set(old).difference(new), set(new).difference(old)
        new = [was if was in gone and it in added else it for was, it in zip(old, new, strict=True)]
    return list(zip(new, items, strict=True))


class _Rewriter:
    def __init__(self, text: str) -> None:
        self._text, self._mended = text, _mended(text)
        self._newline = newline_of(text)
        first_indent = re.search(r"[\r\n]([ \t]+)\S", text)
        self._step = first_indent[1] if first_indent else "  "

    def value(self, old: _Member, new: Any) -> str:
        text = self._text
        if json.dumps(old.value) == json.dumps(new):  # `==` would take true for 1.
            return text[old.start : old.end]
        if old.value and new and type(old.value) is type(new) and isinstance(new, dict | list):
            return self._container(old, new)
        line = text[line_start(text, old.start) : old.start]
        return self._fresh(new, line[: len(line) - len(line.lstrip(" \t"))])

    def _fresh(self, value: Any, indent: str | None) -> str:
        """`indent` is that of the line it starts on, or None to stay on that line."""
        dumped = json.dumps(
            value, indent=None if indent is None else self._step, ensure_ascii=False
        )
        return dumped.replace("\n", self._newline + (indent or ""))

    def _container(self, old: _Member, new: dict[str, Any] | list[Any]) -> str:
        members = _members(self._mended, old.start)
        is_object = isinstance(new, dict)
        unclaimed: dict[str, list[_Member]] = {}
        for member in members:
            unclaimed.setdefault(
                str(member.key) if is_object else _identity(member.value), []
            ).append(member)
        items = list(new.items()) if isinstance(new, dict) else _claims(members, new)
        later_lead = members[-1].lead if len(members) > 1 else members[0].lead or " "
        parts = []
        for number, (key, item) in enumerate(items):
            lead = members[number].lead if number < len(members) else later_lead
            if unclaimed.get(key):
                member = unclaimed[key].pop(0)
                parts.append(lead + member.label + self.value(member, item))
            else:
                label = json.dumps(key, ensure_ascii=False) + ": " if is_object else ""
                indent = lead[line_start(lead, len(lead)) :] if lead.strip(" \t") else None
                parts.append(lead + label + self._fresh(item, indent))
        return self._text[old.start] + ",".join(parts) + self._text[members[-1].end : old.end]


def object_or_nothing(text: str) -> dict[str, Any]:
    """For another program's settings, which may be missing or broken."""
    try:
        data = json.loads(text.removeprefix(BOM))
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
