"""The files, other than a note itself, that decide how it is read. No parser may load here."""

from reverie.vault import location
from reverie.vault.location import Vault


def steering_files(vault: Vault) -> list[str]:
    """When the text of one of these changes, every file is read again. They need not exist."""
    return [vault.in_home(location.TASK_TEMPLATE)]


def task_folders(vault: Vault) -> list[str]:
    """Where other tools keep tasks in a code project."""
    return ["backlog"]
