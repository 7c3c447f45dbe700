"""Keeping the full-text index ready, so that no search has to wait for it."""

from reverie.api.live import LiveVault
from reverie.index.fulltext import FullText

_CHECK_SECONDS = 2


def run(live: LiveVault) -> None:
    prepared, pause = None, 0
    while live.stays_open(pause):
        pause = _CHECK_SECONDS
        if (revision := live.revision) != prepared:
            live.give_way()
            if FullText(live.index).prepare(live.give_way):
                prepared = revision
