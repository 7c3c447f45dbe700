"""The settings page."""

from dataclasses import dataclass

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.config import save_config
from reverie.index.saving import Saved
from reverie.tasks.context import Context


@dataclass
class VaultSettings:
    me: str | None
    recognised_as: str | None
    notes: list[str] | None
    home: str


@call("settings")
def settings(live: LiveVault) -> VaultSettings:
    config = live.index.config
    return VaultSettings(config.me, Context(live.index).me, config.notes, live.vault.home)


@call("settings/me")
def set_me(live: LiveVault, me: str | None) -> Saved[None]:
    return save_config(live.index, {"me": me})


@call("settings/notes")
def set_notes(live: LiveVault, notes: list[str] | None) -> Saved[None]:
    return save_config(live.index, {"notes": notes})
