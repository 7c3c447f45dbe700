"""One small personal file a session: how far its transcript has been read, and slept on.

It outlives the session's entry in the state, so that a session which goes on after a sleep, or is
resumed weeks later, owes only for its new work.
"""

import json
import os
import re
import zlib
from typing import TypedDict

from reverie.errors import UnreadableFileError
from reverie.sleep.tally import Tally, new_tally
from reverie.vault import location
from reverie.vault.writing import Files

_FOLDER = f"{location.LOCAL}/sleep/sessions"


class Ledger(TypedDict):
    tally: Tally
    slept: Tally | None  # The tally as it stood at the start of the last finished sleep.
    at_epoch: tuple[str, Tally] | None
    keeps_text: bool  # False while git tracks the state, which must then hold no conversation.


def _path(files: Files, session_id: str) -> str:
    name = re.sub(r"[^\w-]", "_", session_id, flags=re.ASCII)[:80]
    checksum = zlib.crc32(session_id.encode(errors="replace"))
    return files.vault.in_home(f"{_FOLDER}/{name}.{checksum:08x}.json")


def _read(files: Files, path: str) -> Ledger | None:
    """A damaged ledger counts as none: the transcript can be read again."""
    try:
        ledger: Ledger = json.loads(files.read(path) or "")
        is_whole = ledger.keys() == Ledger.__annotations__.keys()
        return ledger if is_whole and ledger["tally"].keys() == new_tally("").keys() else None
    except (UnreadableFileError, ValueError, AttributeError):
        return None


def load_ledger(files: Files, session_id: str) -> Ledger | None:
    return _read(files, _path(files, session_id))


def store_ledger(files: Files, session_id: str, ledger: Ledger) -> None:
    files.write(_path(files, session_id), json.dumps(ledger))


def unslept(ledger: Ledger) -> tuple[int, int, int]:
    """The file changes, tool calls and prompts that no sleep has covered."""
    now, then = ledger["tally"], ledger["slept"] or new_tally("")
    return (
        now["changes"] - then["changes"],
        now["tools"] - then["tools"],
        now["prompts"] - then["prompts"],
    )


def drop_dead_ledgers(files: Files) -> None:
    """A session whose transcript Claude Code has deleted cannot go on."""
    folder = files.vault.in_home(_FOLDER)
    for file in (files.vault.root / folder).glob("*.json"):
        ledger = _read(files, path := f"{folder}/{file.name}")
        if (
            ledger
            and not any(unslept(ledger))
            and not os.path.exists(ledger["tally"]["transcript"])
        ):
            files.write(path, None)
