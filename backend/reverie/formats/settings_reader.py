"""Checking the home's JSON files against their shapes. Loaded only when one has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from reverie.errors import FormatError
from reverie.formats import json_text
from reverie.formats.board_file import FILTER, BoardFile, Override, Selection, Settings, StoredView
from reverie.formats.settings import Config, Person
from reverie.formats.text import slug, split_commas

T = TypeVar("T")
Keys = tuple[str | int, ...]

_LISTS = ("notes", "emails")  # People also write them as "a, b".
_MOST_FAULTS = 20


@cache
def adapter(shape: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.data = json_text.parse(text)
        self.faults: list[FormatError] = []

    def fault(self, keys: Keys, cause: str) -> FormatError:
        name = ".".join(map(str, keys)) or "the top level"
        return FormatError(f"{name} is wrong: {cause}", json_text.line_of(self.text, keys))

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Reading goes on after a fault, unless the file is full of them."""
        try:
            yield
        except FormatError as error:
            if len(self.faults) == _MOST_FAULTS:
                raise
            self.faults.append(error)

    def at(self, keys: Keys, shape: type[T], default: T) -> T:
        """The value at `keys`, checked against `shape`. Null counts as absent."""
        from pydantic import ValidationError

        value = self.data
        for key in keys:
            value = value[key] if isinstance(key, int) else value.get(key)
        if isinstance(value, dict):
            value = {key: item for key, item in value.items() if item is not None}
        if value is None and keys:
            return default
        try:
            checked: T = adapter(shape).validate_python(value)  # type: ignore[arg-type]
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].replace("Input should", "it should").replace("tuple", "list")
            raise self.fault((*keys, *first["loc"]), cause) from error
        return checked

    def object(self, *keys: str | int) -> dict[str, Any]:
        return self.at(keys, dict[str, Any], {})

    def array(self, *keys: str | int) -> list[Any]:
        return self.at(keys, list[Any], [])


def _view_settings(document: Document, *keys: str | int) -> Settings:
    config = document.object(*keys)
    settings: Settings = {
        name: document.at((*keys, name), str, "")
        for name in ("layout", "groupBy", "subGroupBy", "sortBy", "sortDir", "search")
        if name in config
    }
    for name, value in document.object(*keys, "filters").items() if config else ():
        at = (*keys, "filters", name)
        if name == "minRice":
            settings[FILTER + name] = document.at(at, float, 0.0)
        elif isinstance(value, dict):
            sides = (document.at((*at, side), list[str], []) for side in Selection._fields)
            settings[FILTER + name] = Selection(*map(tuple, sides))
        elif isinstance(value, str):
            settings[FILTER + name] = value
    return settings


def is_view(entry: object) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("id"), str)


def _board(text: str, views_key: str) -> BoardFile:
    document = Document(text)
    top = document.object()
    views = [
        StoredView(
            entry["id"],
            document.at((views_key, number, "name"), str, entry["id"]),
            entry.get("removable") is not False,
            _view_settings(document, views_key, number, "config"),
        )
        for number, entry in enumerate(document.array(views_key))
        if is_view(entry)
    ]
    overrides = {
        view_id: Override(
            _view_settings(document, "overrides", view_id),
            document.at(("overrides", view_id, "overridden"), list[str], [])
            if document.object("overrides", view_id).get("overridden") is not None
            else None,
        )
        for view_id in document.object("overrides")
    }
    props = {key: on for key, on in document.object("cardProps").items() if isinstance(on, bool)}
    active = document.at(("activeViewId",), str, "")
    return BoardFile(views, overrides, props if "cardProps" in top else None, active or None)


def shared_board(text: str) -> BoardFile:
    return _board(text, "views")


def personal_board(text: str) -> BoardFile:
    return _board(text, "localViews")


def _record(document: Document, keys: Keys, shape: Any) -> dict[str, Any]:
    """The fields of a named tuple that are given and right. Other programs' keys are ignored."""
    given, fields = document.object(*keys), {}
    for name, kind in shape.__annotations__.items():
        value = given.get(name)
        if name in _LISTS and isinstance(value, str):
            fields[name] = adapter(kind).validate_python(split_commas(value))
        elif value is not None:
            with document.noting_faults():
                fields[name] = document.at((*keys, name), kind, None)
                if isinstance(fields[name], int | float) and fields[name] < 0:
                    del fields[name]
                    raise document.fault((*keys, name), "it should not be below 0")
    return fields


def config(text: str) -> tuple[Config, list[FormatError]]:
    """A wrong key costs only itself. If that may be `notes`, no more than the home is read."""
    try:
        document = Document(text)
        fields, faults = _record(document, (), Config), document.faults
        has_notes = document.object().get("notes") is not None
    except FormatError as error:
        fields, faults, has_notes = {}, [error], '"notes"' in text
    if has_notes and "notes" not in fields:
        fields["notes"] = []
        cause = f"{faults[0].cause}; until that is mended, only the home's notes are read"
        faults[0] = FormatError(cause, faults[0].line)
    return Config(**fields), faults


def people(text: str) -> tuple[dict[str, Person], list[FormatError]]:
    document, found = Document(text), {}
    for name in document.object("people") if document.object() else ():
        with document.noting_faults():
            found[slug(name)] = Person(**_record(document, ("people", name), Person))
    return found, document.faults
