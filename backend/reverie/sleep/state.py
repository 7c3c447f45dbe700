"""`state/.sleep.json` and the history beside it: reading them, and the one way to change them."""

from collections.abc import Callable
from typing import Any, TypeVar

from reverie.errors import UnreadableFileError
from reverie.formats import json_text
from reverie.sleep import shapes
from reverie.sleep.records import (
    Bookmark,
    Compaction,
    DashboardChange,
    HistoryEntry,
    OpenSession,
    SessionRecord,
    Trigger,
    timestamp,
)
from reverie.sleep.scale import rescore
from reverie.vault.location import Vault
from reverie.vault.writing import LOCK_WAIT_SECONDS, Change, Files, reading, transact

T = TypeVar("T")

STATE_FILE = "state/.sleep.json"
HISTORY_FILE = "state/.sleep-history.json"
HOOK_WAIT_SECONDS = 1
_ABANDONED_AFTER_SECONDS = 30 * 60


class State:
    """Its lists are the file's own, newest first (but for triggers): change them in place."""

    def __init__(self, data: dict[str, Any], problem: str | None = None) -> None:
        self.data = data
        self.problem = problem  # Why the file could not be read, in which case this is empty.
        for key in ("debt", "sessions_since_last_sleep"):
            self._member(key, 0)
        for key in ("last_sleep", "last_sleep_summary", "sleep_started_at"):
            self._member(key, None)
        self.sessions: list[SessionRecord] = self._member("sessions", [])
        self.open_sessions: list[OpenSession] = self._member("open_sessions", [])
        self.bookmarks: list[Bookmark] = self._member("bookmarks", [])
        self.triggers: list[Trigger] = self._member("triggers", [])
        self.access: dict[str, dict[str, Any]] = self._member("knowledge_access", {})
        self.changes: list[DashboardChange] = self._member("dashboard_changes", [])
        self.compactions: list[Compaction] = self._member("compaction_log", [])
        for session in self.sessions:
            rescore(session)

    def _member(self, key: str, empty: Any) -> Any:
        if self.data.get(key) is None:
            self.data[key] = empty
        return self.data[key]

    @property
    def debt(self) -> int:
        return sum(session.get("score") or 0 for session in self.sessions)

    @property
    def sessions_since_sleep(self) -> int:
        return int(self.data["sessions_since_last_sleep"])

    @property
    def epoch(self) -> str | None:
        """When the unfinished sleep began, if there is one."""
        return self.data["sleep_started_at"] or None

    @property
    def is_sleeping(self) -> bool:
        return (self.epoch or "") > timestamp(_ABANDONED_AFTER_SECONDS)

    @property
    def last_session(self) -> SessionRecord | None:
        return max(self.sessions, key=lambda s: s.get("stopped_at") or "", default=None)

    def session(self, session_id: str) -> SessionRecord | None:
        return next((s for s in self.sessions if s["session_id"] == session_id), None)


def _text(files: Files, name: str) -> str | None:
    """An empty file holds nothing that could be lost, so it counts as none."""
    text = files.read(files.vault.in_home(name))
    return text if text and text.strip() else None


def _load(files: Files, name: str, shape: shapes.Shape) -> Any:
    with reading(files.vault.in_home(name)):
        text = _text(files, name)
        return text and shapes.parse(text, shape)


def _store(files: Files, name: str, data: object) -> None:
    files.write(files.vault.in_home(name), json_text.rewrite(_text(files, name), data))


def load_state(files: Files) -> State:
    return State(_load(files, STATE_FILE, shapes.STATE) or {})


def read_state(vault: Vault) -> State:
    """Takes no lock and never fails: an unreadable file gives an empty state with a `problem`."""
    try:
        return load_state(Files(vault))
    except UnreadableFileError as error:
        return State({}, f"{error} Mend it, or set it aside with: reverie sleep repair")


def update(
    vault: Vault, change: Callable[[State, Files], T], wait: float = LOCK_WAIT_SECONDS
) -> tuple[T, list[Change]]:
    """Run `change` on the state as it is now, under the vault's lock, and save it."""

    def work(files: Files) -> T:
        state = load_state(files)
        result = change(state, files)
        state.data["debt"] = state.debt
        _store(files, STATE_FILE, state.data)
        return result

    return transact(vault, work, wait)


def load_history(files: Files, state: State) -> list[HistoryEntry]:
    """Newest first. Older vaults keep their entries in the state itself."""
    entries: list[HistoryEntry] = _load(files, HISTORY_FILE, shapes.HISTORY) or []
    return entries + [old for old in state.data.get("sleep_history") or [] if old not in entries]


def add_to_history(files: Files, entry: HistoryEntry) -> None:
    _store(files, HISTORY_FILE, [entry, *(_load(files, HISTORY_FILE, shapes.HISTORY) or [])])
