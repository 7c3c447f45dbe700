"""Recording the agent's sessions as they start, stop, compact and end."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from reverie.formats.text import clipped
from reverie.sleep.ledger import Ledger, load_ledger, store_ledger, unslept
from reverie.sleep.records import OpenSession, SessionRecord, timestamp
from reverie.sleep.redaction import redact_quickly
from reverie.sleep.scale import rescore
from reverie.sleep.state import HOOK_WAIT_SECONDS, STATE_FILE, State, read_state, update
from reverie.sleep.tally import LONGEST_TEXT, advanced, is_of, new_tally
from reverie.sleep.transcript import files_of
from reverie.vault.location import Vault
from reverie.vault.writing import Files

Payload = Mapping[str, object]

RECORDING_SECONDS = 26  # What reading leaves of this is for the lock, which many may want at once.
_READING_SECONDS = 20
_CATCH_UP_SECONDS = 1
_IDLE_SECONDS = 30 * 60
_FORGOTTEN_SECONDS = 7 * 24 * 3600
_BOOKMARK_CLAIM_SECONDS = 3600
_COMPACTIONS_KEPT = 20


class Reading(NamedTuple):
    """A transcript is read before the lock is taken, as that can take seconds."""

    session_id: str
    stored: Ledger | None
    ledger: Ledger


def _given(payload: Payload, key: str) -> str:
    value = payload.get(key)
    return clipped(value, LONGEST_TEXT) if isinstance(value, str) else ""


def _opened(state: State, session_id: str) -> OpenSession | None:
    return next((s for s in state.open_sessions if s["session_id"] == session_id), None)


def _is_state_tracked(vault: Vault) -> bool:
    if not any((folder / ".git").exists() for folder in (vault.root, *vault.root.parents)):
        return False
    from reverie.vault.git import tracked_personal_files

    return vault.in_home(STATE_FILE) in tracked_personal_files(vault)


def _read(files: Files, session_id: str, transcript: str, deadline: float) -> Reading:
    stored = ledger = load_ledger(files, session_id)
    if ledger is None or not is_of(ledger["tally"], transcript):
        opened = _opened(read_state(files.vault), session_id)
        not_before = opened["started_at"] if opened and opened.get("is_fork") else ""
        ledger = Ledger(
            tally=new_tally(transcript, not_before),
            slept=None,
            at_epoch=None,
            keeps_text=not _is_state_tracked(files.vault),
        )
    tally = ledger["tally"].copy()
    tally["transcript"] = transcript or tally["transcript"]
    return Reading(session_id, stored, ledger | {"tally": advanced(tally, deadline)})


def show_ledger(session: SessionRecord, ledger: Ledger) -> None:
    """Replace the session's counts, and with them its score."""
    tally = ledger["tally"]
    if tally["offsets"] or session.get("score") is None:
        session["change_count"], session["tool_count"], _ = unslept(ledger)
    session["transcript_path"] = tally["transcript"] or None
    session["task_slugs"] = list(
        dict.fromkeys([*(session.get("task_slugs") or []), *tally["tasks"]])
    )
    if ledger["keeps_text"]:
        reply = tally["last_reply"] or session.get("last_assistant_message")
        session["first_prompt"] = tally["first_prompt"] and redact_quickly(tally["first_prompt"])
        session["last_assistant_message"] = reply and redact_quickly(reply)
    rescore(session)


def _enter(
    state: State, files: Files, reading: Reading, stopped_at: str, reply: str | None = None
) -> None:
    """`reply` is what a Stop hook was told. Without a Stop, only new work makes an entry."""
    session_id, stored, ledger = reading
    if load_ledger(files, session_id) != stored:  # Another hook, or a sleep, got in between.
        deadline = time.monotonic() + HOOK_WAIT_SECONDS
        _, stored, ledger = _read(files, session_id, ledger["tally"]["transcript"], deadline)
    has_grown = ledger["tally"]["offsets"] != (stored["tally"]["offsets"] if stored else {})
    if reply is None and not has_grown:
        return
    if reply:
        ledger["tally"]["last_reply"] = reply
    store_ledger(files, session_id, ledger)
    session = state.session(session_id)
    if session is None:
        is_rested = ledger["slept"] or ledger["tally"]["ran_sleep"]
        if not any(unslept(ledger)) and (is_rested or reply is None):
            return
        state.sessions.insert(0, session := SessionRecord(session_id=session_id))
        state.data["sessions_since_last_sleep"] += 1
    session["stopped_at"] = max(stopped_at, session.get("stopped_at") or "")
    show_ledger(session, ledger)


def _claim_bookmarks(state: State, session_id: str) -> None:
    """A command or an MCP tool may not know its session: it is the next one to stop."""
    opened, session = _opened(state, session_id), state.session(session_id)
    since = opened["seen_at"] if opened else timestamp(_BOOKMARK_CLAIM_SECONDS)
    tasks = (session and session.get("task_slugs")) or []
    for bookmark in state.bookmarks:
        if bookmark["created_at"] >= since and not bookmark.get("from_app"):
            bookmark["session_id"] = bookmark.get("session_id") or session_id
            if bookmark["session_id"] == session_id and len(tasks) == 1:
                bookmark["task_slug"] = bookmark.get("task_slug") or tasks[0]


def _keep_open(state: State, session_id: str, transcript: str) -> OpenSession:
    now = timestamp()
    opened = _opened(state, session_id)
    if opened is None:
        opened = OpenSession(session_id=session_id, transcript_path="", started_at=now, seen_at=now)
        state.open_sessions.insert(0, opened)
    opened.update({"seen_at": now, "transcript_path": transcript or opened["transcript_path"]})
    return opened


def _record(
    vault: Vault, payload: Payload, reply: str | None, then: Callable[[State, str, str], object]
) -> None:
    session_id, transcript = _given(payload, "session_id"), _given(payload, "transcript_path")
    if not session_id:
        return
    began = time.monotonic()
    reading = _read(Files(vault), session_id, transcript, began + _READING_SECONDS)

    def change(state: State, files: Files) -> None:
        _enter(state, files, reading, timestamp(), reply)
        _claim_bookmarks(state, session_id)
        then(state, session_id, transcript)

    update(vault, change, round(began + RECORDING_SECONDS - time.monotonic()))


def record_stop(vault: Vault, payload: Payload) -> None:
    _record(vault, payload, _given(payload, "last_assistant_message"), _keep_open)


def record_end(vault: Vault, payload: Payload) -> None:
    def close(state: State, session_id: str, _transcript: str) -> None:
        if opened := _opened(state, session_id):
            state.open_sessions.remove(opened)

    _record(vault, payload, None, close)


def record_compaction(vault: Vault, payload: Payload) -> None:
    def log(state: State, session_id: str, transcript: str) -> None:
        _keep_open(state, session_id, transcript)
        state.compactions.insert(
            0,
            {
                "timestamp": timestamp(),
                "trigger": _given(payload, "trigger") or "unknown",
                "debt_at_compaction": state.debt,
                "sessions_count": len(state.sessions),
                "bookmarks_count": len(state.bookmarks),
            },
        )
        del state.compactions[_COMPACTIONS_KEPT:]

    _record(vault, payload, None, log)


def _last_written(transcript: str) -> str:
    times = [os.path.getmtime(file) for file in files_of(transcript)]
    return timestamp(max(0, time.time() - max(times))) if times else ""


def read_unrecorded(vault: Vault, state: State, seconds: float) -> list[Reading]:
    """Sessions that may have work which no Stop recorded: interrupted, killed or pending ones."""
    pending = (s for s in state.sessions if s.get("score") is None)
    transcripts = {s["session_id"]: s.get("transcript_path") or "" for s in pending}
    transcripts |= {s["session_id"]: s["transcript_path"] for s in state.open_sessions}
    deadline, readings = time.monotonic() + seconds, []
    for session_id, transcript in transcripts.items():
        with suppress(OSError):  # One unreadable transcript must not hold up the others.
            if os.path.isfile(transcript):
                readings.append(_read(Files(vault), session_id, transcript, deadline))
    return readings


def enter_unrecorded(state: State, files: Files, readings: list[Reading]) -> None:
    written = {r.session_id: _last_written(r.ledger["tally"]["transcript"]) for r in readings}
    for reading in readings:
        _enter(state, files, reading, written[reading.session_id])
    long_ago = timestamp(_FORGOTTEN_SECONDS)
    state.open_sessions[:] = [
        s
        for s in state.open_sessions
        if max(s["seen_at"], written.get(s["session_id"], "")) > long_ago
    ]


def record_start(vault: Vault, payload: Payload) -> None:
    """Note that this session is open, and catch up on those that ended without a Stop."""
    session_id = _given(payload, "session_id")
    readings = read_unrecorded(vault, read_state(vault), _CATCH_UP_SECONDS)

    def change(state: State, files: Files) -> None:
        enter_unrecorded(state, files, readings)
        if session_id:
            opened = _keep_open(state, session_id, _given(payload, "transcript_path"))
            if payload.get("source") == "fork":
                opened["is_fork"] = True

    update(vault, change, HOOK_WAIT_SECONDS)


def activity(vault: Vault) -> str | None:
    """What is active now, if anything. Half an hour of silence ends either."""
    state, lately = read_state(vault), timestamp(_IDLE_SECONDS)
    if state.is_sleeping:
        return "a sleep"
    for opened in state.open_sessions:
        if opened["seen_at"] > lately or _last_written(opened["transcript_path"]) > lately:
            return "an agent session"
    return None
