"""Changing properties by splicing their spans, so that every other byte stays."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum

from reverie.errors import FormatError
from reverie.formats import frontmatter, yaml_style
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.text import line_end, line_start, newline_of, next_line
from reverie.formats.yaml_style import Value
from reverie.formats.yaml_tree import Data, Node


class Remove(Enum):
    KEY = "remove the key"


NewValue = Value | Remove | Mapping[str, yaml_style.Scalar | Remove]
Edits = Mapping[str, NewValue]


def new_block(values: Mapping[str, Value], newline: str = "\n") -> str:
    lines = [line for key, value in values.items() for line in yaml_style.entry_lines(key, value)]
    return newline.join(["---", *lines, "---", ""])


def set_keys(text: str, edits: Edits) -> str:
    """Set each key. A mapping sets only the keys that it names within the file's mapping."""
    block = frontmatter.read(text)
    for name, value in edits.items():
        key = block.spelling(name)
        old = block.data(key)
        if isinstance(value, Mapping) and isinstance(old, dict) and old:
            for inner, item in value.items():
                block = _set(block, [key, inner], item)
        elif isinstance(value, Mapping):
            kept = {inner: item for inner, item in value.items() if not isinstance(item, Remove)}
            block = _set(block, [key], kept)
        else:
            block = _set(block, [key], value)
    return block.text


def _as_read(value: Value | Remove) -> Data:
    if isinstance(value, Mapping):
        return {key: _as_read(item) for key, item in value.items()}
    if isinstance(value, str) or value is None:
        return value
    if isinstance(value, Remove):
        return None
    return list(value) if isinstance(value, Sequence) else yaml_style.number_text(value)


def _without_nulls(data: Data) -> Data:
    if isinstance(data, dict):
        return {key: _without_nulls(item) for key, item in data.items() if item is not None}
    return data


def _set(block: Frontmatter, keys: list[str], value: Value | Remove) -> Frontmatter:
    """Splice one value, and prove by reading the result that nothing else changed."""
    expected = {key: node.data() for key, node in block.entries.items()}
    parent, holder = block.root, expected
    for key in keys[:-1]:
        parent, inner = block.entries[key], holder[key]
        holder = inner if isinstance(inner, dict) else {}
    key = keys[-1]
    if holder.get(key) == _as_read(value) and (value is not Remove.KEY or key not in holder):
        return block
    holder[key] = _as_read(value)
    refusal = f"“{keys[0]}” is written in a way that cannot be changed safely; edit it by hand"
    try:
        result = frontmatter.read(_spliced(block, parent, key, value))
    except FormatError as error:
        raise FormatError(refusal, error.line) from error
    found: Data = {key: node.data() for key, node in result.entries.items()}
    if _without_nulls(found) != _without_nulls(expected) or result.body != block.body:
        raise FormatError(refusal, block.line(keys[0]) if block.has(keys[0]) else None)
    return result


def _spliced(block: Frontmatter, parent: Node | None, key: str, value: Value | Remove) -> str:
    text = block.text
    in_flow = parent is not None and parent.style == "flow"
    node = parent.value.get(key) if parent and isinstance(parent.value, dict) else None
    if isinstance(value, Remove):
        # A comment on the line is the user's, so the key stays to carry it.
        if node and not in_flow and not text[node.end : line_end(text, node.end)].strip():
            return text[: line_start(text, node.key_start)] + text[next_line(text, node.end) :]
        value = None
    if node is None:
        return _appended(block, parent, key, value)
    if isinstance(node.value, list) and isinstance(value, list) and node.value and value:
        if node.style == "block":
            return _block_list(text, node.value, value)
        if node.style == "flow":
            return _flow_list(text, node.value, value)
    return _replaced(text, node, value, in_flow=in_flow)


def _indented(text: str, position: int, lines: Iterable[str]) -> list[str]:
    indent = " " * (position - line_start(text, position))
    return [indent + line for line in lines]


def _appended(block: Frontmatter, parent: Node | None, key: str, value: Value) -> str:
    text, newline = block.text, newline_of(block.text)
    if block.yaml_end is None:
        return text[: block.body_start] + new_block({key: value}, newline) + block.body
    siblings = list(parent.value.values()) if parent and isinstance(parent.value, dict) else []
    if parent and parent.style == "flow":
        at = siblings[-1].end if siblings else parent.start + 1
        entry = yaml_style.inline({key: None})[1:-5] + yaml_style.inline(value, in_flow=True)
        return text[:at] + (", " if siblings else "") + entry + text[at:]
    lines = yaml_style.entry_lines(key, value)
    if siblings:
        lines = _indented(text, siblings[0].key_start, lines)
    at = next_line(text, parent.end) if parent and parent is not block.root else block.yaml_end
    return text[:at] + newline.join([*lines, ""]) + text[at:]


def _replaced(text: str, node: Node, value: Value, *, in_flow: bool) -> str:
    newline = newline_of(text)
    after_colon = text.find(":", node.key_end) + 1
    key_line_end = line_end(text, after_colon)
    if node.style == ">" and isinstance(value, str) and (folded := _folded(text, node, value)):
        return folded
    keeps_flow = in_flow or (node.style == "flow" and bool(node.value))
    below = [] if keeps_flow else _indented(text, node.key_start, yaml_style.block_lines(value))
    if (
        node.style == "block"
    ):  # It stands on lines of its own, and the key's line may hold a comment.
        comment, rest = text[after_colon:key_line_end], text[line_end(text, node.end) :]
    elif below:
        end = line_end(text, node.end)
        comment, rest = text[node.end : end], text[end:]
    else:
        gap = " " if node.start == after_colon else ""
        new = yaml_style.inline(value, node, in_flow=in_flow)
        return text[: node.start] + gap + new + text[node.end :]
    beside = "" if below else " " + yaml_style.inline(value)
    return text[:after_colon] + newline.join([beside + comment, *below]) + rest


def _folded(text: str, node: Node, value: str) -> str | None:
    """One line of text stays a `>-` block, wrapped at 80 as the tools that write them do."""
    start = next_line(text, node.start)
    is_plain = value.isprintable() and value.split(" ") == value.split()
    if not is_plain or not text.startswith(">-", node.start) or start >= node.end:
        return None
    old = text[start : node.end]
    indent = old[: len(old) - len(old.lstrip(" "))]
    import textwrap  # Slow to import, and seldom needed.

    rows = textwrap.wrap(value, 80 - len(indent), break_long_words=False, break_on_hyphens=False)
    return text[:start] + newline_of(text).join(indent + row for row in rows) + text[node.end :]


def _claim(items: list[Node], value: str) -> Node | None:
    """Take from `items` the first that already holds `value`."""
    return next((items.pop(i) for i, item in enumerate(items) if item.value == value), None)


def _style_model(items: list[Node]) -> Node | None:
    """New items are quoted only if all the present ones are."""
    styles = {item.style for item in items}
    return items[0] if (styles in ({'"'}, {"'"}) and len(items) > 1) or styles == {'"'} else None


def _block_list(text: str, items: list[Node], values: list[str]) -> str:
    start, end = line_start(text, items[0].start), next_line(text, items[-1].end)
    dash = text[start : items[0].start]
    dash += "" if dash.endswith(" ") else " "
    unclaimed = list(items)
    claimed = [_claim(unclaimed, value) for value in values]
    # Comments and blank lines between items stay above the next item that is kept.
    lines: dict[int, str] = {}
    loose, position = "", start
    for item in items:
        first, after = line_start(text, item.start), next_line(text, item.end)
        loose += text[position:first]
        if not any(item is dropped for dropped in unclaimed):
            lines[item.start], loose = loose + text[first:after], ""
        position = after
    model, newline = _style_model(items), newline_of(text)
    written = (
        lines[item.start] if item else dash + yaml_style.scalar(value, model) + newline
        for item, value in zip(claimed, values, strict=True)
    )
    return text[:start] + "".join(written) + loose + text[end:]


def _flow_list(text: str, items: list[Node], values: list[str]) -> str:
    gaps = [text[a.end : b.start] for a, b in itertools.pairwise(items)]
    usual_gap = next((gap for gap in gaps if "#" not in gap), ", ")
    unclaimed, model = list(items), _style_model(items)
    written = ""
    for number, value in enumerate(values):
        if number:
            written += gaps[number - 1] if number <= len(gaps) else usual_gap
        item = _claim(unclaimed, value)
        written += (
            text[item.start : item.end] if item else yaml_style.scalar(value, model, in_flow=True)
        )
    return text[: items[0].start] + written + text[items[-1].end :]
