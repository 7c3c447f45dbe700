"""What a debate keeps outside its vault while it runs.

A reply waits here until its round is over. Personas can read only the vault, so none can reach
another's draft; and an interrupted debate finds here the turns that were already paid for.
"""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reverie.council import texts
from reverie.council.debate import Debate, Turn
from reverie.errors import ReverieError, TooSlowError
from reverie.vault.files import read_text, replace_file
from reverie.vault.location import Vault
from reverie.vault.user_folders import data_folder
from reverie.vault.writing import SaveError, locked

REPORT = "report"
_RUNNING = "This debate is running. Stop it first, or wait."
_asking = threading.Lock()  # Two threads that ask at once would each take the other for a run.


class Desk:
    def __init__(self, vault: Vault, debate_id: str) -> None:
        key = hashlib.sha256(bytes(vault.root / debate_id)).hexdigest()[:24]
        self.folder = data_folder() / "council" / key
        self._lock_file = self.folder.with_suffix(".lock")

    @contextmanager
    def taken(self, wait: float = 0.5) -> Iterator[None]:
        """Only one program at a time runs a debate."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self._lock_file, wait))
            except TooSlowError as error:
                raise ReverieError(_RUNNING) from error
            except OSError as error:
                raise SaveError(f"in {self.folder.parent}", error) from error
            yield

    @property
    def is_taken(self) -> bool:
        if not self._lock_file.exists():
            return False
        try:
            with _asking, locked(self._lock_file, 0.01):
                return False
        except TooSlowError:
            return True

    def refuse_if_taken(self) -> None:
        """Call under the vault's lock: a run that starts now waits for that before it reads."""
        if self.is_taken:
            raise ReverieError(_RUNNING)

    def reply(self, name: str) -> str | None:
        return read_text(self._file(name))

    def keep(self, name: str, reply: str) -> None:
        try:
            replace_file(self._file(name), reply)
        except OSError as error:
            raise SaveError(f"in {self.folder}", error) from error

    def turns(self, debate: Debate, number: int) -> dict[str, Turn]:
        """The turns of a round that are finished, but not yet in the vault."""
        slugs = (persona.slug for persona in debate.yet_to_speak(number))
        replies = {slug: self.reply(f"{number}-{slug}") for slug in slugs}
        return {slug: texts.turn_from(it, debate.options) for slug, it in replies.items() if it}

    def clear(self) -> None:
        for file in self.folder.glob("*.md"):
            file.unlink()
        if self.folder.is_dir() and not any(self.folder.iterdir()):
            self.folder.rmdir()

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}.md"
