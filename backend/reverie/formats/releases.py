"""What RELEASES.json and CHANGELOG.json say."""

from dataclasses import dataclass, field

from reverie.formats.text import slug

PLANNING = "planning"
RELEASED = "released"
CHANGE_TYPES = ("feat", "fix", "perf", "refactor", "docs", "test", "chore", "change")
_TYPE_SPELLINGS = {"feature": "feat", "bug": "fix", "bugfix": "fix", "doc": "docs", "tests": "test"}
_STATUS_SPELLINGS = {
    **dict.fromkeys(("planned", "unreleased", "draft", "upcoming", "in-progress"), PLANNING),
    **dict.fromkeys(("shipped", ""), RELEASED),
}


def _known_word(text: str, words: tuple[str, ...], spellings: dict[str, str]) -> str:
    word = spellings.get(slug(text), slug(text))
    return word if word in words else text.strip().lower()


def type_named(text: str) -> str:
    return _known_word(text, CHANGE_TYPES, _TYPE_SPELLINGS)


def release_status_named(text: str) -> str:
    return _known_word(text, (PLANNING, RELEASED), _STATUS_SPELLINGS)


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
    def day(self) -> str:
        """For ordering. A date such as "spring" counts as none."""
        return self.date if self.date[:4].isdigit() else ""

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

    @property
    def is_planned(self) -> bool:
        return self.status == PLANNING
