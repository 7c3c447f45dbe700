"""What the home's small JSON files say. Reading them is `settings_reader`'s job."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


class Selection(NamedTuple):
    """A filter on one field: the values to include, and those to exclude."""

    inc: tuple[str, ...] = ()
    exc: tuple[str, ...] = ()


# A view's settings, flat, under the names that `overridden` uses: "groupBy", "filters.status".
Setting: TypeAlias = str | float | Selection
Settings: TypeAlias = dict[str, Setting]
FILTER = "filters."


@dataclass
class StoredView:
    id: str
    name: str
    removable: bool
    settings: Settings


@dataclass
class Override:
    settings: Settings
    overridden: list[str] | None


@dataclass
class BoardFile:
    """`board.json` or `board.local.json`. Only the personal one has overrides."""

    views: list[StoredView] = field(default_factory=list)
    overrides: dict[str, Override] = field(default_factory=dict)
    card_props: dict[str, bool] | None = None
    active_view: str | None = None


@dataclass
class Config:
    """`config.json` or `config.local.json`. None means that the file does not say."""

    notes: list[str] | None = None
    me: str | None = None
    context_budget: int | None = None
    context_cap: int | None = None
    context_view: str | None = None
    status_commands: dict[str, list[str]] | None = None
    sleep_rhythm: int | None = None
    core_ceiling: int | None = None
    dream_scheduled: bool | None = None
    dream_minutes: float | None = None
    dream_seconds: float | None = None
    dream_rules: dict[str, dict[str, object]] | None = None


@dataclass
class Person:
    name: str = ""
    emails: list[str] = field(default_factory=list)
