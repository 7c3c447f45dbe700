"""Reading the board."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.board import page
from reverie.board.options import Options, options_for
from reverie.board.quick_add import add_sub_task
from reverie.formats.board_file import Settings
from reverie.index.saving import Saved
from reverie.tasks.context import Context


@call("board")
def board(
    live: LiveVault,
    view: str | None = None,
    drafts: dict[str, Settings] | None = None,
    since: int = 0,
) -> page.Board:
    return page.board(live.index, view, drafts or {}, since)


@call("board/first")
def first_screen(live: LiveVault) -> page.Board:
    return page.first_screen(live.index)


@call("board/options")
def options(live: LiveVault) -> Options:
    return options_for(Context(live.index))


@call("board/sub-task")
def sub_task(live: LiveVault, title: str, parent: str) -> Saved[str]:
    return add_sub_task(live.index, title, parent)
