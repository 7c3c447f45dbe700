"""Bookmarks: moments that the next sleep should not miss."""

from collections.abc import Iterable
from typing import NamedTuple

from reverie.errors import ReverieError
from reverie.formats.text import one_line
from reverie.sleep import triggers
from reverie.sleep.records import Bookmark, required_text, take_out, timestamp
from reverie.sleep.redaction import redact_quickly
from reverie.sleep.state import State, update
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files

DEFAULT_SALIENCE = 2
CRITICAL = 3


class Added(NamedTuple):
    bookmark: Bookmark
    reminders: list[str]

    @property
    def report(self) -> str:
        """What the agent that made it should hear now."""
        lines = [f"Added {self.bookmark['id']}", *self.reminders]
        if self.bookmark["salience"] == CRITICAL:
            lines.append("It is critical: suggest sleep (/reverie-sleep), so that it lasts.")
        return "\n".join(lines)


def by_salience(bookmarks: Iterable[Bookmark]) -> list[Bookmark]:
    return sorted(bookmarks, key=lambda b: (b["salience"], b["created_at"]), reverse=True)


def describe(bookmark: Bookmark, length: int = 300) -> str:
    task = f" (task {bookmark.get('task_slug')})" if bookmark.get("task_slug") else ""
    return f"[salience {bookmark['salience']}] {one_line(redact_quickly(bookmark['message']), length)}{task}"


def _task_slug(vault: Vault, name: str) -> str:
    from reverie.formats.task import stem
    from reverie.index.index import open_index
    from reverie.tasks.find import find_task

    index = open_index(vault)
    try:
        task = find_task(index, name)
    finally:
        index.close()
    return stem(task.path) if task.key == task.path else task.id


def add_bookmark(
    vault: Vault,
    message: str,
    salience: int = DEFAULT_SALIENCE,
    task: str | None = None,
    session_id: str | None = None,
    *,
    from_app: bool = False,
) -> tuple[Added, list[Change]]:
    """Without a session, a bookmark that is not from the app joins the next one to stop."""
    from reverie.tasks.edit import new_id

    if not 1 <= salience <= CRITICAL:
        raise ReverieError("Salience is 1 (notable), 2 (important) or 3 (critical).")
    bookmark = Bookmark(
        id=new_id("bm"),
        message=required_text(message, "A bookmark"),
        salience=salience,
        created_at="",
        session_id=session_id or None,
        task_slug=_task_slug(vault, task) if task else None,
    )
    if from_app:
        bookmark["from_app"] = True

    def change(state: State, _files: Files) -> Added:
        # Stamped under the lock, so that it is either in a sleep's brief or after its epoch.
        bookmark["created_at"] = timestamp()
        state.bookmarks.insert(0, bookmark)
        due = triggers.matching(state, [message])
        # The agent does not see the app, so a fire is not spent there.
        fired = due if from_app else triggers.count_fires(state, due, session_id)
        return Added(bookmark, list(map(triggers.reminder, fired)))

    return update(vault, change)


def remove_bookmark(vault: Vault, name: str) -> tuple[Bookmark, list[Change]]:
    return update(vault, lambda state, _: take_out(state.bookmarks, name, "bookmark"))
