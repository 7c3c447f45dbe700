"""The debates that one app is running in the background."""

import threading
from collections.abc import Callable

from reverie.agent.failures import StoppedError
from reverie.council.desk import Desk
from reverie.council.reading import whole_debate
from reverie.council.sitting import Sitting
from reverie.errors import ReverieError
from reverie.index.index import Index
from reverie.vault.writing import Files

_CLOSING_SECONDS = 5


class Chamber:
    def __init__(self, index: Index, on_change: Callable[[], None]) -> None:
        self.sittings: dict[str, Sitting] = {}
        self.failures: dict[str, str] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._index, self._on_change = index, on_change
        self._lock = threading.Lock()

    def is_running(self, debate_id: str) -> bool:
        """Here, or in another program."""
        return debate_id in self.sittings or Desk(self._index.vault, debate_id).is_taken

    def start(self, debate_id: str, work: Callable[[Sitting], None]) -> None:
        whole_debate(Files(self._index.vault), debate_id)
        with self._lock:
            if self.is_running(debate_id):
                raise ReverieError("This debate is already running.")
            self.sittings[debate_id] = Sitting(self._index, debate_id, self._on_change)
            self.failures.pop(debate_id, None)
            thread = threading.Thread(target=self._work, args=[debate_id, work], daemon=True)
            self._threads[debate_id] = thread
            thread.start()
        self._on_change()

    def stop(self, debate_id: str) -> None:
        with self._lock:
            sitting, thread = self.sittings.get(debate_id), self._threads.get(debate_id)
        if sitting and thread:
            sitting.stop()
            thread.join(_CLOSING_SECONDS)

    def close(self) -> None:
        for debate_id in list(self.sittings):
            self.stop(debate_id)

    def _work(self, debate_id: str, work: Callable[[Sitting], None]) -> None:
        try:
            work(self.sittings[debate_id])
        except StoppedError:
            pass
        except ReverieError as error:
            self.failures[debate_id] = str(error)
        finally:
            del self.sittings[debate_id]
            self._on_change()
