"""A debate as its page shows it."""

from dataclasses import dataclass

from reverie.agent.answer import Answer
from reverie.council import debate as names
from reverie.council import texts
from reverie.council.chamber import Chamber
from reverie.council.debate import Debate, DebateOption, Persona, Turn
from reverie.council.desk import Desk
from reverie.council.editing import has_begun, promoted_note
from reverie.council.reading import read_debate
from reverie.council.sitting import CHAIR
from reverie.council.summary import DebateSummary, summary
from reverie.index.index import Index
from reverie.notes.render import Renderer
from reverie.vault.writing import Files


@dataclass
class ReportSection:
    title: str
    html: str


@dataclass
class DebateCell:
    html: str
    headline: str = ""
    stance: str | None = None
    conviction: int | None = None
    concession: str | None = None
    activity: str | None = None  # Only while the persona is speaking.


@dataclass
class Seat:
    persona: Persona
    cells: list[DebateCell | None]  # One for each round.
    researches: list[str]


@dataclass
class DebatePage:
    summary: DebateSummary
    question_html: str  # What the question says beyond its topic.
    facts_html: str
    verdict_html: str | None
    sections: list[ReportSection]
    options: list[DebateOption]
    seats: list[Seat]
    has_begun: bool
    runs_here: bool
    chair_activity: str | None
    note: str | None
    problems: list[str]


def _cell(debate: Debate, turn: Turn, renderer: Renderer) -> DebateCell:
    stance = debate.stance_label(turn)
    html = renderer.html(turn.text)
    return DebateCell(html, turn.headline, stance, turn.conviction, turn.concession)


def _seats(index: Index, debate: Debate, desk: Desk, speaking: dict[str, Answer]) -> list[Seat]:
    planned = min(max(debate.rounds_planned, 1), names.MOST_ROUNDS)
    numbers = range(1, max([planned, *debate.turns]) + 1)
    current = next((number for number in numbers if debate.yet_to_speak(number)), None)
    turns = {
        number: desk.turns(debate, number) | debate.turns.get(number, {}) for number in numbers
    }
    seats = []
    for persona in debate.personas:
        renderer = Renderer(index, debate.path(persona.slug, names.TURNS_FILE))
        cells: list[DebateCell | None] = []
        for number in numbers:
            if turn := turns[number].get(persona.slug):
                cells.append(_cell(debate, turn, renderer))
            elif number == current and (answer := speaking.get(persona.slug)):
                cells.append(DebateCell(renderer.html(answer.text), activity=answer.activity))
            else:
                cells.append(None)
        folder = debate.path(persona.slug, "researches")
        files = sorted((index.vault.root / folder).glob("*.md"))
        seats.append(Seat(persona, cells, [f"{folder}/{file.name}" for file in files]))
    return seats


def debate_page(index: Index, chamber: Chamber, debate_id: str) -> DebatePage:
    # Asked before the files are read, so that a debate that just ended never looks interrupted.
    is_running, sitting = chamber.is_running(debate_id), chamber.sittings.get(debate_id)
    speaking = dict(sitting.speaking) if sitting else {}
    files, desk = Files(index.vault), Desk(index.vault, debate_id)
    debate = read_debate(files, debate_id)
    html = Renderer(index, debate.path(names.REPORT_FILE)).html
    verdict, sections = texts.verdict_of(debate.report or "")
    opening, _, rest = debate.question.partition("\n\n")
    failure = chamber.failures.get(debate_id)
    return DebatePage(
        summary(debate, is_running=is_running),
        question_html=html(rest if texts.topic_of(opening) == debate.topic else debate.question),
        facts_html=html(debate.facts),
        verdict_html=html(verdict) if debate.report else None,
        sections=[ReportSection(it.title, html(it.text)) for it in sections],
        options=debate.options,
        seats=_seats(index, debate, desk, speaking),
        has_begun=has_begun(debate, desk),
        runs_here=sitting is not None,
        chair_activity=speaking[CHAIR].activity if CHAIR in speaking else None,
        note=promoted_note(files, debate),
        problems=debate.problems + ([failure] if failure and not debate.report else []),
    )
