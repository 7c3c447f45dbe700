"""Where a debate stands, in a line."""

from dataclasses import dataclass
from typing import Literal

from reverie.council import texts
from reverie.council.debate import CREATED, Debate

Stage = Literal["draft", "running", "interrupted", "complete"]


@dataclass
class DebateSummary:
    id: str
    topic: str
    status: str
    stage: Stage
    created_at: str
    personas: list[str]
    rounds: int
    verdict: str | None
    cost: float | None
    promoted_to: str | None
    path: str


def summary(debate: Debate, *, is_running: bool) -> DebateSummary:
    stage: Stage = "draft" if debate.status == CREATED else "interrupted"
    return DebateSummary(
        debate.id,
        debate.topic,
        debate.status,
        "complete" if debate.report else "running" if is_running else stage,
        debate.created_at,
        [persona.slug for persona in debate.personas],
        debate.rounds_planned,
        debate.report and texts.first_line(texts.verdict_of(debate.report)[0]),
        debate.cost,
        debate.promoted_to,
        debate.folder,
    )
