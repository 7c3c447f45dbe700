"""PreCompact: note what was waiting for a sleep when the agent's context was cut."""

from reverie.hooks.call import Call
from reverie.sleep.sessions import READING_SECONDS, record_compaction

TIME_LIMIT = READING_SECONDS + 8


def handle(call: Call) -> None:
    record_compaction(call.vault, call.payload)
