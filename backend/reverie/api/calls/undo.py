from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.saving import Saved, revert


@call("undo")
def undo(live: LiveVault, token: int) -> Saved[None]:
    return revert(live.index, live.recall(token))
