"""The backend as a child of the window. They talk in lines of JSON, on our stdin and stdout.

We say `["address", url]` first, then `["vault", name]` or `["choose"]`; the window answers the last
with a folder or null. When its end closes, for whatever reason, we let the page save, and stop.
"""

import json
import os
import signal
import sys
import threading
from contextlib import suppress
from http.client import HTTPConnection
from queue import SimpleQueue
from urllib.parse import urlsplit

from reverie.api.server import Server
from reverie.vault.location import Vault


class _Window:
    def __init__(self) -> None:
        self.has_gone = threading.Event()
        # Our own copy, so that closing it is heard, and nothing that is printed can garble it.
        self._pipe = os.fdopen(os.dup(1), "wb", buffering=0)
        # On Windows, loading a library can hang while a thread waits on the standard input.
        self._lines = os.fdopen(os.dup(0), "rb")
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        self._answers: SimpleQueue[str | None] = SimpleQueue()
        self._dialog = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self._lines:
            self._answers.put(json.loads(line))
        self._answers.put(None)
        self.has_gone.set()

    def say(self, *message: str | None) -> None:
        with suppress(OSError, ValueError):  # The window has gone, or we have hung up.
            self._pipe.write(json.dumps(message).encode() + b"\n")

    def hang_up(self) -> None:
        self._pipe.close()

    def choose_folder(self) -> str | None:
        if not self._dialog.acquire(blocking=False):  # Dialogs share one slot for their result.
            return None
        try:
            self.say("choose")
            return self._answers.get()
        finally:
            self._dialog.release()

    def show_vault(self, vault: Vault | None) -> None:
        self.say("vault", vault.name if vault else None)


def _rehearse(url: str) -> None:
    """Ask what the page is about to, so that all is loaded while the window is still starting."""
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    with suppress(OSError):  # We were stopped meanwhile.
        connection.request("POST", f"{address.path}api/app")
        vault = json.load(connection.getresponse()).get("vault_id")
        connection.request(
            "POST", f"{address.path}api/board/first", headers={"X-Vault": vault or ""}
        )
        connection.getresponse().read()
    connection.close()


def serve_window(vault: Vault | None) -> None:
    window, server = _Window(), Server()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: window.has_gone.set())
    try:
        window.say("address", server.url)
        server.start(vault, window, window.has_gone.set)
        threading.Thread(target=_rehearse, args=[server.url], daemon=True).start()
        while not window.has_gone.wait(1):  # On Windows an endless wait would not notice Ctrl+C.
            pass
        server.flush_pages()
        if server.failure:
            window.say("failure", str(server.failure))
        window.hang_up()
    finally:
        server.stop()
    if server.failure:
        sys.exit(1)
