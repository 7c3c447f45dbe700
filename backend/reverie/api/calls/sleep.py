"""The Sleep page."""

from dataclasses import dataclass
from typing import Literal

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.config import save_config
from reverie.index.saving import Saved
from reverie.sleep import advice, bookmarks, overview, review, triggers


@dataclass
class SleepSettings:
    sleep_rhythm: int
    core_ceiling: int


@call("sleep/overview")
def read_overview(live: LiveVault) -> overview.SleepOverview:
    return overview.overview(live.index)


@call("sleep/add-bookmark")
def add_bookmark(
    live: LiveVault, message: str, salience: int, task: str | None
) -> Saved[list[str]]:
    added, changes = bookmarks.add_bookmark(live.vault, message, salience, task, from_app=True)
    return Saved(added.reminders, changes)


@call("sleep/remove-bookmark")
def remove_bookmark(live: LiveVault, bookmark: str) -> Saved[None]:
    return Saved(None, bookmarks.remove_bookmark(live.vault, bookmark)[1])


@call("sleep/add-trigger")
def add_trigger(live: LiveVault, when: str, remind: str, max_fires: int) -> Saved[None]:
    return Saved(None, triggers.add_trigger(live.vault, when, remind, max_fires)[1])


@call("sleep/remove-trigger")
def remove_trigger(live: LiveVault, trigger: str) -> Saved[None]:
    return Saved(None, triggers.remove_trigger(live.vault, trigger)[1])


@call("sleep/files")
def changed_files(live: LiveVault, sleep: str) -> list[review.SleepFile]:
    return review.changed_files(live.vault, sleep)


@call("sleep/revert")
def revert(live: LiveVault, sleep: str, paths: list[str]) -> Saved[review.SleepReverted]:
    return review.revert(live.index, sleep, paths)


@call("sleep/cancel")
def cancel(live: LiveVault) -> None:
    from reverie.sleep import cycle

    cycle.cancel(live.index)


@call("sleep/repair")
def repair(live: LiveVault) -> list[str]:
    from reverie.sleep import cycle

    return cycle.set_aside_unreadable(live.vault)


@call("sleep/settings")
def settings(live: LiveVault) -> SleepSettings:
    from reverie.sleep.brief import ceiling

    return SleepSettings(advice.rhythm(live.index), ceiling(live.index))


@call("sleep/save-setting")
def save_setting(
    live: LiveVault,
    name: Literal["sleep_rhythm", "core_ceiling"],
    value: int | None,
) -> Saved[None]:
    return save_config(live.index, {name: value})
