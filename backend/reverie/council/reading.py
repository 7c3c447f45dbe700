"""Debates as their files tell them. A file that cannot be read is a problem; the rest still shows."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from reverie.council import debate as names
from reverie.council import texts
from reverie.council.debate import Debate, DebateOption, Persona, Turn
from reverie.errors import FormatError, NotFoundError, ReverieError, UnreadableFileError
from reverie.formats import frontmatter, json_text
from reverie.formats.text import fold, with_lf
from reverie.vault.location import Vault
from reverie.vault.writing import Files, reading

_FOLDER_NAME = re.compile(r"[^./\\][^/\\]*")
# What dreamcontext leaves in the facts' place for its agent to overwrite.
_TEMPLATE_HINT = re.compile(r"(?m)^\(Main agent captures .*\)$")


@contextmanager
def _tolerating(debate: Debate, path: str) -> Iterator[str]:
    try:
        with reading(path):
            yield path
    except UnreadableFileError as error:
        debate.problems.append(str(error))


def debate_ids(vault: Vault) -> list[str]:
    path = vault.in_home(names.FOLDER)
    with reading(path):
        folder = vault.resolve(path)
    marks = (names.DEBATE_FILE, names.REPORT_FILE)
    return [
        name
        for name in (sorted(os.listdir(folder)) if folder.is_dir() else [])
        if any(os.path.lexists(folder / name / mark) for mark in marks)
    ]


def find_debate(vault: Vault, name: str) -> str:
    """The id of the debate with this id or this exact question."""
    ids = debate_ids(vault)
    found = [it for it in ids if it in (name, f"council_{name}")] or [
        it.id for it in list_debates(vault) if fold(it.topic) == fold(name.strip())
    ]
    if len(found) != 1:
        how_many = "More than one debate" if found else "No debate"
        raise NotFoundError(f"{how_many} is called “{name}”. See: reverie council list")
    return found[0]


def list_debates(vault: Vault) -> list[Debate]:
    """Newest first, without their turns."""

    def age(debate: Debate) -> tuple[str, int]:
        return debate.created_at, (vault.root / debate.folder).stat().st_mtime_ns

    return sorted((outline(Files(vault), it) for it in debate_ids(vault)), key=age, reverse=True)


def outline(files: Files, debate_id: str) -> Debate:
    debate = Debate(debate_id, files.vault.in_home(f"{names.FOLDER}/{debate_id}"), debate_id)
    with _tolerating(debate, debate.path(names.REPORT_FILE)) as path:
        if text := files.read(path):
            report = frontmatter.read(text)
            debate.report, debate.status = with_lf(report.body).strip() or None, names.COMPLETE
            debate.topic = report.string("topic") or debate.topic
    with _tolerating(debate, debate.path(names.DEBATE_FILE)) as path:
        _read_head(debate, frontmatter.read(files.read(path) or ""))
    return debate


def _read_head(debate: Debate, head: frontmatter.Frontmatter) -> None:
    debate.topic = head.string("topic") or debate.topic
    debate.status = (head.string("status") or debate.status).lower()
    debate.created_at = (head.string("created_at") or "")[:10]
    debate.promoted_to = head.string("promoted_to_knowledge")
    debate.question = texts.text_under(head.body, "Question") or debate.topic
    debate.facts = _TEMPLATE_HINT.sub("", texts.text_under(head.body, "Constraints")).strip()
    debate.options = _options(head.data("options"))
    with suppress(ValueError):
        debate.rounds_planned = int(head.string("rounds_planned") or "")
    if re.fullmatch(r"\d{1,9}(\.\d+)?", cost := head.string("cost_usd") or ""):
        debate.cost = float(cost)
    for slug in dict.fromkeys(head.strings("personas")):
        if not _FOLDER_NAME.fullmatch(slug):
            raise FormatError(f"the persona “{slug}” is not a folder's name", head.line("personas"))
        debate.personas.append(Persona(slug, "", slug=slug))


def _options(data: object) -> list[DebateOption]:
    return [
        DebateOption(str(item["key"]), str(item.get("label") or item["key"]))
        for item in (data if isinstance(data, list) else [])
        if isinstance(item, dict) and item.get("key")
    ]


def read_debate(files: Files, debate_id: str) -> Debate:
    if debate_id not in debate_ids(files.vault):
        raise NotFoundError("This debate no longer exists.")
    debate = outline(files, debate_id)
    for persona in debate.personas:
        with _tolerating(debate, debate.path(persona.slug, names.PERSONA_FILE)) as path:
            block = frontmatter.read(files.read(path) or "")
            persona.name = block.string("name") or persona.slug
            persona.model, persona.aspects = block.string("model"), block.strings("aspects")
            brief = texts.named(parts := texts.sections(block.body), "Persona")
            persona.brief = brief.text if brief else "".join(it.text for it in parts[:1])
        with _tolerating(debate, debate.path(persona.slug, names.TURNS_FILE)) as path:
            for part in texts.sections(frontmatter.read(files.read(path) or "").body):
                if number := texts.round_number(part.title):
                    turn = Turn(part.text, texts.summary_of(part.text))
                    debate.turns.setdefault(number, {}).setdefault(persona.slug, turn)
    with _tolerating(debate, debate.path(names.VERDICTS_FILE)) as path:
        _add_verdicts(debate, parse_verdicts(files.read(path)))
    return debate


def whole_debate(files: Files, debate_id: str) -> Debate:
    """For whoever goes on to write: what cannot be read must not be taken for missing."""
    debate = read_debate(files, debate_id)
    if debate.problems:
        raise ReverieError(debate.problems[0])
    return debate


def parse_verdicts(text: str | None) -> dict[str, Any]:
    data = json_text.parse(text) if text is not None else {"options": []}
    rounds = data.setdefault("rounds", {}) if isinstance(data, dict) else None
    if not isinstance(rounds, dict) or not all(isinstance(it, dict) for it in rounds.values()):
        raise FormatError("it must be an object whose “rounds” holds an object for each round")
    return dict(data)


def _add_verdicts(debate: Debate, verdicts: dict[str, Any]) -> None:
    debate.options = debate.options or _options(verdicts.get("options"))
    for number, turns in debate.turns.items():
        for slug, turn in turns.items():
            if isinstance(said := verdicts["rounds"].get(str(number), {}).get(slug), dict):
                turn.stance = str(said.get("stance") or "") or None
                turn.conviction = texts.percent(said.get("conviction"))
                turn.headline = str(said.get("headline") or turn.headline)
                turn.concession = str(said.get("concession") or "") or None
