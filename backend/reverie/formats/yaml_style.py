"""Writing one YAML value, in the style of the value that it replaces where that is safe."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import yaml

from reverie.formats.yaml_tree import Node

Scalar: TypeAlias = str | int | float | None
Value: TypeAlias = Scalar | Sequence[str] | Mapping[str, Scalar]

_NEEDS_ESCAPE = "[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
_PLAIN = re.compile(r"[^\s\-?:,\[\]{}#&*!|>'\"%@`](?:(?!: | #)[^\t])*(?<![\s:])")
_STRING = "tag:yaml.org,2002:str"
_resolver = yaml.resolver.Resolver()


class Bare(str):
    """A date that is written without quotes, as Obsidian does, unless it replaces a quoted one."""


def number_text(number: float) -> str:
    if isinstance(number, bool):
        return str(number).lower()
    return str(int(number)) if number == int(number) else str(number)


def _plain_meaning(text: str) -> str:
    """What other programs take this for when it stands unquoted: a string, a date, a number."""
    if re.fullmatch(r"[+.]?\d[\d._]*(e[+-]?\d+)?|0[ox][\da-f]+", text, re.IGNORECASE):
        return "number"
    return str(_resolver.resolve(yaml.ScalarNode, text, (True, False)))


def scalar(value: Scalar, like: Node | None = None, *, in_flow: bool = False) -> str:
    if value is None:
        return "null"
    if not isinstance(value, str):
        return number_text(value)
    style = like.style if like else ""
    if style == '"' or re.search(_NEEDS_ESCAPE, value):
        quoted = json.dumps(value, ensure_ascii=False)
        return re.sub(_NEEDS_ESCAPE, lambda match: f"\\u{ord(match[0]):04x}", quoted)
    if isinstance(value, Bare) and not style and not in_flow:
        return value
    bare = like.value if like and not style and isinstance(like.value, str) else None
    meanings = {_STRING} if bare is None else {_STRING, _plain_meaning(bare)}
    reserved = "[:,?\\[\\]{}]" if in_flow else ":" if bare is None else "(?!)"
    is_safe = _PLAIN.fullmatch(value) and not re.search(reserved, value)
    if style != "'" and is_safe and _plain_meaning(value) in meanings:
        return value
    return "'" + value.replace("'", "''") + "'"


def inline(value: Value, like: Node | None = None, *, in_flow: bool = False) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{scalar(k, in_flow=True)}: {scalar(v, in_flow=True)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return "[" + ", ".join(scalar(item, in_flow=True) for item in value) + "]"
    return scalar(value, like, in_flow=in_flow)


def block_lines(value: Value) -> list[str]:
    """The lines that go below a key; none where the value belongs beside it."""
    if isinstance(value, Mapping):
        return [f"  {scalar(key)}: {scalar(item)}" for key, item in value.items()]
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [f"  - {scalar(item)}" for item in value]
    return []


def entry_lines(key: str, value: Value) -> list[str]:
    below = block_lines(value)
    return [f"{scalar(key)}:", *below] if below else [f"{scalar(key)}: {inline(value)}"]
