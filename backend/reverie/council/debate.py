"""A debate: who sits on the council, and what each said in each round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from reverie.errors import ReverieError
from reverie.formats.text import file_stem

FOLDER = "council"
DEBATE_FILE = "debate.md"
VERDICTS_FILE = "verdicts.json"
REPORT_FILE = "final-report.md"
LOG_FILE = "round-log.md"
PERSONA_FILE = "context-and-persona.md"
TURNS_FILE = "report.md"

CREATED, SYNTHESIZING, COMPLETE = "created", "synthesizing", "complete"
MOST_PERSONAS, MOST_ROUNDS, MOST_OPTIONS = 8, 5, 12
_MODEL = re.compile(r"\w[\w.:@/\[\]-]*", re.ASCII)


@dataclass
class Persona:
    name: str
    brief: str
    model: str | None = None  # None is the user's usual one.
    aspects: list[str] = field(default_factory=list)
    slug: str = ""


@dataclass
class DebateOption:
    key: str
    label: str


@dataclass
class Turn:
    text: str = ""
    headline: str = ""
    stance: str | None = None
    conviction: int | None = None
    concession: str | None = None


@dataclass
class Debate:
    id: str
    folder: str
    topic: str
    status: str = CREATED
    rounds_planned: int = 2
    created_at: str = ""
    promoted_to: str | None = None
    cost: float | None = None
    question: str = ""
    facts: str = ""
    report: str | None = None
    options: list[DebateOption] = field(default_factory=list)
    personas: list[Persona] = field(default_factory=list)
    turns: dict[int, dict[str, Turn]] = field(default_factory=dict)  # By round, then by slug.
    problems: list[str] = field(default_factory=list)

    def path(self, *names: str) -> str:
        return "/".join([self.folder, *names])

    def yet_to_speak(self, number: int) -> list[Persona]:
        return [it for it in self.personas if it.slug not in self.turns.get(number, {})]

    def stance_label(self, turn: Turn) -> str | None:
        return next((it.label for it in self.options if it.key == turn.stance), turn.stance)


def lettered(labels: Sequence[str]) -> list[DebateOption]:
    kept = list(dict.fromkeys(" ".join(label.split()) for label in labels if label.strip()))
    if len(kept) > MOST_OPTIONS:
        raise ReverieError(f"A debate has at most {MOST_OPTIONS} options.")
    return [DebateOption(chr(ord("A") + number), label) for number, label in enumerate(kept)]


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise ReverieError(f"A debate has from 1 to {MOST_ROUNDS} rounds.")


def check_personas(personas: Sequence[Persona]) -> None:
    if len(personas) > MOST_PERSONAS:
        raise ReverieError(f"A council has at most {MOST_PERSONAS} personas.")
    stems = [file_stem(persona.name) for persona in personas]
    for persona, stem in zip(personas, stems, strict=True):
        if not persona.name.strip():
            raise ReverieError("Every persona needs a name.")
        if stems.count(stem) > 1:
            raise ReverieError(f"Two personas are called “{persona.name}”. Rename one.")
        check_model(persona.model)


def check_model(model: str | None) -> None:
    if model and not _MODEL.fullmatch(model):
        raise ReverieError(f"“{model}” is not the name of a model, such as sonnet or opus.")
