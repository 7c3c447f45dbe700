"""The daily version check, for an app that stays open. Pages hear when its answer changes."""

from reverie.api.live import LiveVault
from reverie.vault import version_check

_SECONDS = 5


def run(live: LiveVault) -> None:
    known = None
    while version_check.is_enabled():
        version_check.start_if_due()
        if (newer := version_check.newer_version()) != known:
            live.publish("version", known := newer)
        if not live.stays_open(_SECONDS):
            return
