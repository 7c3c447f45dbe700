"""The brief: everything that a sleep has to consolidate, most important first."""

import os
from collections.abc import Iterator
from contextlib import suppress

from reverie.errors import FormatError
from reverie.formats import dates
from reverie.formats.text import counted, one_line
from reverie.index.index import Index
from reverie.memory.core import core_files, text_of
from reverie.sleep import bookmarks, scale, triggers
from reverie.sleep.access import notes_read
from reverie.sleep.changes import net_changes
from reverie.sleep.records import HistoryEntry, SessionRecord
from reverie.sleep.redaction import redact
from reverie.sleep.state import State
from reverie.tasks.context import Context

DEFAULT_CEILING = 6000
_STALE_DAYS = 90
_MOST_STALE = 15
_SHOWN_SLEEPS = 5
_WHOLE = 20_000


def _line(text: str | None, length: int = _WHOLE) -> str:
    return one_line(redact(text or ""), length)


def ceiling(index: Index) -> int:
    return max(0, index.config.core_ceiling or 0) or DEFAULT_CEILING


def oversized_core_files(index: Index) -> list[str]:
    lines = []
    for file in core_files(Context(index)):
        with suppress(FormatError):  # The index reports a file that cannot be read.
            if (size := len(text_of(index, file))) > ceiling(index):
                lines.append(
                    f"{file.path} has {size:,} characters; the ceiling is {ceiling(index):,}"
                )
    return lines


def _stale_notes(index: Index, state: State) -> list[str]:
    folder, limit = index.vault.in_home("knowledge/"), dates.add_days(dates.today(), -_STALE_DAYS)
    read, stale = notes_read(index.vault, state), []
    for path, note in index.notes.items():
        if path.startswith(folder) and not note.pinned and note.status != "deprecated":
            day = max(note.date or "", read[path].day if path in read else "")
            if day and day < limit:
                usage = (
                    f"read {counted(read[path].times, 'time')}"
                    if path in read
                    else "no read recorded"
                )
                stale.append((day, f"{path}: {usage}, untouched since {day}"))
    return [line for _, line in sorted(stale)[:_MOST_STALE]]


def _session(session: SessionRecord) -> str:
    facts = [f"score {session.get('score') or 0}"]
    if session.get("tool_count") is not None:
        facts.append(counted(session.get("change_count") or 0, "file change"))
        facts.append(counted(session.get("tool_count") or 0, "tool call"))
    if slugs := session.get("task_slugs"):
        facts.append(f"tasks: {_line(', '.join(slugs))}")
    if not os.path.isfile(session.get("transcript_path") or ""):
        facts.append("no transcript")
    said = {"Asked": session.get("first_prompt"), "Ended": session.get("last_assistant_message")}
    head = f"{_line(session['session_id'])}, {(session.get('stopped_at') or '')[:10]}: {', '.join(facts)}"
    return "\n  ".join([head, *(f"{k}: {_line(text, 400)}" for k, text in said.items() if text)])


def _section(heading: str, lines: list[str], *, even_empty: bool = False) -> Iterator[str]:
    if lines or even_empty:
        yield f"\n## {heading}"
        yield from (f"- {line}" for line in lines or ["None."])


def write_brief(index: Index, state: State, history: list[HistoryEntry]) -> str:
    marked = [
        bookmarks.describe(bookmark | {"message": _line(bookmark["message"])}, _WHOLE)
        for bookmark in bookmarks.by_salience(state.bookmarks)
    ]
    sessions = sorted(state.sessions, key=lambda session: session.get("stopped_at") or "")
    changed = [
        _line(f"{change.text} ({change.path})") for change in net_changes(index.vault, state)
    ]
    active = [_line(f"“{t['when']}”: {t['remind']}") for t in triggers.active(state)]
    earlier = [f"{e.get('date')}: {_line(e.get('summary'), 400)}" for e in history[:_SHOWN_SLEEPS]]
    return "\n".join(
        [
            "# Sleep brief",
            f"Epoch {state.epoch}. Debt {state.debt} ({scale.level_of(state.debt).name}).",
            f"Home: {index.vault.home}/. Planning version: {Context(index).current_version or 'none'}."
            f" Ceiling for a core file: {ceiling(index):,} characters.",
            *_section("Bookmarks, most salient first", marked, even_empty=True),
            *_section(
                "Sessions, oldest first (read one with `reverie transcript distill ID`)",
                list(map(_session, sessions)),
                even_empty=True,
            ),
            *_section(
                "Dashboard changes: people made these, so keep them", changed, even_empty=True
            ),
            *_section("Core files over the ceiling", oversized_core_files(index)),
            *_section(
                f"Notes neither read nor updated in {_STALE_DAYS} days", _stale_notes(index, state)
            ),
            *_section("Active triggers", active),
            *_section("Earlier sleeps", earlier),
            "",
        ]
    )
