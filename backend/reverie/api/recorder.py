"""Noting the app's saves for the agent, in their order, without making them wait."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from reverie.api.live import LiveVault
from reverie.errors import ReverieError
from reverie.vault.writing import Change

log = logging.getLogger(__name__)


class _Recorder:
    def __init__(self, live: LiveVault) -> None:
        self._vault = live.vault
        self.queue = ThreadPoolExecutor(1, "recorder")

    def record(self, changes: list[Change]) -> None:
        from reverie.sleep.recording import record

        try:
            record(self._vault, changes)
        except Exception:  # The thread's last stop.
            log.exception("A change was saved, but not noted for the agent")

    def close(self) -> None:
        self.queue.shutdown()


def record_later(live: LiveVault, changes: list[Change]) -> None:
    with suppress(ReverieError, RuntimeError):  # The vault was closed during the save.
        recorder = live.service(_Recorder)
        recorder.queue.submit(recorder.record, changes)
