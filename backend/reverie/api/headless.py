"""Serving the dashboard without a window."""

import signal
import threading

from reverie.api.server import Server
from reverie.errors import ReverieError
from reverie.vault.location import Vault
from reverie.vault.logs import log_file


def serve(vault: Vault | None, port: int = 0) -> None:
    """Print the URL, and run until interrupted."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    server = Server(port)
    try:
        server.start(vault, None, stop.set)
        print(server.url, flush=True)
        while not stop.wait(1):  # On Windows an endless wait would not notice Ctrl+C.
            pass
    finally:
        server.stop()
    if server.failure:
        raise ReverieError(f"{server.failure} (details: {log_file()})")
