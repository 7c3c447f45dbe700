"""What the agent is told about sleep: in the snapshot, at a session's start, and with a prompt."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from reverie.errors import TooSlowError, UnreadableFileError
from reverie.formats.text import counted, one_line
from reverie.sleep import bookmarks, scale, triggers
from reverie.sleep.state import HISTORY_FILE, STATE_FILE, State, load_history, read_state
from reverie.vault.writing import Files

if TYPE_CHECKING:
    from reverie.index.index import Index

DEFAULT_RHYTHM = 3
_SHOWN_SLEEPS = 3
_SHOWN_ENTRIES = 10
_MOST_REMINDERS = 5
_URGING = {
    scale.ALERT: "",
    scale.DROWSY: "Mention sleep at a natural break",
    scale.SLEEPY: "Suggest sleep to the user",
    scale.MUST_SLEEP: "Strongly recommend sleep now, unless the user's work is urgent",
}


def rhythm(index: "Index") -> int:
    """After how many sessions sleep is advised whatever the debt. 0 means never."""
    configured = index.config.sleep_rhythm
    return DEFAULT_RHYTHM if configured is None else configured


def other_reasons(index: "Index", state: State) -> list[str]:
    """Why sleep is due, apart from the debt."""
    reasons = []
    if critical := sum(b["salience"] >= bookmarks.CRITICAL for b in state.bookmarks):
        reasons.append(f"{counted(critical, 'critical bookmark')} waiting")
    if state.sessions_since_sleep and 0 < rhythm(index) <= state.sessions_since_sleep:
        reasons.append(f"{counted(state.sessions_since_sleep, 'session')} since the last sleep")
    return reasons


def _debt(state: State) -> str:
    return f"Sleep debt {state.debt} ({scale.level_of(state.debt).name})"


def advice(index: "Index", state: State) -> str | None:
    """One line, if sleep is due."""
    level, reasons = scale.level_of(state.debt), other_reasons(index, state)
    urging = _URGING[scale.SLEEPY if reasons and level != scale.MUST_SLEEP else level]
    if not urging or state.is_sleeping:
        return None
    return f"{', '.join([_debt(state), *reasons])}. {urging}: /reverie-sleep."


def _open_task_words(index: "Index") -> list[str]:
    from reverie.index.catalog import Catalog, from_catalog

    return from_catalog(index, Catalog.open_task_words)


def _standing_texts(index: "Index", state: State) -> Iterator[str]:
    """What triggers are matched against when there is no prompt yet."""
    yield from (bookmark["message"] for bookmark in state.bookmarks)
    yield from index.remembered("open task words", None, lambda: _open_task_words(index))


def _listed(heading: str, lines: list[str], rest: str) -> list[str]:
    more = [f"- and {len(lines) - _SHOWN_ENTRIES} more: `{rest}`"] * (len(lines) > _SHOWN_ENTRIES)
    return [heading, *(f"- {line}" for line in lines[:_SHOWN_ENTRIES]), *more] if lines else []


def _history_lines(index: "Index", state: State) -> list[str]:
    try:
        entries = load_history(Files(index.vault), state)[:_SHOWN_SLEEPS]
    except UnreadableFileError as error:
        return [f"Tell the user: {error}"]
    lines = [f"{entry.get('date')}: {one_line(entry.get('summary') or '')}" for entry in entries]
    return _listed(f"Last sleeps ({index.vault.in_home(HISTORY_FILE)}):", lines, "")


def snapshot_lines(index: "Index", state: State) -> list[str]:
    """The snapshot's sleep section, without a heading. It writes nothing and fires nothing."""
    if state.problem:
        return [f"Sessions are not being recorded. Tell the user: {state.problem}"]
    lines = [f"{advice(index, state) or _debt(state) + '.'} ({index.vault.in_home(STATE_FILE)})"]
    if state.epoch:
        lines.append(f"A sleep began at {state.epoch} and is not done. Nothing was cleared.")
    marked = list(map(bookmarks.describe, bookmarks.by_salience(state.bookmarks)))
    due = triggers.matching(state, _standing_texts(index, state))
    waiting = [
        f"“{one_line(trigger['when'])}”: reminds you when it comes up"
        for trigger in triggers.active(state)
        if trigger not in due
    ]
    return [
        *lines,
        *_listed("Bookmarks:", marked, "reverie bookmark list"),
        *_listed("Triggers:", [*map(triggers.reminder, due), *waiting], "reverie trigger list"),
        *_history_lines(index, state),
    ]


def fire_standing_triggers(index: "Index", payload: Mapping[str, object]) -> None:
    """At a session's start, after the snapshot: count the reminders that it showed."""
    state, session_id = read_state(index.vault), str(payload.get("session_id") or "")
    triggers.fire(index.vault, state, _standing_texts(index, state), session_id, _SHOWN_ENTRIES)


def prompt_lines(index: "Index", payload: Mapping[str, object]) -> list[str]:
    """The advice in one line, and the reminders that this prompt calls for."""
    state, session_id = read_state(index.vault), str(payload.get("session_id") or "")
    prompt = [str(payload.get("prompt") or "")]
    try:
        reminders = triggers.fire(index.vault, state, prompt, session_id, _MOST_REMINDERS)
    except TooSlowError:  # Better a reminder that goes uncounted than one that comes too late.
        reminders = list(map(triggers.reminder, triggers.matching(state, prompt)[:_MOST_REMINDERS]))
    return [line for line in (advice(index, state), *reminders) if line]
