from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.vault import git


@call("git/tracked")
def tracked(live: LiveVault) -> list[str]:
    return git.tracked_personal_files(live.vault)


@call("git/untrack")
def untrack(live: LiveVault) -> None:
    git.untrack_personal_files(live.vault)
