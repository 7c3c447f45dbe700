"""SessionEnd: score what came after the last Stop, and close the session."""

from reverie.hooks.call import Call
from reverie.sleep.sessions import RECORDING_SECONDS, record_end

TIME_LIMIT = RECORDING_SECONDS + 2


def handle(call: Call) -> None:
    record_end(call.vault, call.payload)
