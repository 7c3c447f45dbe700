"""What Obsidian's own settings say about notes. Any file or key may be missing or broken."""

import json
import posixpath
from typing import Any

from reverie.errors import FormatError
from reverie.formats.text import BOM
from reverie.vault.files import read_text
from reverie.vault.location import Vault


def app_settings(vault: Vault) -> dict[str, Any]:
    try:
        text = read_text(vault.resolve(".obsidian/app.json")) or "{}"
        settings = json.loads(text.removeprefix(BOM))
    except (FormatError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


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
