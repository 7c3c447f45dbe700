"""Finding and reading the YAML block at the top of a Markdown file."""

import re
from functools import lru_cache

from reverie.errors import FormatError
from reverie.formats import yaml_tree
from reverie.formats.text import BOM, line_number, newline_of, refuse_conflict_markers, split_commas
from reverie.formats.yaml_tree import Data, Node
from reverie.lazy import cached_property

_OPENING = re.compile(r"\ufeff?\s*?(?<![ \t])---[ \t]*(?:\r\n|\r|\n|\Z)")
# dreamcontext leaves out the line end before a body that opens with a code fence.
# Looking behind only after the dashes lets the search skip ahead to them.
_CLOSING = re.compile(
    r"---(?<=[\r\n]---)(?:[ \t]*(?:\r\n|\r|\n|\Z)|(?=```))"
    r"|\.\.\.(?<=[\r\n]\.\.\.)[ \t]*(?:\r\n|\r|\n|\Z)"
)
_LOOKS_LIKE_A_KEY = re.compile(r"(?m)^[\w-]+:(?:\s|$)")


@lru_cache(maxsize=1024)
def key_form(key: str) -> str:
    """`Due Date`, `due-date` and `due_date` are one key."""
    return key.lower().replace("-", "_").replace(" ", "_")


class Frontmatter:
    """A file's properties. A file without a block has none, and `root` is None."""

    def __init__(
        self, text: str, body_start: int, yaml_end: int | None = None, root: Node | None = None
    ) -> None:
        self.text, self.body_start, self.yaml_end, self.root = text, body_start, yaml_end, root
        self.entries: dict[str, Node] = root.value if root and isinstance(root.value, dict) else {}

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    def with_body(self, body: str) -> str:
        head, newline = self.text[: self.body_start], newline_of(self.text)
        if self.yaml_end is None and _OPENING.match(body):  # Or the body would pass for a block.
            head += f"---{newline}---{newline}"
        elif self.yaml_end is not None and not head.endswith(("\n", "\r")):
            head += "" if body.startswith("```") and self.body else newline
        return head + body

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {key_form(key): key for key in self.entries}

    def spelling(self, key: str) -> str:
        """The key as this file writes it."""
        return key if key in self.entries else self._spellings.get(key_form(key), key)

    def has(self, key: str) -> bool:
        return self.spelling(key) in self.entries

    def data(self, key: str) -> Data:
        node = self.entries.get(self.spelling(key))
        return node.data() if node else None

    def line(self, key: str) -> int:
        return line_number(self.text, self.entries[self.spelling(key)].key_start)

    def string(self, key: str) -> str | None:
        """One value as text. Obsidian often holds a single value in a list."""
        node = self.entries.get(self.spelling(key))
        if node is None:
            return None
        value = node.value
        if isinstance(value, list) and len(value) <= 1:
            value = value[0].value if value else None
        if isinstance(value, list | dict):  # An unquoted `[[link]]` or `[a, b]`: text as typed.
            value = self.text[node.start : node.end]
        return value.strip() or None if value else None

    def strings(self, key: str) -> list[str]:
        """A list, whether written as one or as `a, b`."""
        value = self.data(key)
        if isinstance(value, str):
            return split_commas(value)
        items = value if isinstance(value, list) else []
        return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _fences(text: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    opening = _OPENING.match(text)
    return opening, opening and _CLOSING.search(text, opening.end())


def body_start(text: str) -> int:
    """Where the body begins, found without reading the YAML. Never raises."""
    closing = _fences(text)[1]
    return closing.end() if closing else int(text.startswith(BOM))


def read(text: str) -> Frontmatter:
    opening, closing = _fences(text)
    if not opening or not closing:
        refuse_conflict_markers(text)
        if opening and (opening.end() == len(text) or _LOOKS_LIKE_A_KEY.match(text, opening.end())):
            raise FormatError("its frontmatter is never closed by a line of ---", 1)
        return Frontmatter(text, int(text.startswith(BOM)))
    refuse_conflict_markers(text, closing.start())
    root = yaml_tree.parse(text, opening.end(), closing.start())
    if root and not isinstance(root.value, dict):
        raise FormatError(
            "its frontmatter is not lines of `key: value`", line_number(text, root.start)
        )
    return Frontmatter(text, closing.end(), closing.start(), root)
