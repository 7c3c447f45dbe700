"""An agent's reading, which makes a note warm."""

from reverie.index.index import open_index
from reverie.sleep.access import record_read
from reverie.snapshot.told import Told
from reverie.vault import location
from reverie.vault.location import Vault


def _is_note(vault: Vault, path: str) -> bool:
    if path.startswith(f"{vault.home}/") and "/." not in path:  # Spares listing the vault.
        return (vault.root / path).is_file()
    return path in open_index(vault).stamps


def note_read(vault: Vault, path: str, session_id: str) -> None:
    if _is_note(vault, path):
        Told(vault, session_id).add([path])
        if not path.startswith(vault.in_home(f"{location.STATE}/")):
            record_read(vault, path)
