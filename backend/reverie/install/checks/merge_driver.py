from collections.abc import Iterator

from reverie.install import merge_driver
from reverie.install.doctor import Finding
from reverie.vault.location import Vault

_SUBJECT = "Merge driver"


def check(vault: Vault) -> Iterator[Finding]:
    state = merge_driver.state(vault) if vault.has_home else "off"
    if state == "on":
        yield Finding("ok", _SUBJECT, "git merges views, releases and the changelog by field.")
    elif state == "stale":
        text = "git is set to start another install of Reverie."
        yield Finding("warning", _SUBJECT, text, "Run: reverie merge-driver install")
