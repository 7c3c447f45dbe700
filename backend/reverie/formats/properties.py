"""What every kind of task note does with its properties."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from reverie.errors import FormatError
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.problem import Problem
from reverie.formats.text import refuse_conflict_markers
from reverie.formats.yaml_style import Value

T = TypeVar("T")


class CheckedValues:
    """A value that makes no sense is read as empty, and noted in `problems`."""

    def __init__(self, path: str, block: Frontmatter) -> None:
        self._path = path
        self._block = block
        self.problems: list[Problem] = []
        try:
            refuse_conflict_markers(block.text)
        except FormatError as error:
            self.problems.append(Problem(path, error.line, error.cause))

    def get(self, key: str, convert: Callable[[str], T]) -> T | None:
        return self.checked(key, self._block.string(key), convert)

    def checked(self, key: str, value: object, convert: Callable[[str], T]) -> T | None:
        try:
            return convert(value) if isinstance(value, str) else None
        except FormatError as error:
            cause = f"{key}: {error.cause}"
            self.problems.append(Problem(self._path, self._block.line(key), cause))
            return None


def shaped_like(block: Frontmatter, key: str, items: list[str]) -> Value:
    """A list, or `a, b` where the file has it so."""
    old = block.data(key)
    if isinstance(old, dict) or any(isinstance(item, list | dict) for item in old or ()):
        raise FormatError(f"“{key}” holds more than plain words; edit it by hand", block.line(key))
    return ", ".join(items) or None if isinstance(old, str) else items


def respelled(old: list[str], wanted: Sequence[str], meaning: Callable[[str], str]) -> list[str]:
    """`wanted`, in the order and spelling of the `old` items that mean the same."""
    meanings = set(map(meaning, wanted))
    present = set(map(meaning, old))
    kept = [item for item in old if meaning(item) in meanings]
    return kept + [item for item in wanted if meaning(item) not in present]
