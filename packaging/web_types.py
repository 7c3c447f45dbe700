"""Print the web UI's TypeScript types, from the annotations of the backend's calls."""

import dataclasses
import json
import types
import typing
from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Literal, get_args, get_origin

from reverie.api import calls as call_modules
from reverie.api.rpc import CALLS
from reverie.api.session import Status
from reverie.formats.named import Named
from reverie.index.saving import Saved

_SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    Any: "unknown",
    object: "unknown",
    None: "null",
    type(None): "null",
}
_declared: dict[str, str] = {}
_shapes: dict[str, Any] = {}


def _declare(shape: Any, *, is_named: bool = False) -> str:
    name: str = shape.__name__
    if _shapes.setdefault(name, shape) is not shape:
        raise TypeError(f"{shape} and {_shapes[name]} need different names.")
    if name not in _declared:
        _declared[name] = ""
        fields = {key: _type(hint) for key, hint in typing.get_type_hints(shape).items()}
        if is_named or dataclasses.is_dataclass(shape):
            lines = "".join(f"  {key}: {kind};\n" for key, kind in fields.items())
            _declared[name] = f"export interface {name} {{\n{lines}}}\n"
        else:  # A named tuple travels as an array.
            items = ", ".join(f"{key}: {kind}" for key, kind in fields.items())
            _declared[name] = f"export type {name} = [{items}];\n"
    return name


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is None:
        return _SIMPLE.get(hint) or _declare(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (typing.Union, types.UnionType):
        return " | ".join(dict.fromkeys(map(_type, arguments)))
    if origin in (dict, Mapping):
        return f"Record<string, {_type(arguments[1])}>"
    if origin is Named:
        return _declare(arguments[0], is_named=True)
    if origin is Saved:
        return f"{{ result: {_type(arguments[0])}; undo: number | null }}"
    if origin is tuple and arguments[-1] is not ...:
        return f"[{', '.join(map(_type, arguments))}]"
    item = _type(arguments[0])
    return f"({item})[]" if "|" in item else f"{item}[]"


def source() -> str:
    for module in iter_modules(call_modules.__path__):
        import_module(f"{call_modules.__name__}.{module.name}")
    lines = []
    for name, call in sorted(CALLS.items()):
        fields = [
            f"{p.name}{'' if p.default is p.empty else '?'}: {_type(p.annotation)}"
            for p in call.parameters
        ]
        request = f"{{ {'; '.join(fields)} }}" if fields else "Record<string, never>"
        reply = _type(call.function.__annotations__["return"])
        lines.append(f'  "{name}": {{\n    request: {request};\n    reply: {reply};\n  }};\n')
    _declare(Status)
    header = "// Generated from the backend's annotations by `make types`.\n"
    calls = f"export interface Calls {{\n{''.join(lines)}}}\n"
    return "\n".join([header, *(_declared[name] for name in sorted(_declared)), calls])


if __name__ == "__main__":
    print(source(), end="")
