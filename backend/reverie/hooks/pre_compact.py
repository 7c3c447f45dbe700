"""PreCompact: note what was waiting for a sleep when the agent's context was cut."""

from reverie.hooks.call import Call
from reverie.sleep.sessions import RECORDING_SECONDS, record_compaction

TIME_LIMIT = RECORDING_SECONDS + 2


def handle(call: Call) -> None:
    record_compaction(call.vault, call.payload)
