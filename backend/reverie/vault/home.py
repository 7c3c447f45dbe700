"""Creating a vault's home, and keeping its personal files out of git."""

import os

from reverie.vault import location
from reverie.vault.files import replace_file
from reverie.vault.location import Vault

PERSONAL_FILES = (
    location.PERSONAL_BOARD,
    location.PERSONAL_CONFIG,
    location.LOCK,
    f"{location.TRASH}/",
    f"{location.LOCAL}/",
    "state/.sleep.json",
    "state/.sleep-history.json",
    "state/.sleepy-chat.json",
)
_IGNORE_RULES = (*PERSONAL_FILES, ".reverie-*.tmp")
_WHOLE_VAULT_CONFIG = '{\n  "notes": ["."]\n}\n'


def with_ignore_rules(gitignore: str | None) -> str:
    """The home's `.gitignore`, with whichever of our rules it lacks added at the end."""
    text = gitignore or ""
    present = {line.strip().lstrip("\ufeff/") for line in text.splitlines()}
    missing = [rule for rule in _IGNORE_RULES if rule not in present]
    if not missing:
        return text
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    return text + newline.join(["# Personal to each Reverie user", *missing, ""])


def create_home(vault: Vault, *, whole_vault: bool) -> bool:
    """Create the home in one rename, so nobody sees half of it. False if it was there."""
    vault.require_present()
    if vault.has_home:
        return False
    draft = vault.root / f".reverie-{os.urandom(6).hex()}.tmp"
    try:
        draft.mkdir()
        for folder in ("core", "knowledge", "overrides", location.STATE):
            (draft / folder).mkdir()
        replace_file(draft / ".gitignore", with_ignore_rules(None))
        if whole_vault:
            replace_file(draft / location.SHARED_CONFIG, _WHOLE_VAULT_CONFIG)
        draft.rename(vault.root / location.OWN_HOME)
    except OSError:
        import shutil

        shutil.rmtree(draft, ignore_errors=True)
        if vault.has_home:  # Another writer was quicker.
            return False
        raise
    return True
