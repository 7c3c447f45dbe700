"""A first Obsidian config for a vault that has none."""

import os

from reverie.formats import json_text
from reverie.vault.location import Vault
from reverie.vault.writing import Files, transact

_FOLDER = ".obsidian"
# The first group that fits gives a note its colour, so the narrower folders come first.
_COLOURS = {
    "knowledge/features": 0x2FA36B,
    "knowledge/data-structures": 0x2A9DB8,
    "knowledge": 0x5F5FDC,
    "core": 0xDC6318,
    "people": 0xD1559B,
    "state": 0xCF9F1F,
    "council": 0x9468D8,
}


def existing_config(vault: Vault) -> str | None:
    """dreamcontext keeps its config in the home."""
    places = (_FOLDER, vault.in_home(_FOLDER))
    return next((place for place in places if os.path.lexists(vault.root / place)), None)


def write_config(vault: Vault) -> bool:
    """False if there is one already, whatever it holds."""
    app = {
        "useMarkdownLinks": False,
        "newLinkFormat": "shortest",
        "alwaysUpdateLinks": True,
        "newFileLocation": "folder",
        "newFileFolderPath": vault.in_home("knowledge"),
        "userIgnoreFilters": [r"/(^|\/)node_modules\//"],
    }
    groups = [
        {"query": f'path:"{vault.in_home(folder)}/"', "color": {"a": 1, "rgb": rgb}}
        for folder, rgb in _COLOURS.items()
    ]
    texts = {
        "app.json": json_text.rewrite(None, app),
        "graph.json": json_text.rewrite(None, {"showOrphans": True, "colorGroups": groups}),
        ".gitignore": "# Personal to each Obsidian user\nworkspace*.json\ncache\n",
    }

    def work(files: Files) -> bool:
        if existing_config(vault):
            return False
        for name, text in texts.items():
            files.write(f"{_FOLDER}/{name}", text)
        return True

    return transact(vault, work)[0]
