"""Saving views."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.board import saving
from reverie.board.views import Scope
from reverie.formats.board_file import Settings
from reverie.index.saving import Saved
from reverie.vault import preferences


@call("views/activate")
def activate(live: LiveVault, view: str) -> None:
    preferences.update(
        lambda remembered: remembered.active_views.update({str(live.vault.root): view})
    )


@call("views/save")
def save(live: LiveVault, view: str, scope: Scope, changes: Settings) -> Saved[str]:
    return saving.save_as_shown(live.index, view, scope, changes)


@call("views/create")
def create(
    live: LiveVault, source: str | None, name: str, scope: Scope, changes: Settings
) -> Saved[str]:
    return saving.copy_view(live.index, source, name, scope, changes)


@call("views/reset")
def reset(live: LiveVault, view: str) -> Saved[str]:
    return saving.reset_view(live.index, view)


@call("views/rename")
def rename(live: LiveVault, view: str, name: str) -> Saved[str]:
    return saving.rename_view(live.index, view, name)


@call("views/move")
def move(live: LiveVault, view: str, target: str) -> Saved[str]:
    return saving.move_view(live.index, view, target)


@call("views/delete")
def delete(live: LiveVault, view: str) -> Saved[str]:
    return saving.delete_view(live.index, view)


@call("views/card-props")
def card_props(live: LiveVault, scope: Scope, changes: dict[str, bool]) -> Saved[None]:
    return saving.save_card_props(live.index, scope, changes)
