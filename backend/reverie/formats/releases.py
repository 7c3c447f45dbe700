"""What RELEASES.json and CHANGELOG.json say."""

from dataclasses import dataclass


@dataclass
class Release:
    version: str
    status: str = "released"


@dataclass
class ChangelogEntry:
    date: str = ""
    type: str = "change"
    scope: str = ""
    description: str = ""
