"""The Dream page."""

from dataclasses import dataclass
from typing import Literal

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.dream import journal, runs
from reverie.dream.journal import DreamEvent
from reverie.dream.night import Finding
from reverie.dream.schedule import is_scheduled
from reverie.index.config import save_config
from reverie.index.saving import Saved
from reverie.vault.writing import Files


@dataclass
class DreamOverview:
    findings: list[Finding]
    log: list[DreamEvent]
    obstacle: str | None
    paused: bool
    scheduled: bool
    minutes: float
    seconds: float


@call("dream")
def overview(live: LiveVault) -> DreamOverview:
    index, book, config = live.index, journal.load(Files(live.vault)), live.index.config
    return DreamOverview(
        journal.standing(index, book),
        book.log,
        runs.obstacle(index),
        journal.is_paused(live.vault),
        is_scheduled(index),
        config.dream_minutes or runs.DEFAULT_MINUTES,
        config.dream_seconds or runs.DEFAULT_SECONDS,
    )


@call("dream/run")
def run(live: LiveVault) -> str:
    reason = runs.dream(live.index, is_wanted=lambda: live.stays_open(0)).reason
    live.publish("files", [live.vault.in_home(journal.JOURNAL)])
    return reason


@call("dream/pause")
def pause(live: LiveVault, paused: bool) -> Saved[None]:
    return journal.set_paused(live.index, paused)


@call("dream/dismiss")
def dismiss(live: LiveVault, result: str) -> Saved[Finding]:
    return journal.dismiss(live.index, result)


@call("dream/schedule")
def schedule(live: LiveVault, scheduled: bool) -> Saved[None]:
    return save_config(live.index, {"dream_scheduled": scheduled or None})


@call("dream/pace")
def pace(
    live: LiveVault, name: Literal["dream_minutes", "dream_seconds"], value: int | None
) -> Saved[None]:
    return save_config(live.index, {name: value if value and value > 0 else None})
