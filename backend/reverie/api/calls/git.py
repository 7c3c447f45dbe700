from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.formats.json_merge import Side
from reverie.index.saving import Saved
from reverie.install import merge_driver
from reverie.install.merge_driver import DriverState
from reverie.memory import conflicts
from reverie.memory.conflicts import MergeQuestion
from reverie.vault import git


@call("git/tracked")
def tracked(live: LiveVault) -> list[str]:
    return git.tracked_personal_files(live.vault)


@call("git/untrack")
def untrack(live: LiveVault) -> None:
    git.untrack_personal_files(live.vault)


@call("git/driver")
def driver(live: LiveVault) -> DriverState:
    return merge_driver.state(live.vault)


@call("git/set-driver")
def set_driver(live: LiveVault, on: bool) -> None:
    (merge_driver.install if on else merge_driver.uninstall)(live.vault)


@call("git/resolve")
def resolve(live: LiveVault, path: str, choices: dict[str, Side]) -> Saved[list[MergeQuestion]]:
    return conflicts.resolve(live.index, path, choices)
