"""Keeping `PULSE.md` current, once it exists."""

import logging
import os
from contextlib import suppress

from reverie.api.live import LiveVault
from reverie.errors import ReverieError
from reverie.formats.dates import today
from reverie.sleep.state import STATE_FILE
from reverie.snapshot import background, status_commands
from reverie.snapshot.pulse_file import pulse_path, write_pulse

log = logging.getLogger(__name__)

_SECONDS = 0.5
_ROUNDS_BETWEEN_RENEWALS = 120  # For what no watcher reports: git, and the age of a status.


def _facts(live: LiveVault) -> list[object]:
    facts: list[object] = [live.revision, today()]
    for path in (live.vault.in_home(STATE_FILE), ".git/HEAD", ".git/index"):
        with suppress(OSError):
            facts.append(os.stat(live.vault.root / path).st_mtime_ns)
    return facts


def run(live: LiveVault) -> None:
    written, rounds = None, 0
    while True:
        exists = (live.vault.root / pulse_path(live.vault)).is_file()
        if exists and (facts := [*_facts(live), rounds // _ROUNDS_BETWEEN_RENEWALS]) != written:
            written = facts
            live.wait_for_reading()
            try:
                if status_commands.are_due(live.vault):
                    background.start(live.vault)
                write_pulse(live.index)
            except ReverieError as error:
                log.warning("PULSE.md was not refreshed: %s", error)
        if not live.stays_open(_SECONDS):
            return
        rounds += 1
