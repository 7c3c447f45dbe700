"""Reading and changing tasks."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.board.quick_add import quick_add
from reverie.formats.board_file import Settings
from reverie.index.saving import Saved
from reverie.tasks import edit
from reverie.tasks.changes import Changes
from reverie.tasks.move import Moved, move_tasks


@call("tasks/create")
def create(
    live: LiveVault, title: str, view: str, draft: Settings, cell: dict[str, str]
) -> Saved[str]:
    return quick_add(live.index, title, view, draft, cell)


@call("tasks/set")
def set_fields(live: LiveVault, task: str, changes: Changes) -> Saved[str]:
    return edit.set_fields(live.index, task, changes)


@call("tasks/set-many")
def set_many(live: LiveVault, changes: dict[str, Changes]) -> Saved[list[str]]:
    return edit.set_many(live.index, changes)


@call("tasks/move")
def move(
    live: LiveVault, changes: dict[str, Changes], after: str | None, before: str | None
) -> Saved[Moved]:
    return move_tasks(live.index, changes, after, before)


@call("tasks/delete-many")
def delete_many(live: LiveVault, tasks: list[str]) -> Saved[list[str]]:
    return edit.delete_many(live.index, tasks)


@call("tasks/log")
def log(live: LiveVault, task: str, text: str) -> Saved[str]:
    return edit.add_log(live.index, task, text)
