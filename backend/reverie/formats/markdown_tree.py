"""Markdown as a tree whose nodes know where they stand in the text."""

from dataclasses import dataclass, field
from typing import Any

import pyromark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_MATH
)
_DEEPEST = 40  # What is nested deeper is shown at this depth.


@dataclass(slots=True)
class Element:
    kind: str  # As pulldown-cmark names its tags and events.
    data: Any
    start: int  # In bytes.
    end: int
    children: list["Element"] = field(default_factory=list)


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def parse(text: str) -> list[Element]:
    top: list[Element] = []
    open_lists = [top]
    for event, span in pyromark.events_with_range(text, options=_OPTIONS, merge_text=True):
        kind, data = _named(event)
        if kind == "End":
            open_lists.pop()
        elif kind != "Start":
            open_lists[-1].append(Element(kind, data, span["start"], span["end"]))
        elif len(open_lists) > _DEEPEST:
            open_lists.append(open_lists[-1])
        else:
            element = Element(*_named(data), span["start"], span["end"])
            open_lists[-1].append(element)
            open_lists.append(element.children)
    return top


def text_in(element: Element) -> str:
    own = element.data if element.kind in ("Text", "Code", "Html") else ""
    return own + "".join(map(text_in, element.children))
