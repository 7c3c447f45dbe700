"""This program's version, and what the last check for a newer one found."""

from dataclasses import dataclass

from reverie.api.rpc import call
from reverie.api.session import Session
from reverie.vault import version_check


@dataclass
class ProgramVersion:
    installed: str
    origin: str
    can_ask: bool
    asks_daily: bool
    answered_at: float | None
    newer: str | None
    by_hand: str | None


@call("version/newer")
def newer(_session: Session) -> str | None:
    return version_check.newer_version()


@call("version")
def version(_session: Session) -> ProgramVersion:
    # Every launch asks for `newer`, which needs none of these.
    from reverie.install.origin import find_origin, installed_version
    from reverie.install.upgrade import by_hand

    origin = find_origin()
    return ProgramVersion(
        installed_version(),
        str(origin),
        bool(origin.address),
        version_check.is_enabled(),
        version_check.answered_at(),
        version_check.newer_version(),
        by_hand(origin),
    )


@call("version/check")
def check(_session: Session) -> str | None:
    from reverie.install.newer import find_newer
    from reverie.install.origin import find_origin

    offer = find_newer(find_origin())
    return offer.version if offer else None
