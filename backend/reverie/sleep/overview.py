"""The state of sleep as people and other programs are shown it."""

from dataclasses import dataclass

from reverie.errors import UnreadableFileError
from reverie.formats.text import clipped
from reverie.index.index import Index
from reverie.sleep import advice, bookmarks, scale, triggers
from reverie.sleep.changes import net_changes
from reverie.sleep.records import Bookmark, HistoryEntry, SessionRecord, Trigger
from reverie.sleep.state import State, load_history, load_state
from reverie.vault.writing import Files

_LONGEST_TEXT = 20_000


@dataclass
class SleepSession:
    session_id: str
    stopped_at: str | None
    score: int | None
    change_count: int | None
    tool_count: int | None
    first_prompt: str
    last_assistant_message: str
    task_slugs: list[str]


@dataclass
class SleepBookmark:
    id: str
    message: str
    salience: int
    created_at: str
    session_id: str | None
    task_slug: str | None


@dataclass
class SleepTrigger:
    id: str
    when: str
    remind: str
    source: str | None
    fired_count: int
    max_fires: int


@dataclass
class SleepCompaction:
    timestamp: str
    trigger: str
    debt: int


@dataclass
class SleepChange:
    path: str
    text: str
    at: str


@dataclass
class PastSleep:
    id: str | None
    date: str
    summary: str
    debt_before: int
    debt_after: int
    sessions_processed: int
    bookmarks_processed: int
    files_changed: int | None  # None if its changes were not recorded.


@dataclass
class SleepStatus:
    debt: int
    level: str
    levels: dict[str, int]  # The debt at which each begins.
    reasons: list[str]  # Why sleep is due whatever the debt.
    advice: str | None
    sleep_started_at: str | None
    is_sleeping: bool
    last_sleep: str | None
    sessions_since_last_sleep: int
    sessions: list[SleepSession]
    bookmarks: list[SleepBookmark]
    triggers: list[SleepTrigger]
    dashboard_changes: list[SleepChange]
    compactions: list[SleepCompaction]


@dataclass
class SleepOverview:
    status: SleepStatus
    history: list[PastSleep]
    problems: list[str]


def _text(text: str | None) -> str:
    return clipped(text or "", _LONGEST_TEXT)


def _session(session: SessionRecord) -> SleepSession:
    return SleepSession(
        session["session_id"],
        session.get("stopped_at"),
        session.get("score"),
        session.get("change_count"),
        session.get("tool_count"),
        _text(session.get("first_prompt")),
        _text(session.get("last_assistant_message")),
        session.get("task_slugs") or [],
    )


def shown_bookmark(bookmark: Bookmark) -> SleepBookmark:
    return SleepBookmark(
        bookmark["id"],
        _text(bookmark["message"]),
        bookmark["salience"],
        bookmark["created_at"],
        bookmark.get("session_id"),
        bookmark.get("task_slug"),
    )


def shown_trigger(trigger: Trigger) -> SleepTrigger:
    when, remind = _text(trigger["when"]), _text(trigger["remind"])
    return SleepTrigger(
        trigger["id"], when, remind, trigger.get("source"), *triggers.fires(trigger)
    )


def shown_sleep(entry: HistoryEntry) -> PastSleep:
    return PastSleep(
        entry.get("id"),
        entry.get("date") or "",
        _text(entry.get("summary")),
        entry.get("debt_before") or 0,
        entry.get("debt_after") or 0,
        entry.get("sessions_processed") or 0,
        entry.get("bookmarks_processed") or 0,
        entry.get("files_changed"),
    )


def status(index: Index, state: State) -> SleepStatus:
    sessions = sorted(state.sessions, key=lambda s: s.get("stopped_at") or "", reverse=True)
    return SleepStatus(
        debt=state.debt,
        level=scale.level_of(state.debt).name,
        levels=dict(scale.LEVELS),
        reasons=advice.other_reasons(index, state),
        advice=advice.advice(index, state),
        sleep_started_at=state.epoch,
        is_sleeping=state.is_sleeping,
        last_sleep=state.data["last_sleep"],
        sessions_since_last_sleep=state.sessions_since_sleep,
        sessions=list(map(_session, sessions)),
        bookmarks=list(map(shown_bookmark, bookmarks.by_salience(state.bookmarks))),
        triggers=list(map(shown_trigger, state.triggers)),
        dashboard_changes=[SleepChange(*change) for change in net_changes(index.vault, state)],
        compactions=[
            SleepCompaction(
                c.get("timestamp") or "", _text(c.get("trigger")), c.get("debt_at_compaction") or 0
            )
            for c in state.compactions
        ],
    )


def overview(index: Index) -> SleepOverview:
    """Whatever can be read, with the reason for what cannot."""
    files, state, history, problems = Files(index.vault), State({}), [], []
    try:
        state = load_state(files)
    except UnreadableFileError as error:
        problems.append(str(error))
    try:
        history = load_history(files, state)
    except UnreadableFileError as error:
        problems.append(str(error))
    return SleepOverview(status(index, state), list(map(shown_sleep, history)), problems)
