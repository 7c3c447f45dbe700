"""What a rule is given, and what it gives back."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reverie.formats.note import Note
from reverie.index.index import Index
from reverie.index.passages import kind_of_note
from reverie.lazy import cached_property
from reverie.memory.weights import Weight

CONSOLIDATED = "consolidated"  # The `type` of a note that dreaming wrote, and their folder.
LAST_STEP = "\0"  # The cursor of a step that ends its rule, and so must not be resumed from.


@dataclass
class Finding:
    id: str  # The same for the same finding, in every run and every clone.
    kind: str  # merge, disagreement, decay, pattern or drift.
    title: str
    reason: str
    paths: list[str] = field(default_factory=list)
    note: str = ""  # The consolidated note.
    weights: dict[str, Weight] = field(default_factory=dict)
    rule: str = ""
    run_id: str = ""  # Of the run that first found it.
    round: int = 0  # The last pass through the rules that found it.


class Step(NamedTuple):
    """A little work, after which the run may stop. It would resume with this `cursor`."""

    cursor: str
    findings: Sequence[Finding] = ()


@dataclass
class RuleOptions:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    enabled: bool = True
    exclude: list[str] = field(default_factory=list)  # Folders.


def finding_id(kind: str, *about: str) -> str:
    return hashlib.sha256("\0".join([kind, *sorted(about)]).encode()).hexdigest()[:12]


@dataclass
class Night:
    """One rule's turn."""

    index: Index
    options: RuleOptions
    cursor: str
    dismissed: dict[str, list[str]]  # The paths of each dismissed finding.
    known: dict[str, Finding]
    heard: dict[str, str]  # What each recent session said, kept past the sleeps that clear it.

    @cached_property
    def notes(self) -> dict[str, Note]:
        folders = tuple(f"{folder.strip('/').lower()}/" for folder in self.options.exclude)
        return {p: it for p, it in self.index.notes.items() if not p.lower().startswith(folders)}

    @cached_property
    def knowledge(self) -> dict[str, Note]:
        """The notes that may be merged or decay: no tasks, features, core files or pinned ones."""
        home, with_tasks = self.index.vault.home, {task.path for task in self.index.tasks}
        return {
            path: note
            for path, note in self.notes.items()
            if not note.pinned and path not in with_tasks
            if path.startswith(f"{home}/knowledge/") or not path.startswith(f"{home}/")
            if kind_of_note(self.index, home, note) == "note"
        }

    def batches(self, paths: Iterable[str], size: int) -> Iterator[list[str]]:
        """Those of `paths` that an earlier run has not dealt with, in order."""
        rest = sorted(path for path in paths if path > self.cursor)
        return (rest[at : at + size] for at in range(0, len(rest), size))
