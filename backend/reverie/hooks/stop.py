"""Stop, after every turn: score the session."""

from reverie.hooks.call import Call
from reverie.sleep.sessions import READING_SECONDS, record_stop

TIME_LIMIT = READING_SECONDS + 8


def handle(call: Call) -> None:
    record_stop(call.vault, call.payload)
