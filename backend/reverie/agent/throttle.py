"""Telling of a stream of changes only so often."""

import threading
from collections.abc import Callable


class Throttle:
    """Calling it runs `tell` within `seconds`, once for all the calls made meanwhile."""

    def __init__(self, tell: Callable[[], None], seconds: float) -> None:
        self._tell = tell
        self._seconds = seconds
        self._due = threading.Lock()
        self._telling = threading.Lock()  # Old news must not overtake new.

    def __call__(self) -> None:
        if self._due.acquire(blocking=False):
            timer = threading.Timer(self._seconds, self._fire)
            timer.daemon = True
            timer.start()

    def _fire(self) -> None:
        with self._telling:
            self._due.release()
            self._tell()
