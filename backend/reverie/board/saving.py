"""Saving views. A save changes only the given fields of one view, in the files as they are now."""

import os
from collections.abc import Callable
from typing import TypeVar

from reverie.board.checks import check_settings
from reverie.board.documents import Documents, differences, member, new_entry, write_settings
from reverie.board.views import (
    DEFAULT_CARD_PROPS,
    DEFAULTS,
    Scope,
    View,
    find_view,
    same,
    view_named,
)
from reverie.errors import ReverieError
from reverie.formats.board_file import Settings, StoredView
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault.writing import Files

T = TypeVar("T")

_LONGEST_NAME = 200
_ASCENDING_SORTS = ("due", "name")


def _save(index: Index, change: Callable[[Documents], T]) -> Saved[T]:
    def work(files: Files) -> T:
        documents = Documents(files)
        result = change(documents)
        documents.shared.write()
        documents.personal.write()
        return result

    return save(index, work)


def _free_name(documents: Documents, name: str, owner: View | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise ReverieError(f"A view needs a name, of at most {_LONGEST_NAME} characters.")
    if any(fold(view.name) == fold(name) and view is not owner for view in documents.views):
        raise ReverieError(f"There is already a view named “{name}”.")
    return name


def _create(documents: Documents, name: str, scope: Scope, settings: Settings) -> str:
    view = StoredView(f"v{os.urandom(6).hex()}", _free_name(documents, name), True, settings)
    documents.of(scope).entries.append(new_entry(view))
    return view.id


def _set_override(documents: Documents, view: View, settings: Settings, names: list[str]) -> None:
    """On disk it is the whole config, for dreamcontext, and the names that are the user's."""
    overrides = member(documents.personal.data, "overrides", {})
    if not names:
        overrides.pop(view.id, None)
        return
    stored = documents.personal.stored.overrides.get(view.id)
    config = member(overrides, view.id, {})
    write_settings(
        config, differences(settings, stored.settings) if stored else DEFAULTS | settings
    )
    config["overridden"] = names


def _update(documents: Documents, view: View, scope: Scope, changes: Settings) -> None:
    if view.scope == "shared" and scope == "personal":
        team = documents.team_settings(view.id)
        names = [
            name
            for name in dict.fromkeys([*view.overridden, *changes])
            if name not in changes or not same(changes[name], team.get(name))
        ]
        _set_override(documents, view, view.settings | changes, names)
        return
    entry = documents.of(view.scope).entry(view.id)
    write_settings(member(entry, "config", {}), changes)
    if view.scope != scope:
        documents.personal.entries.remove(entry)
        documents.shared.entries.append(entry)
    elif view.id in documents.readable("personal").overrides and scope == "shared":
        still_mine = [name for name in view.overridden if name not in changes]
        _set_override(documents, view, view.settings | changes, still_mine)


def save_view(index: Index, name: str, scope: Scope, changes: Settings) -> Saved[str]:
    """Change the view with this name or id, or create it. The result is its id."""
    check_settings(changes, index)

    def change(documents: Documents) -> str:
        if view := view_named(documents.views, name):
            _update(documents, view, scope, changes)
            return view.id
        direction = "asc" if changes.get("sortBy") in _ASCENDING_SORTS else "desc"
        return _create(documents, name, scope, {"sortDir": direction, **changes})

    return _save(index, change)


def save_as_shown(index: Index, view_id: str, scope: Scope, changes: Settings) -> Saved[str]:
    """Save what a tab shows. For everyone, that includes the user's own override."""
    check_settings(changes, index)

    def change(documents: Documents) -> str:
        view = find_view(documents.views, view_id)
        mine = view.overridden if scope == "shared" else []
        _update(
            documents, view, scope, {name: view.settings.get(name, "") for name in mine} | changes
        )
        return view.id

    return _save(index, change)


def copy_view(
    index: Index, source: str | None, name: str, scope: Scope, changes: Settings
) -> Saved[str]:
    """Create a view like `source`, or a plain one, with `changes` on top."""
    check_settings(changes, index)

    def change(documents: Documents) -> str:
        base = find_view(documents.views, source).settings if source else {}
        return _create(documents, name, scope, base | changes)

    return _save(index, change)


def _change_view(index: Index, name: str, change: Callable[[Documents, View], None]) -> Saved[str]:
    def find_and_change(documents: Documents) -> str:
        if view_named(documents.views, name) is None:
            _ = (
                documents.shared.stored,
                documents.personal.stored,
            )  # A broken file is the likelier cause.
        view = find_view(documents.views, name)
        change(documents, view)
        return view.id

    return _save(index, find_and_change)


def reset_view(index: Index, name: str) -> Saved[str]:
    def change(documents: Documents, view: View) -> None:
        if view.scope == "personal":
            raise ReverieError(
                f"“{view.name}” is your own view, so there is no team's to reset to."
            )
        _set_override(documents, view, {}, [])

    return _change_view(index, name, change)


def rename_view(index: Index, name: str, new_name: str) -> Saved[str]:
    def change(documents: Documents, view: View) -> None:
        documents.of(view.scope).entry(view.id)["name"] = _free_name(documents, new_name, view)

    return _change_view(index, name, change)


def delete_view(index: Index, name: str) -> Saved[str]:
    def change(documents: Documents, view: View) -> None:
        shared = [other for other in documents.views if other.scope == "shared"]
        if not view.removable or shared == [view]:
            raise ReverieError(f"“{view.name}” is the board's main view and cannot be deleted.")
        document = documents.of(view.scope)
        document.entries.remove(document.entry(view.id))
        if view.id in documents.readable("personal").overrides:
            _set_override(documents, view, {}, [])

    return _change_view(index, name, change)


def move_view(index: Index, name: str, target: str) -> Saved[str]:
    """Put a view where `target` is now."""

    def change(documents: Documents, view: View) -> None:
        other = find_view(documents.views, target)
        if other.scope != view.scope:
            raise ReverieError("The team's views always come before your own.")
        document = documents.of(view.scope)
        entries = document.entries
        place = entries.index(document.entry(other.id))
        entries.insert(place, entries.pop(entries.index(document.entry(view.id))))

    return _change_view(index, name, change)


def save_card_props(index: Index, scope: Scope, changes: dict[str, bool]) -> Saved[None]:
    """Saving for everyone, even nothing, drops the user's own set, so that the team's shows."""
    if unknown := changes.keys() - DEFAULT_CARD_PROPS.keys():
        raise ReverieError(f"A card has no property “{unknown.pop()}”.")

    def change(documents: Documents) -> None:
        team = DEFAULT_CARD_PROPS | (documents.readable("shared").card_props or {})
        if changes:
            member(documents.of(scope).data, "cardProps", team).update(changes)
        if scope == "shared" and documents.readable("personal").card_props is not None:
            documents.personal.data["cardProps"] = None

    return _save(index, change)
