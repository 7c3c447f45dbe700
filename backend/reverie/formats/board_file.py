"""What the two board files say. Reading them is `settings_reader`'s job."""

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
