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
        from reverie.api.calls import dream
        from reverie.dream.runs import is_due

        try:
            if is_due(live.index):
                dream.run(live)
            wait = _IDLE_SECONDS
        except ReverieError as error:
            log.warning("No dream in %s: %s", live.vault.root, error)
            wait = _AFTER_A_FAULT_SECONDS
