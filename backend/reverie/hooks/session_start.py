"""SessionStart: the snapshot."""

from reverie.hooks.call import WAIT_SECONDS, Call
from reverie.snapshot.delivery import at_session_start


def handle(call: Call) -> str:
    return at_session_start(call.vault, call.payload, WAIT_SECONDS)
