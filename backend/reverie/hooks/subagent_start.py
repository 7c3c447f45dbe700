"""SubagentStart: a short briefing."""

from reverie.hooks.call import WAIT_SECONDS, Call
from reverie.snapshot.briefing import briefing


def handle(call: Call) -> str:
    return briefing(call.vault, WAIT_SECONDS)
