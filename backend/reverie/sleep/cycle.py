"""Starting and finishing a sleep. Only its end clears anything, and only what its start saw."""

import copy
import os
import time
from typing import NamedTuple

from reverie.errors import ReverieError, UnreadableFileError
from reverie.formats import dates
from reverie.index.index import Index
from reverie.sleep import baseline, bundles, review, triggers
from reverie.sleep.brief import write_brief
from reverie.sleep.ledger import drop_dead_ledgers, load_ledger, store_ledger, unslept
from reverie.sleep.records import HistoryEntry, SessionRecord, required_text, timestamp
from reverie.sleep.redaction import redact
from reverie.sleep.sessions import enter_unrecorded, read_unrecorded, show_ledger
from reverie.sleep.state import (
    HISTORY_FILE,
    STATE_FILE,
    State,
    add_to_history,
    load_history,
    load_state,
    update,
)
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files, transact

BRIEF_FILE = f"{bundles.FOLDER}/brief.md"
_CATCH_UP_SECONDS = 60
_NOT_ASLEEP = "No sleep is under way. Begin one with: reverie sleep start"


class Brief(NamedTuple):
    path: str
    text: str


def _refuse_second_sleep(state: State) -> None:
    if state.is_sleeping:
        raise ReverieError(
            f"A sleep has been under way since {state.epoch}. Finish it with `reverie sleep done"
            " SUMMARY`, or give it up with `reverie sleep cancel`."
        )


def start(index: Index) -> Brief:
    vault = index.vault
    _refuse_second_sleep(known := load_state(Files(vault)))
    readings = read_unrecorded(vault, known, _CATCH_UP_SECONDS)
    found = baseline.take(index)

    def change(state: State, files: Files) -> tuple[State, list[HistoryEntry]]:
        _refuse_second_sleep(state)
        enter_unrecorded(state, files, copy.deepcopy(readings))
        epoch = state.data["sleep_started_at"] = timestamp()
        time.sleep(0.002)  # Under the lock, so that no later entry shares the epoch's time.
        state.data["debt_at_epoch"] = state.debt
        for session in state.sessions:
            if ledger := load_ledger(files, session["session_id"]):
                ledger["at_epoch"] = epoch, ledger["tally"]
                store_ledger(files, session["session_id"], ledger)
        baseline.keep(files, found)
        return state, load_history(files, state)

    (state, history), _ = update(vault, change)
    brief = Brief(vault.in_home(BRIEF_FILE), write_brief(index, state, history))
    transact(vault, lambda files: files.write(*brief))
    return brief


def _settle(files: Files, session: SessionRecord, epoch: str) -> tuple[bool, bool]:
    """Whether the sleep covered any of this session, and whether work after the epoch remains."""
    is_later = (session.get("stopped_at") or "") > epoch
    ledger = load_ledger(files, session["session_id"])
    if not ledger or not ledger["at_epoch"] or ledger["at_epoch"][0] != epoch:
        return not is_later, is_later
    ledger["slept"], ledger["at_epoch"] = ledger["at_epoch"][1], None
    store_ledger(files, session["session_id"], ledger)
    show_ledger(session, ledger)
    return True, any(unslept(ledger))


def _wake(state: State, files: Files) -> None:
    state.data["sleep_started_at"] = None
    state.data.pop("debt_at_epoch", None)
    baseline.keep(files, "")
    files.write(files.vault.in_home(BRIEF_FILE), None)


def _enter_history(
    state: State, files: Files, changed: list[Change], summary: str, sessions: list[str], marks: int
) -> HistoryEntry:
    entry = HistoryEntry(
        id=f"slp_{os.urandom(4).hex()}",
        date=dates.today(),
        consolidated_at=timestamp(),
        summary=summary,
        debt_before=state.data.get("debt_at_epoch", state.debt),
        debt_after=state.debt,
        sessions_processed=len(sessions),
        bookmarks_processed=marks,
        session_ids=sessions,
        files_changed=len(changed),
    )
    add_to_history(files, entry)
    review.keep(files, entry["id"], changed)
    return entry


def finish(index: Index, summary: str) -> HistoryEntry:
    summary = redact(required_text(summary, "A sleep's summary"))
    changed = baseline.changes_since(index)

    def change(state: State, files: Files) -> HistoryEntry:
        if not (epoch := state.epoch):
            raise ReverieError(_NOT_ASLEEP)
        state.data.setdefault("debt_at_epoch", state.debt)
        marked = len(state.bookmarks)
        settled = [(session, *_settle(files, session, epoch)) for session in state.sessions]
        covered = [session["session_id"] for session, is_covered, _ in settled if is_covered]
        state.sessions[:] = [session for session, _, remains in settled if remains]
        state.bookmarks[:] = [b for b in state.bookmarks if b["created_at"] > epoch]
        state.changes[:] = [c for c in state.changes if c["timestamp"] > epoch]
        state.triggers[:] = triggers.active(state)
        entry = _enter_history(
            state, files, changed, summary, covered, marked - len(state.bookmarks)
        )
        state.data.update(
            last_sleep=entry["date"],
            last_sleep_summary=summary,
            last_consolidated_at=entry["consolidated_at"],
            sessions_since_last_sleep=0,
            consolidation_depth=None,
        )
        drop_dead_ledgers(files)
        _wake(state, files)
        return entry

    return update(index.vault, change)[0]


def cancel(index: Index) -> None:
    """Give the sleep up. Everything stays for the next one, and so do the edits that it made."""
    # Long after, its edits can no longer be told from other people's.
    is_recent = load_state(Files(index.vault)).is_sleeping
    changed = baseline.changes_since(index) if is_recent else []

    def change(state: State, files: Files) -> None:
        if not state.epoch:
            raise ReverieError(_NOT_ASLEEP)
        if changed:
            _enter_history(state, files, changed, "Given up before it was done.", [], 0)
        _wake(state, files)

    update(index.vault, change)


def set_aside_unreadable(vault: Vault) -> list[str]:
    """Move an unreadable state or history out of the way, whole. Returns where each now is."""

    def work(files: Files) -> list[str]:
        moved = []
        for name in (STATE_FILE, HISTORY_FILE):
            try:
                load_state(files) if name == STATE_FILE else load_history(files, State({}))
            except UnreadableFileError:
                stamp = timestamp().replace(":", "")
                path = vault.in_home(f"{bundles.FOLDER}/{stamp}{name.rpartition('/')[2]}")
                (target := vault.resolve(path)).parent.mkdir(parents=True, exist_ok=True)
                # A rename, as it may not even be text.
                (vault.root / vault.in_home(name)).rename(target)
                moved.append(path)
        return moved

    return transact(vault, work)[0]
