"""What RELEASES.json and CHANGELOG.json say."""

from dataclasses import dataclass, field

PLANNING = "planning"
RELEASED = "released"
CHANGE_TYPES = ("feat", "fix", "perf", "refactor", "docs", "test", "chore", "change")


@dataclass
class ChangelogEntry:
    date: str = ""
    type: str = "change"  # One of CHANGE_TYPES, or the file's own word.
    scope: str = ""
    description: str = ""
    breaking: bool = False
    summary: str = ""
    references: list[str] = field(default_factory=list)  # Such as `task:<slug>`, `file:<path>`.
    authors: list[str] = field(default_factory=list)
    supersedes: str = ""  # The `date|scope` of an earlier entry.

    @property
    def headline(self) -> str:
        return " ".join((self.summary or self.description).split())


@dataclass
class Release:
    """A version. Its three lists are recorded when it ships."""

    version: str = ""
    status: str = RELEASED
    id: str = ""
    date: str = ""
    summary: str = ""
    breaking: bool = False
    features: list[str] = field(default_factory=list)  # Ids, like `tasks`.
    tasks: list[str] = field(default_factory=list)
    changelog: list[ChangelogEntry] = field(default_factory=list)
    contributors: list[str] = field(default_factory=list)
