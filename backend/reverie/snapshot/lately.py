"""The pulse's account of what happened lately: the last session, the dashboard, and sleep."""

from datetime import date, timedelta

from reverie.formats.text import counted, one_line
from reverie.index.index import Index
from reverie.sleep import advice
from reverie.sleep.access import notes_read
from reverie.sleep.changes import net_changes
from reverie.sleep.state import STATE_FILE, State
from reverie.snapshot.sections import Section
from reverie.vault.location import Vault

_WARM_DAYS = 7
_READ_NOTES = 20
_CHANGES = 25


def read_lately(vault: Vault, state: State) -> list[str]:
    since = str(date.today() - timedelta(_WARM_DAYS))
    reads = ((access, path) for path, access in notes_read(vault, state).items())
    return [path for access, path in sorted(reads, reverse=True) if access.day >= since][
        :_READ_NOTES
    ]


def _last_session(vault: Vault, state: State) -> Section:
    lines = []
    if session := state.last_session:
        when = (session.get("stopped_at") or "")[:16].replace("T", " ")
        edits = counted(session.get("change_count") or 0, "file change")
        told = {
            "It ended with": session.get("last_assistant_message"),
            "It was asked": session.get("first_prompt"),
            "Tasks": ", ".join(session.get("task_slugs") or ()),
        }
        lines = [f"{when} UTC, {edits}." if when else f"{edits}."]
        lines += [f"- {label}: {one_line(text, 400)}" for label, text in told.items() if text]
    return Section(f"Last session (`{vault.in_home(STATE_FILE)}`)", lines, 8, "in that file")


def sections(index: Index, state: State) -> list[Section]:
    changes = net_changes(index.vault, state)
    lines = [f"- {one_line(change.text)} `{change.path}`" for change in changes[:_CHANGES]]
    rest = "`reverie sleep status --json`"
    sleep = advice.snapshot_lines(index, state) if index.vault.has_home else []
    return [
        _last_session(index.vault, state),
        Section("Changed by people in the app", lines, 8, rest, len(changes) - len(lines)),
        Section("Sleep", sleep, 14, rest),
    ]
