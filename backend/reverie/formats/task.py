"""A task, whatever file it came from, and the spellings of its statuses and levels."""

from functools import lru_cache
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats.text import fold

COMPLETED = "completed"
CANCELLED = "cancelled"
STATUSES = ("todo", "in_progress", "in_review", COMPLETED)
LEVELS = ("critical", "high", "medium", "low")
PERSON_TAG = "person:"
CUSTOM = "custom."  # Before the key of a custom field, in the name of a change.

_STATUS_SPELLINGS = {
    **dict.fromkeys(("to_do", "open", "not_started"), "todo"),
    **dict.fromkeys(("inprogress", "doing", "started", "wip"), "in_progress"),
    **dict.fromkeys(("inreview", "review"), "in_review"),
    **dict.fromkeys(("done", "complete", "finished", "closed"), COMPLETED),
    "canceled": CANCELLED,
}
_LEVEL_SPELLINGS = {
    **{level: level for level in LEVELS},
    **dict.fromkeys(("highest", "urgent"), "critical"),
    **dict.fromkeys(("normal", "med"), "medium"),
    "lowest": "low",
}


class Rice(NamedTuple):
    reach: float | None = None
    impact: float | None = None
    confidence: float | None = None
    effort: float | None = None

    @property
    def score(self) -> float | None:
        reach, impact, confidence, effort = self
        if reach is None or impact is None or confidence is None or not effort:
            return None
        return int(reach * impact * confidence / effort + 0.5) / 100


class Assignee(str):
    """A person's id that remembers how it was typed, for formats in which `@a_B` is not `a-b`."""

    typed: str


class StatusColumn(NamedTuple):
    """A status that a source offers, and its own name for it."""

    status: str
    label: str


class Task(NamedTuple):
    key: str  # Unique in the vault, which `id` need not be.
    id: str
    path: str
    source: str
    title: str
    status: str
    description: str = ""
    priority: str | None = None
    urgency: str | None = None
    tags: tuple[str, ...] = ()
    assignees: tuple[str, ...] = ()
    version: str | None = None
    start: str | None = None
    due: str | None = None
    created: str | None = None
    updated: str | None = None
    parent: str | None = None
    feature: str | None = None
    reach: float | None = None
    impact: float | None = None
    confidence: float | None = None
    effort: float | None = None
    rice: float | None = None
    checked: int = 0
    checkboxes: int = 0
    line: int | None = None  # From 1, for a task that is a line of a note and not a whole file.
    order: str | None = None  # Its manual rank, if it has one. Sort by `manual_key`.
    custom: dict[str, str] | None = None
    done: str | None = None  # The day of completion, where the file records it.
    logged: tuple[str, ...] = ()  # The days that have a log entry.

    @property
    def is_open(self) -> bool:
        return self.status not in (COMPLETED, CANCELLED)

    @property
    def searchable(self) -> str:
        return _searchable(self.title, self.path, self.description, self.tags, self.assignees)


@lru_cache(maxsize=65_536)
def _searchable(
    title: str, path: str, description: str, tags: tuple[str, ...], assignees: tuple[str, ...]
) -> str:
    people = (PERSON_TAG + person for person in assignees)
    return fold("\n".join((title, stem(path), description, *tags, *people)))


def stem(path: str) -> str:
    return path.rpartition("/")[2][:-3]


def manual_key(task: Task) -> str:
    """Sorts a column by hand. A task without a rank goes by its file's name, then its line."""
    return f"{task.order or task.path.rpartition('/')[2]} {task.path} {task.line or 0:07}"


def status_named(text: str) -> str:
    """One of our statuses, or else the file's own word in the same form."""
    word = "_".join(text.strip("[]").lower().replace("-", " ").split())
    return _STATUS_SPELLINGS.get(word, word)


def known_level(text: str) -> str | None:
    return _LEVEL_SPELLINGS.get(text.strip("[] ").lower())


def optional_level(text: str) -> str | None:
    return None if text.lower() == "none" else level_named(text)


def level_named(text: str) -> str:
    if level := known_level(text):
        return level
    raise FormatError(f"“{text}” is not one of {', '.join(LEVELS)}")


def number_in(text: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number < 1e9:
        raise FormatError(f"“{text}” is not a number such as 3 or 0.5")
    return number
