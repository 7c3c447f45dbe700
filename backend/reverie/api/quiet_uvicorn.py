"""uvicorn without its ten ticks a second, which were a third of an idle app's work."""

import asyncio
from concurrent.futures import Future

import uvicorn


class QuietUvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._stopped: Future[None] = Future()

    async def main_loop(self) -> None:
        await asyncio.wrap_future(self._stopped)

    def stop(self) -> None:
        """From any thread."""
        if not self._stopped.done():
            self._stopped.set_result(None)
