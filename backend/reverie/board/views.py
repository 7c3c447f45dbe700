"""The views that a user sees: the team's, with that user's overrides, and then their own."""

from dataclasses import dataclass, field, replace
from typing import Literal

from reverie.errors import NotFoundError, ReverieError
from reverie.formats.board_file import (
    FILTER,
    BoardFile,
    Override,
    Selection,
    Setting,
    Settings,
    StoredView,
)
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.vault import location

Scope = Literal["shared", "personal"]

# In the order that dreamcontext writes them.
DEFAULTS: Settings = {
    **{
        FILTER + name: Selection()
        for name in ("status", "priority", "urgency", "tags", "version", "assignee")
    },
    "filters.due": "all",
    "filters.minRice": 0,
    "groupBy": "status",
    "subGroupBy": "none",
    "layout": "board",
    "sortBy": "manual",
    "sortDir": "desc",
    "search": "",
}
DEFAULT_VIEWS = [
    StoredView("all", "All Tasks", removable=False, settings={}),
    StoredView(
        "atrisk",
        "At Risk",
        removable=True,
        settings={"filters.due": "risk", "groupBy": "priority", "sortBy": "due", "sortDir": "asc"},
    ),
]
DEFAULT_CARD_PROPS = {
    **dict.fromkeys(("description", "tags", "priority", "urgency", "due", "assignee"), True),
    **dict.fromkeys(("rice", "version", "feature"), False),
    **dict.fromkeys(("checklist", "subtasks", "custom", "source"), True),
}


@dataclass
class View:
    id: str
    name: str
    scope: Scope
    removable: bool
    settings: Settings
    overridden: list[str] = field(default_factory=list)

    def changed(self, changes: Settings) -> "View":
        return replace(self, settings=self.settings | changes)


def is_unset(value: Setting | None) -> bool:
    return value in (None, "", Selection())


def same(a: Setting | None, b: Setting | None) -> bool:
    if isinstance(a, Selection) and isinstance(b, Selection):
        return (set(a.inc), set(a.exc)) == (set(b.inc), set(b.exc))
    return a == b or (is_unset(a) and is_unset(b))


def _with_override(view: View, override: Override) -> View:
    mine = DEFAULTS | override.settings
    names = override.overridden
    if names is None:
        names = [
            name
            for name in mine | view.settings
            if not same(mine.get(name), view.settings.get(name))
        ]
    kept = {name: value for name, value in view.settings.items() if name not in names}
    return replace(view, settings=kept | {n: mine[n] for n in names if n in mine}, overridden=names)


def merge_views(shared: BoardFile, personal: BoardFile) -> list[View]:
    sources: tuple[tuple[Scope, list[StoredView]], ...] = (
        ("shared", shared.views or DEFAULT_VIEWS),
        ("personal", personal.views),
    )
    views: dict[str, View] = {}
    for scope, stored_views in sources:
        for stored in stored_views:
            view = View(stored.id, stored.name, scope, stored.removable, DEFAULTS | stored.settings)
            if scope == "shared" and stored.id in personal.overrides:
                view = _with_override(view, personal.overrides[stored.id])
            views.setdefault(view.id, view)
    return list(views.values())


def board_files(index: Index) -> tuple[BoardFile, BoardFile]:
    """The shared file and the personal one. An unreadable one counts as empty."""
    return (
        index.setting(location.SHARED_BOARD) or BoardFile(),
        index.setting(location.PERSONAL_BOARD) or BoardFile(),
    )


def list_views(index: Index) -> list[View]:
    return merge_views(*board_files(index))


def card_props(index: Index) -> tuple[dict[str, bool], Scope]:
    shared, personal = board_files(index)
    if personal.card_props is not None:
        return DEFAULT_CARD_PROPS | personal.card_props, "personal"
    return DEFAULT_CARD_PROPS | (shared.card_props or {}), "shared"


def view_named(views: list[View], name: str) -> View | None:
    """The view with this id or, in any letter case, this name."""
    found = (
        [view for view in views if view.id == name]
        or [view for view in views if view.name == name]
        or [view for view in views if fold(view.name) == fold(name.strip())]
    )
    if len(found) > 1:
        ids = ", ".join(f"{view.id} ({view.scope})" for view in found)
        raise ReverieError(f"{len(found)} views are named “{name}”. Use an id: {ids}.")
    return found[0] if found else None


def find_view(views: list[View], name: str) -> View:
    if view := view_named(views, name):
        return view
    raise NotFoundError(
        f"No view is named “{name}”. There are: {', '.join(v.name for v in views)}."
    )
