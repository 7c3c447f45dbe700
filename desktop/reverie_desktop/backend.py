"""The backend's process. In a thread of ours it would wait for the toolkit to finish loading."""

import json
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

from reverie.errors import ReverieError
from reverie.vault import programs
from reverie.vault.location import Vault

_FLUSH_SECONDS = 5
_STOP_SECONDS = 10


class StoppedError(ReverieError):
    """The backend ended while the window was open."""


class Backend:
    """`reverie.api.attached` is the other end."""

    def __init__(self, vault: Vault | None) -> None:
        self._process = subprocess.Popen(
            [*programs.own_command(), "backend", *([str(vault.root)] if vault else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=programs.child_environment(),
            creationflags=programs.NO_WINDOW,
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._to, self._messages = self._process.stdin, map(json.loads, self._process.stdout)
        self._has_hung_up = threading.Event()
        self._failure = "Its backend ended unexpectedly."

    def address(self) -> str:
        for _, url in self._messages:
            return str(url)
        raise ReverieError(self._failure)

    def follow(
        self,
        show_vault: Callable[[str | None], None],
        choose_folder: Callable[[], str | None],
        on_end: Callable[[], None],
    ) -> None:
        def answer() -> None:
            with suppress(OSError, ValueError):  # Either of us ended during the dialog.
                self._to.write(json.dumps(choose_folder()).encode() + b"\n")

        def listen() -> None:
            for kind, *words in self._messages:
                if kind == "vault":
                    show_vault(*words)
                elif kind == "choose":
                    threading.Thread(target=answer, daemon=True).start()
                else:
                    self._failure = words[0]
            self._has_hung_up.set()
            on_end()

        threading.Thread(target=listen, daemon=True).start()

    def flush_pages(self) -> None:
        """Begin to stop, and wait until the page has saved what is being typed."""
        self._to.close()
        self._has_hung_up.wait(_FLUSH_SECONDS)

    def stop(self) -> None:
        self._to.close()
        try:
            if self._process.wait(_STOP_SECONDS):
                raise StoppedError(self._failure)
        except subprocess.TimeoutExpired:
            self._process.kill()
