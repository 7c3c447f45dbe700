"""Whether sessions can be recorded, and no sleep was left half done."""

from collections.abc import Iterator

from reverie.errors import UnreadableFileError
from reverie.install.doctor import Finding
from reverie.sleep import scale
from reverie.sleep.state import load_history, load_state
from reverie.vault.location import Vault
from reverie.vault.writing import Files


def check(vault: Vault) -> Iterator[Finding]:
    if not vault.has_home:
        return
    try:
        load_history(files := Files(vault), state := load_state(files))
    except UnreadableFileError as error:
        yield Finding("problem", "sleep", str(error), "Mend it, or run: reverie sleep repair")
        return
    if state.epoch and not state.is_sleeping:
        text = f"The sleep begun at {state.epoch} was never finished. Nothing was lost."
        yield Finding("warning", "sleep", text, "Sleep again, or run: reverie sleep cancel")
    else:
        yield Finding("ok", "sleep", f"Debt {state.debt} ({scale.level_of(state.debt).name})", "")
