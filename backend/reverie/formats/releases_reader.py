"""Checking RELEASES.json and CHANGELOG.json. Loaded only when one has changed."""

import re
from typing import Any

from reverie.errors import FormatError
from reverie.formats.dates import read_day
from reverie.formats.json_text import is_blank, line_of
from reverie.formats.releases import ChangelogEntry, Release, release_status_named, type_named
from reverie.formats.settings_reader import Document, Keys
from reverie.formats.text import split_commas

_LISTS = ("references", "authors", "features", "tasks", "contributors")
_WORDS = {"type": type_named, "status": release_status_named}


def list_keys(data: object) -> Keys:
    """Where a file's list is: the whole file, or inside the object that wraps it."""
    if not isinstance(data, dict):
        return ()
    return ("releases" if "releases" in data and "entries" not in data else "entries",)


def _day(document: Document, keys: Keys, text: str) -> str:
    """A date such as "spring" is shown as it is written. Figures must leave no doubt."""
    try:
        return read_day(text)
    except FormatError as error:
        if re.match(r"\s*\d+[-/.]\d+[-/.]\d", text):
            raise FormatError(error.cause, line_of(document.text, keys)) from error
        return text


def _tidy(document: Document, keys: Keys, item: Any) -> None:
    """Bring what people type by hand into the shape that is checked."""
    if not isinstance(item, dict):
        return
    for key, value in list(item.items()):
        if value is None:
            del item[key]
        elif key in _LISTS and isinstance(value, str):
            item[key] = split_commas(value)
        elif key in _WORDS and isinstance(value, str):
            item[key] = _WORDS[key](value)
        elif key == "date" and isinstance(value, str):
            item[key] = _day(document, (*keys, key), value)
        elif key == "changelog" and isinstance(value, list):
            for number, copy in enumerate(value):
                _tidy(document, (*keys, key, number), copy)


def _document(text: str) -> Document:
    return Document("[]" if is_blank(text) else text)


def _items(document: Document) -> list[Keys]:
    keys = list_keys(document.data)
    items = document.array(*keys)
    for number, item in enumerate(items):
        _tidy(document, (*keys, number), item)
    return [(*keys, number) for number in range(len(items))]


def all_releases(text: str) -> list[Release]:
    """One for each item of the file, even if it names no version."""
    document = _document(text)
    return [document.at(keys, Release, Release()) for keys in _items(document)]


def releases(text: str) -> list[Release]:
    return [release for release in all_releases(text) if release.version]


def active_version(text: str) -> str:
    document = Document(text)
    return document.at(("active_planning_version",), str, "") if document.object() else ""


def changelog(text: str) -> list[ChangelogEntry]:
    document = _document(text)
    return [document.at(keys, ChangelogEntry, ChangelogEntry()) for keys in _items(document)]
