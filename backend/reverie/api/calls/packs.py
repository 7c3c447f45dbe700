"""Skill packs, for the settings page."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.saving import Saved
from reverie.install.packs import Pack, change_packs, list_packs
from reverie.vault.writing import Files


@call("packs")
def packs(live: LiveVault) -> list[Pack]:
    return list_packs(Files(live.vault))


@call("packs/add")
def add(live: LiveVault, pack: str) -> Saved[list[str]]:
    return change_packs(live.index, add=[pack])


@call("packs/remove")
def remove(live: LiveVault, pack: str) -> Saved[list[str]]:
    return change_packs(live.index, remove=[pack])
