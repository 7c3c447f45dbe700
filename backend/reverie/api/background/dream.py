"""Dreaming at its cadence, in a vault where the user has turned that on."""

import logging

from reverie.api.live import LiveVault
from reverie.dream.schedule import is_scheduled
from reverie.errors import ReverieError

log = logging.getLogger(__name__)

_CHECK_SECONDS = 3
_IDLE_SECONDS = 60
_AFTER_A_FAULT_SECONDS = 600


def run(live: LiveVault) -> None:
    wait = 0
    while live.stays_open(wait):
        wait = _CHECK_SECONDS
        if not is_scheduled(live.index):
            continue
        from reverie.dream import runs

        try:
            if runs.is_due(live.index):
                runs.dream(live.index, is_wanted=lambda: live.stays_open(0))
                live.notify()
            wait = _IDLE_SECONDS
        except ReverieError as error:
            log.warning("No dream in %s: %s", live.vault.root, error)
            wait = _AFTER_A_FAULT_SECONDS
