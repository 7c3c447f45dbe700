"""What a task source is. The defaults suit one whose tasks are whole notes."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from reverie.errors import FormatError, ReverieError
from reverie.formats import own_task
from reverie.formats.dates import today
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.problem import Problem
from reverie.formats.ranks import RANK, rank_between
from reverie.formats.sources.draft import Draft
from reverie.formats.task import StatusColumn, Task
from reverie.formats.text import BOM

Values = Mapping[str, Any]
# The properties of another task of the same source whose field has this value, to copy a spelling.
Example = Callable[[str, str], Frontmatter | None]


class Found(NamedTuple):
    tasks: Sequence[Task] = ()
    problems: Sequence[Problem] = ()
    columns: Sequence[StatusColumn] = ()  # Those that this one file offers.


class Place(NamedTuple):
    """Between two values of `manual_key`, and between the nearest tasks of the same kind."""

    low: str
    high: str | None
    after: Task | None
    before: Task | None


class ToolSettings:
    """Other tools' settings files. One that cannot be read counts as empty, and as a problem."""

    def __init__(self, home: str, read: Callable[[str], str | None]) -> None:
        self.home = home
        self.problems: dict[str, Problem] = {}
        self._read = read

    def parsed(self, path: str, parse: Callable[[str], Any]) -> Any:
        try:
            text = self._read(path)
            return None if text is None else parse(text.removeprefix(BOM))
        except FormatError as error:
            self.problems[path] = Problem(path, error.line, error.cause)
        except json.JSONDecodeError as error:
            self.problems[path] = Problem(path, error.lineno, f"its JSON is broken: {error.msg}")
        except RecursionError:
            self.problems[path] = Problem(path, None, "its JSON is nested too deep")
        return None

    def json(self, path: str) -> "Options":
        return Options(self.parsed(path, json.loads))


class Options:
    """A JSON object in which any key may be missing or of another type."""

    def __init__(self, data: object) -> None:
        self.data: dict[str, Any] = data if isinstance(data, dict) else {}

    def text(self, key: str, default: str = "") -> str:
        value = self.data.get(key)
        return value if isinstance(value, str) and value else default

    def flag(self, key: str, *, default: bool = False) -> bool:
        value = self.data.get(key)
        return value if isinstance(value, bool) else default

    def inner(self, key: str) -> "Options":
        return Options(self.data.get(key))

    def each(self, key: str) -> "list[Options]":
        value = self.data.get(key)
        return list(map(Options, value)) if isinstance(value, list) else []


class Source(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    fields: ClassVar[frozenset[str]]  # Those that can be set; "custom" stands for all custom ones.
    required: ClassVar[tuple[str, ...]] = ("title", "status")
    has_body: ClassVar[bool] = True
    has_log: ClassVar[bool] = True

    def __init__(self, settings: ToolSettings, files: tuple[str, ...]) -> None:
        self.settings = settings
        self.files = files  # Its settings files, as the registry lists them.

    @abstractmethod
    def read(self, path: str, block: Frontmatter) -> Found | None:
        """None leaves the file to the next source. Every note passes here, so say no quickly."""

    @abstractmethod
    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        """Write `values`, keyed by the fields of `task`, which is what the draft holds now."""

    def columns(self) -> Sequence[StatusColumn]:
        """The statuses that the tool's settings offer, in its order."""
        return ()

    def broken_settings(self) -> list[Problem]:
        """While there are any, edits are refused."""
        return [it for path, it in self.settings.problems.items() if path in self.files]

    def touch(self, text: str) -> str:
        """Stamp an edited file as the format demands."""
        return text

    def log(self, text: str, message: str) -> str:
        return own_task.log(text, today(), "Update", message)

    def place(self, draft: Draft, task: Task, place: Place) -> None:
        draft.text = set_keys(draft.text, {RANK: rank_between(place.low, place.high)})

    def remove(self, draft: Draft, task: Task) -> str:
        """Take the task out, and return its text."""
        removed, draft.text = draft.text, ""
        return removed

    def spelling(
        self, task: Task, field: str, value: str, offered: Sequence[tuple[str, str]]
    ) -> str:
        """How the tool writes one of our values. `offered` pairs ours with its own."""
        for ours, theirs in offered:
            if ours == value:
                return theirs
        choices = ", ".join(dict.fromkeys(ours for ours, _ in offered))
        raise ReverieError(
            f"Cannot set {field} to {value} on “{task.title}”: here {self.label} has only {choices}."
        )
