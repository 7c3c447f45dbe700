"""The two board files as raw JSON during one save, so that keys we do not know are kept."""

import json
from typing import Any

from reverie.board.views import (
    DEFAULT_CARD_PROPS,
    DEFAULT_VIEWS,
    DEFAULTS,
    Scope,
    View,
    is_unset,
    merge_views,
    same,
)
from reverie.errors import UnreadableFileError
from reverie.formats import json_text, settings_reader
from reverie.formats.board_file import FILTER, BoardFile, Selection, Settings, StoredView
from reverie.lazy import cached_property
from reverie.vault import location
from reverie.vault.writing import Files, reading

Json = dict[str, Any]


def member(parent: Json, key: str, empty: Any) -> Any:
    if parent.get(key) is None:
        parent[key] = empty
    return parent[key]


def write_settings(config: Json, settings: Settings) -> None:
    for name, value in settings.items():
        holder = member(config, "filters", {}) if name.startswith(FILTER) else config
        key = name.removeprefix(FILTER)
        if name not in DEFAULTS and is_unset(value):
            holder.pop(key, None)
        elif isinstance(value, Selection):
            old = holder.get(key)
            holder[key] = (old if isinstance(old, dict) else {}) | {
                "inc": list(value.inc),
                "exc": list(value.exc),
            }
        else:
            holder[key] = int(value) if isinstance(value, float) and value.is_integer() else value


def differences(settings: Settings, base: Settings) -> Settings:
    """What to write so that `base` becomes `settings`."""
    return {
        name: settings.get(name, "")
        for name in settings | base
        if not same(settings.get(name), base.get(name))
    }


def new_entry(view: StoredView) -> Json:
    config: Json = {}
    write_settings(config, DEFAULTS | view.settings)
    return {"id": view.id, "name": view.name, "removable": view.removable, "config": config}


class Document:
    def __init__(self, files: Files, scope: Scope) -> None:
        self._files = files
        self._shared = scope == "shared"
        self._path = files.vault.in_home(
            location.SHARED_BOARD if self._shared else location.PERSONAL_BOARD
        )
        self._untouched: str | None = None

    @cached_property
    def stored(self) -> BoardFile:
        """Raises if the file is unreadable."""
        text = self._files.read(self._path)
        read = settings_reader.shared_board if self._shared else settings_reader.personal_board
        with reading(self._path):
            return BoardFile() if text is None else read(text)

    @cached_property
    def data(self) -> Json:
        has_views = bool(self.stored.views)
        text = self._files.read(self._path)
        data: Json = json_text.parse(text) if text is not None else self._empty()
        if self._shared and not has_views:  # The defaults apply only while the file has no views.
            member(data, "views", []).extend(map(new_entry, DEFAULT_VIEWS))
        self._untouched = json.dumps(data)
        return data

    @property
    def entries(self) -> list[Any]:
        entries: list[Any] = member(self.data, "views" if self._shared else "localViews", [])
        return entries

    def entry(self, view_id: str) -> Json:
        entries: list[Json] = list(filter(settings_reader.is_view, self.entries))
        return next(entry for entry in entries if entry["id"] == view_id)

    def _empty(self) -> Json:
        if self._shared:
            return {"schema": 1, "views": [], "versions": [], "cardProps": dict(DEFAULT_CARD_PROPS)}
        return {
            "schema": 1,
            "activeViewId": "all",
            "theme": None,
            "localViews": [],
            "overrides": {},
            "cardProps": None,
        }

    def write(self) -> None:
        if self._untouched is not None and self._untouched != json.dumps(self.data):
            self._files.write(
                self._path, json_text.rewrite(self._files.read(self._path), self.data)
            )


class Documents:
    """A broken file blocks only the saves that have to change it."""

    def __init__(self, files: Files) -> None:
        self.shared = Document(files, "shared")
        self.personal = Document(files, "personal")

    def of(self, scope: Scope) -> Document:
        return self.shared if scope == "shared" else self.personal

    def readable(self, scope: Scope) -> BoardFile:
        try:
            return self.of(scope).stored
        except UnreadableFileError:
            return BoardFile()

    @cached_property
    def views(self) -> list[View]:
        return merge_views(self.readable("shared"), self.readable("personal"))

    def team_settings(self, view_id: str) -> Settings:
        views = merge_views(self.shared.stored, BoardFile())
        return next(view.settings for view in views if view.id == view_id)
