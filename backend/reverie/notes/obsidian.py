"""What Obsidian's own settings say about notes. Any file or key may be missing or broken."""

import posixpath
from typing import Any

from reverie.formats.json_text import object_or_nothing
from reverie.formats.sources.registry import TEMPLATE_SETTINGS
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently


def app_settings(vault: Vault) -> dict[str, Any]:
    return object_or_nothing(read_leniently(vault, ".obsidian/app.json"))


def template_places(vault: Vault) -> list[str]:
    return [
        str(object_or_nothing(read_leniently(vault, file)).get(key, "")).strip("/")
        for file, key in TEMPLATE_SETTINGS.items()
    ]


def folder_for_new_notes(vault: Vault, beside: str) -> str:
    """`beside` is the note that the user is in, if any."""
    if (
        vault.has_home
        and not vault.is_obsidian
        and (not beside or beside.startswith(f"{vault.home}/"))
    ):
        return vault.in_home("knowledge")
    settings = app_settings(vault)
    if settings.get("newFileLocation") == "folder":
        return str(settings.get("newFileFolderPath", "")).strip("/")
    follows = settings.get("newFileLocation") == "current" or not vault.is_obsidian
    return posixpath.dirname(beside) if follows else ""
