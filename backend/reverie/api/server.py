"""The backend in a thread. Its address is ready at once; requests queue until it has loaded."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from reverie.errors import ReverieError
from reverie.vault.location import Vault

if TYPE_CHECKING:
    from reverie.api.quiet_uvicorn import QuietUvicorn
    from reverie.api.session import Session, Shell

log = logging.getLogger(__name__)


class Server:
    def __init__(self, port: int = 0) -> None:
        # Without IPPROTO_TCP asyncio leaves Nagle on, and each request waits 40 ms.
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if port and os.name == "posix":
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            self._socket.bind(("127.0.0.1", port))
            self._socket.listen()
        except OSError as error:
            self._socket.close()
            raise ReverieError(f"Cannot listen on port {port}: {error.strerror}.") from error
        self.port: int = self._socket.getsockname()[1]
        self._secret = os.urandom(20).hex()
        self.url = f"http://127.0.0.1:{self.port}/{self._secret}/"
        self.failure: Exception | None = None
        self._session: Session | None = None
        self._uvicorn: QuietUvicorn | None = None
        self._loaded = threading.Event()
        self._thread: threading.Thread | None = None

    def start(
        self, vault: Vault | None, shell: "Shell | None", on_failure: Callable[[], object]
    ) -> None:
        def serve() -> None:
            try:
                self._serve(vault, shell)
            except Exception as error:  # The thread's last stop; its owner tells the user.
                log.exception("The backend failed")
                self.failure = error
                self._loaded.set()
                on_failure()

        self._thread = threading.Thread(target=serve, name="server", daemon=True)
        self._thread.start()

    def _serve(self, vault: Vault | None, shell: "Shell | None") -> None:
        from reverie.api.session import Session

        self._session = Session(vault, shell)  # First, so that indexing runs during the imports.

        import uvicorn

        from reverie.api.app import create_app
        from reverie.api.guard import Guard
        from reverie.api.quiet_uvicorn import QuietUvicorn

        config = uvicorn.Config(
            Guard(create_app(self._session), self.port, self._secret),
            log_config=None,
            access_log=False,  # Every path holds the secret.
            lifespan="off",
            loop="asyncio",
            http="h11",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = QuietUvicorn(config)
        self._loaded.set()
        self._uvicorn.run(sockets=[self._socket])

    def flush_pages(self) -> None:
        if self._session:
            self._session.flush_pages()

    def stop(self) -> None:
        if self._thread:
            self._loaded.wait()
            if self._session:
                self._session.close()  # Ends the event streams, on which uvicorn would wait.
            if self._uvicorn:
                self._uvicorn.stop()
            self._thread.join(5)
        self._socket.close()
