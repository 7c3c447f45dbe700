"""What a session adds to the sleep debt, and what a debt means."""

from bisect import bisect_right
from math import ceil
from typing import NamedTuple

from reverie.sleep.records import SessionRecord

_CHANGE_STEPS = (1, 4, 9)
_TOOL_STEPS = (1, 16, 41)
_TOP_SCORE = 3
_OTHER_TOP_SCORE = 10


class SleepLevel(NamedTuple):
    name: str
    lowest_debt: int


ALERT, DROWSY, SLEEPY, MUST_SLEEP = LEVELS = (
    SleepLevel("Alert", 0),
    SleepLevel("Drowsy", 4),
    SleepLevel("Sleepy", 7),
    SleepLevel("Must Sleep", 10),
)


def score(changes: int, tools: int) -> int:
    return max(bisect_right(_CHANGE_STEPS, changes), bisect_right(_TOOL_STEPS, tools))


def rescore(session: SessionRecord) -> None:
    """Put a session on our scale, whichever it was recorded on. A pending one stays pending."""
    changes, tools, given = (
        session.get("change_count"),
        session.get("tool_count"),
        session.get("score"),
    )
    is_out_of_ten = session.pop("scoring_version", None) == 2
    if changes is not None or tools is not None:
        session["score"] = score(changes or 0, tools or 0)
    elif given is not None:
        scaled = ceil(given * _TOP_SCORE / _OTHER_TOP_SCORE) if is_out_of_ten else given
        session["score"] = max(0, min(_TOP_SCORE, scaled))


def level_of(debt: int) -> SleepLevel:
    return next(level for level in reversed(LEVELS) if debt >= level.lowest_debt)
