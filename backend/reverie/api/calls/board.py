"""Reading the board."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.board import page
from reverie.board.options import FieldOptions, field_options
from reverie.formats.settings import Settings
from reverie.tasks.context import Context


@call("board")
def board(
    live: LiveVault,
    view: str | None = None,
    drafts: dict[str, Settings] | None = None,
    since: int = 0,
) -> page.Board:
    return page.board(live.index, view, drafts or {}, since)


@call("board/options")
def options(live: LiveVault) -> list[FieldOptions]:
    return field_options(Context(live.index))
