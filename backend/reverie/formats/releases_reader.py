"""Checking RELEASES.json and CHANGELOG.json. Loaded only when one has changed."""

from reverie.formats.releases import ChangelogEntry, Release
from reverie.formats.settings_reader import Document, Keys


def releases(text: str) -> list[Release]:
    document = Document(text)
    keys: Keys = ()
    if isinstance(document.data, dict):
        keys = ("entries" if "entries" in document.data else "releases",)
    numbers = range(len(document.array(*keys)))
    found = [document.at((*keys, number), Release, Release("")) for number in numbers]
    return [Release(item.version, item.status.strip().lower()) for item in found if item.version]


def active_version(text: str) -> str:
    document = Document(text)
    return document.at(("active_planning_version",), str, "") if document.object() else ""


def changelog(text: str) -> list[ChangelogEntry]:
    document = Document(text)
    keys: Keys = ("entries",) if isinstance(document.data, dict) else ()
    numbers = range(len(document.array(*keys)))
    return [document.at((*keys, number), ChangelogEntry, ChangelogEntry()) for number in numbers]
