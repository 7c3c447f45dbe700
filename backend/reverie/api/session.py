"""One running app: the vault that it shows, and the pages that listen to it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from reverie.api.live import Event, LiveVault
from reverie.errors import ReverieError
from reverie.vault import preferences
from reverie.vault.location import Vault

_FLUSH_SECONDS = 3


class Shell(Protocol):
    """What a window can do that a browser tab cannot."""

    def choose_folder(self) -> str | None: ...
    def show_vault(self, vault: Vault | None) -> None: ...


@dataclass
class Status:
    """The one event that pages get. They ask for the rest when it differs from the last."""

    vault: str | None
    revision: int
    progress: tuple[int, int] | None
    is_partial: bool  # Only some files have been read so far.
    failed: bool
    closing: bool


class Session:
    def __init__(self, vault: Vault | None, shell: Shell | None = None) -> None:
        self.shell = shell
        self.live: LiveVault | None = None
        self.closed = False
        self.flushed = threading.Event()
        self._closing = False
        self.listeners: set[Callable[[Event | None], object]] = set()
        self._switching = threading.Lock()
        if vault:
            self.open(vault)

    @property
    def status(self) -> Status:
        if live := self.live:
            return Status(
                live.id,
                live.revision,
                live.progress,
                live.is_partial,
                live.has_failed,
                self._closing,
            )
        return Status(None, 0, None, is_partial=False, failed=False, closing=self._closing)

    def notify(self, event: Event | None = None) -> None:
        for listener in list(self.listeners):
            listener(event)

    def open(self, vault: Vault) -> None:
        with self._switching:
            previous, self.live = self.live, LiveVault(vault, self.notify)
        preferences.update(lambda remembered: remembered.opened(vault.root))
        if self.shell:
            self.shell.show_vault(vault)
        self.notify()
        if previous:
            previous.close()

    def vault_with_id(self, vault_id: str | None) -> LiveVault:
        """A tab that still shows the previous vault must never write to this one."""
        live = self.live
        if live is None or live.id != vault_id:
            raise ReverieError("Another vault has been opened since this page loaded.")
        return live

    def flush_pages(self) -> None:
        """Before the window closes, give its page a moment to save what is being typed."""
        self._closing = True
        if self.listeners:
            self.notify()
            self.flushed.wait(_FLUSH_SECONDS)

    def close(self) -> None:
        self.closed = True
        self.notify()
        if self.live:
            self.live.close()
