"""Reading the replies of the one who casts and of the synthesizer."""

import json
from collections import Counter

from reverie.council import texts
from reverie.council.debate import MOST_OPTIONS, MOST_PERSONAS, Debate, Persona
from reverie.council.texts import Section
from reverie.errors import ReverieError
from reverie.formats.text import file_stem


def _strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def cast_from(reply: str, model: str | None) -> tuple[list[Persona], list[str]]:
    """Personas and options. Models like to put a fence or a remark around their JSON."""
    try:
        data = json.loads(reply[reply.find("{") : reply.rfind("}") + 1], strict=False)
        personas = {
            file_stem(it["name"]): Persona(
                it["name"], it["brief"].strip(), model, _strings(it.get("aspects"))
            )
            for it in data["personas"]
            if it["name"].strip()
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        personas = {}
    if len(personas) < 2:
        raise ReverieError("Claude suggested no usable personas. Try again, or write your own.")
    return list(personas.values())[:MOST_PERSONAS], _strings(data.get("options"))[:MOST_OPTIONS]


def _dissent(debate: Debate) -> str:
    last = debate.turns[max(debate.turns)]
    stances = Counter(turn.stance for turn in last.values() if turn.stance).most_common()
    has_lead = len(stances) == 1 or (len(stances) > 1 and stances[0][1] > stances[1][1])
    lines = [
        f"- **{persona.name}**: {turn.headline}"
        for persona in debate.personas
        if (turn := last.get(persona.slug)) and not (has_lead and turn.stance == stances[0][0])
    ]
    return "\n".join(lines) or "Every persona ended on the same side."


def report_from(reply: str, debate: Debate) -> str:
    """The report starts with its verdict and has a minority view, even if the reply did not."""
    verdict, rest = texts.verdict_of(texts.closed(reply))
    rest = [section for section in rest if section.title]
    if not any("minority" in section.title.lower() for section in rest):
        rest.append(Section("Minority view", _dissent(debate)))
    return texts.joined([Section("Verdict", verdict), *rest])
