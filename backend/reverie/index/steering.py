"""The files, other than a note itself, that decide how it is read. No parser may load here."""

import os
import re

from reverie.formats.sources.registry import (
    BACKLOG_CONFIG,
    BACKLOG_FOLDERS,
    SOURCES,
    TEMPLATE_SETTINGS,
)
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently


def steering_files(vault: Vault) -> list[str]:
    """When the text of one of these changes, every file is read again. They need not exist."""
    tools = (file for files in SOURCES.values() for file in files)
    projects = (f"{folder}/config.yml" for folder in task_folders(vault))
    files = (vault.in_home(location.TASK_TEMPLATE), *TEMPLATE_SETTINGS, *tools, *projects)
    return list(dict.fromkeys(files))


def task_folders(vault: Vault) -> list[str]:
    """Where other tools keep tasks in a code project."""
    if not os.path.lexists(f"{vault.root}/{BACKLOG_CONFIG}"):
        return list(BACKLOG_FOLDERS)
    config = read_leniently(vault, BACKLOG_CONFIG)  # The source reports its faults.
    named = re.search(r"""(?m)^\ufeff?backlog_directory: *["']?(?:\./)?([^"'#\r\n]+)""", config)
    return [named[1].strip("/ ")] if named else list(BACKLOG_FOLDERS)
