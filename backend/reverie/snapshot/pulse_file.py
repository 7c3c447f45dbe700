"""`PULSE.md`, for cron and other tools. It names the last session, so it is personal."""

from reverie.index.index import Index
from reverie.snapshot.build import PULSE, build_snapshot
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.writing import transact


def pulse_path(vault: Vault) -> str:
    return vault.in_home(f"{location.LOCAL}/PULSE.md")


def write_pulse(index: Index) -> str:
    """Returns its path."""
    text = dict(build_snapshot(index).layers)[PULSE].rstrip() + "\n"
    transact(index.vault, lambda files: files.write(pulse_path(index.vault), text))
    return pulse_path(index.vault)
