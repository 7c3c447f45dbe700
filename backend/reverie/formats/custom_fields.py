from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class CustomField:
    """A field that a team declares in `overrides/task.md`."""

    key: str
    name: str
    type: Literal["text", "number", "select", "date"] = "text"
    required: bool = False
    options: tuple[str, ...] = ()
