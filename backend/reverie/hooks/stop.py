"""Stop, after every turn: score the session."""

from reverie.hooks.call import Call
from reverie.sleep.sessions import RECORDING_SECONDS, record_stop

TIME_LIMIT = RECORDING_SECONDS + 2


def handle(call: Call) -> None:
    record_stop(call.vault, call.payload)
