"""Bookmarks, triggers and the sleep debt."""

import json
from dataclasses import asdict

from reverie.formats.text import one_line
from reverie.index.index import Index
from reverie.sleep import bookmarks, overview, triggers
from reverie.sleep.redaction import redact
from reverie.sleep.state import load_state
from reverie.vault.writing import Files


def sleep_status(index: Index) -> str:
    """The sleep debt, the bookmarks that wait for the next sleep, and the triggers, with ids."""
    status = asdict(overview.status(index, load_state(Files(index.vault))))
    for entry in (*status["bookmarks"], *status["triggers"]):
        entry |= {key: redact(entry[key]) for key in entry.keys() & {"message", "remind"}}
    shown = ("debt", "level", "advice", "last_sleep", "bookmarks", "triggers")
    return json.dumps({key: status[key] for key in shown}, ensure_ascii=False)


def add_bookmark(
    index: Index, message: str, salience: int = bookmarks.DEFAULT_SALIENCE, task: str | None = None
) -> str:
    """Mark a decision, correction or discovery that the next sleep should not miss. Salience is
    1 (notable), 2 (important) or 3 (critical: sleep is advised at once)."""
    return bookmarks.add_bookmark(index.vault, message, salience, task)[0].report


def remove_bookmark(index: Index, bookmark_id: str) -> str:
    """Remove a bookmark that turned out to be wrong."""
    removed, _ = bookmarks.remove_bookmark(index.vault, bookmark_id)
    return f"Removed {removed['id']}"


def add_trigger(
    index: Index,
    when: str,
    remind: str,
    max_fires: int = triggers.DEFAULT_FIRES,
    source: str | None = None,
) -> str:
    """Remind later sessions of something when a prompt, open task or bookmark matches `when`: a few
    key words, or several such phrases with commas between. `source` is a note that says more."""
    return f"Added {triggers.add_trigger(index.vault, when, remind, max_fires, source)[0]['id']}"


def remove_trigger(index: Index, trigger_id: str) -> str:
    """Remove a trigger before it expires."""
    removed, _ = triggers.remove_trigger(index.vault, trigger_id)
    return f"Removed the trigger for “{one_line(removed['when'])}”"


READING = (sleep_status,)
WRITING = (add_bookmark, remove_bookmark, add_trigger, remove_trigger)
