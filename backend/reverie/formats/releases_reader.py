"""Checking RELEASES.json and CHANGELOG.json. Loaded only when one has changed."""

from contextlib import suppress
from typing import Any

from reverie.errors import FormatError
from reverie.formats.dates import read_day
from reverie.formats.json_text import is_blank
from reverie.formats.releases import RELEASED, ChangelogEntry, Release
from reverie.formats.settings_reader import Document, Keys
from reverie.formats.text import split_commas

_LISTS = ("references", "authors", "features", "tasks", "contributors")
_PLANNING_SPELLINGS = {"planned": "planning", "unreleased": "planning"}


def list_keys(data: object) -> Keys:
    """Where a file's list is: the whole file, or inside the object that wraps it."""
    if not isinstance(data, dict):
        return ()
    return ("releases" if "releases" in data and "entries" not in data else "entries",)


def _tidy(item: Any) -> None:
    """Bring what people type by hand into the shape that is checked."""
    if not isinstance(item, dict):
        return
    for key, value in list(item.items()):
        if value is None:
            del item[key]
        elif key in _LISTS and isinstance(value, str):
            item[key] = split_commas(value)
        elif key in ("type", "status") and isinstance(value, str):
            word = value.strip().lower()
            item[key] = _PLANNING_SPELLINGS.get(word, word) if key == "status" else word
        elif key == "date" and isinstance(value, str):
            with suppress(FormatError):  # A date such as "spring" is shown as it is written.
                item[key] = read_day(value)
        elif key == "changelog" and isinstance(value, list):
            for copy in value:
                _tidy(copy)


def _document(text: str) -> Document:
    return Document("[]" if is_blank(text) else text)


def _items(document: Document) -> list[Keys]:
    keys = list_keys(document.data)
    items = document.array(*keys)
    for item in items:
        _tidy(item)
    return [(*keys, number) for number in range(len(items))]


def all_releases(text: str) -> list[Release]:
    """One for each item of the file, even if it names no version."""
    document = _document(text)
    found = [document.at(keys, Release, Release()) for keys in _items(document)]
    for release in found:
        release.status = release.status or RELEASED
    return found


def releases(text: str) -> list[Release]:
    return [release for release in all_releases(text) if release.version]


def active_version(text: str) -> str:
    document = Document(text)
    return document.at(("active_planning_version",), str, "") if document.object() else ""


def changelog(text: str) -> list[ChangelogEntry]:
    document = _document(text)
    return [document.at(keys, ChangelogEntry, ChangelogEntry()) for keys in _items(document)]
