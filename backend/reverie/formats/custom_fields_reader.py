"""The fields that a team declares in the frontmatter of `overrides/task.md`."""

from typing import Literal

from reverie.formats.custom_fields import CustomField
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.problem import Problem
from reverie.formats.text import slug, split_commas

_KEY = "custom_fields"
_TYPES: tuple[Literal["text", "number", "select", "date"], ...] = (
    "text",
    "number",
    "select",
    "date",
)


def read(path: str, block: Frontmatter) -> tuple[list[CustomField], list[Problem]]:
    fields: dict[str, CustomField] = {}
    causes = []
    listed = block.data(_KEY) or []
    for entry in listed if isinstance(listed, list) else [listed]:
        given = {k.lower(): v for k, v in entry.items()} if isinstance(entry, dict) else {}
        words = {k: v.strip() for k, v in given.items() if isinstance(v, str)}
        name = words.get("name") or words.get("key", "")
        key = words.get("key") or slug(name).replace("-", "_")
        kind = next((it for it in _TYPES if it == words.get("type", "text").lower()), None)
        options = given.get("options")
        items = options if isinstance(options, list) else split_commas(words.get("options", ""))
        if not key:
            causes.append("each field is a list item with a `name`")
        elif kind is None:
            causes.append(f"the type of “{name}” is not one of {', '.join(_TYPES)}")
        elif key in fields:
            causes.append(f"two fields have the key “{key}”")
        else:
            required = words.get("required", "").lower() in ("true", "yes")
            choices = tuple(item for item in items if isinstance(item, str))
            fields[key] = CustomField(key, name, kind, required, choices)
    problems = [Problem(path, block.line(_KEY), f"{_KEY}: {cause}") for cause in causes]
    return list(fields.values()), problems
