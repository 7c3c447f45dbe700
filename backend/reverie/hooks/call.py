"""What a hook is given. Importing it costs nothing: the vault is found only when asked for."""

from __future__ import annotations

import os

TYPE_CHECKING = False  # Importing `typing` would take a tenth of a hook's time.
if TYPE_CHECKING:
    from reverie.vault.location import Vault

# The most that a hook which a prompt waits for gives the index, or a lock.
WAIT_SECONDS = 1.0


class NoHomeError(Exception):
    """Hooks do nothing in a vault with no home."""


class Call:
    def __init__(self, payload: dict[str, object], folder: str | None) -> None:
        self.payload = payload
        self._folder = folder
        self._vault: Vault | None = None

    def text(self, *keys: str) -> str:
        """The string at these keys of the payload; empty if something else or nothing is there."""
        value: object = self.payload
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, str) else ""

    @property
    def project(self) -> str:
        """Where the session started. The current folder follows the agent's `cd`."""
        return self._folder or os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd()

    @property
    def vault(self) -> Vault:
        if self._vault is None:
            from pathlib import Path

            from reverie.vault.location import enclosing_vault, open_vault

            if not os.path.isdir(self.project):
                raise NoHomeError
            start = Path(os.path.abspath(self.project))
            vault = open_vault(start) if self._folder else enclosing_vault(start)
            if vault is None or not vault.has_home:
                raise NoHomeError
            self._vault = vault
        return self._vault

    @property
    def file(self) -> str | None:
        """The file that the tool call names, relative to the vault; None if it is outside."""
        named = self.text("tool_input", "file_path") or self.text("tool_input", "notebook_path")
        if not named or "\0" in named:
            return None
        return self.vault.path_of(os.path.join(self.text("cwd") or self.project, named))
