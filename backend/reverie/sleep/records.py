"""The entries of `.sleep.json`. They stay plain dictionaries, so unknown keys survive a save."""

import time
from datetime import UTC, datetime
from typing import Any, NotRequired, TypedDict, TypeVar

from reverie.errors import NotFoundError, ReverieError

_LONGEST_ENTRY = 10_000


class SessionRecord(TypedDict, total=False):
    session_id: str
    transcript_path: str | None
    stopped_at: str | None
    last_assistant_message: str | None
    first_prompt: str | None
    change_count: int | None
    tool_count: int | None
    score: int | None
    task_slugs: list[str] | None
    scoring_version: int


class OpenSession(TypedDict):
    """A session that has started and not ended, and so may have work that no Stop recorded."""

    session_id: str
    transcript_path: str
    started_at: str
    seen_at: str
    is_fork: NotRequired[bool]


class Bookmark(TypedDict):
    id: str
    message: str
    salience: int
    created_at: str
    session_id: NotRequired[str | None]
    task_slug: NotRequired[str | None]
    from_app: NotRequired[bool]


class Trigger(TypedDict):
    id: str
    when: str
    remind: str
    source: NotRequired[str | None]
    created_at: NotRequired[str]
    fired_count: NotRequired[int]
    max_fires: NotRequired[int]
    fired_in: NotRequired[list[str]]


FieldChange = TypedDict("FieldChange", {"field": str, "from": Any, "to": Any})


class DashboardChange(TypedDict):
    timestamp: str
    entity: str
    action: str
    target: str  # Relative to the home.
    summary: NotRequired[str]
    title: NotRequired[str]
    field: NotRequired[str]
    fields: NotRequired[list[FieldChange]]
    # Checksums of the text before and after, by which a return to the old text is known.
    content: NotRequired[list[int | None]]
    deleted_as: NotRequired[int]


class Compaction(TypedDict, total=False):
    timestamp: str
    trigger: str
    debt_at_compaction: int
    sessions_count: int
    bookmarks_count: int


class HistoryEntry(TypedDict, total=False):
    id: str
    date: str
    consolidated_at: str
    summary: str
    debt_before: int
    debt_after: int
    sessions_processed: int
    bookmarks_processed: int
    session_ids: list[str]
    files_changed: int


Entry = TypeVar("Entry", Bookmark, Trigger)


def take_out(entries: list[Entry], name: str, noun: str) -> Entry:
    for entry in entries:
        if entry["id"] == name:
            entries.remove(entry)
            return entry
    raise NotFoundError(f"No {noun} has the id “{name}”. See: reverie {noun} list")


def timestamp(seconds_ago: float = 0) -> str:
    """A time in the one shape that can be compared as text."""
    moment = datetime.fromtimestamp(time.time() - seconds_ago, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def required_text(text: str, what: str) -> str:
    if not text.strip():
        raise ReverieError(f"{what} needs some text.")
    if len(text) > _LONGEST_ENTRY:
        raise ReverieError(f"{what} can have {_LONGEST_ENTRY:,} characters. Put more in a note.")
    return text.strip()
