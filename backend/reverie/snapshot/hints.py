"""The recall hits that are worth adding to a prompt."""

from reverie.index.index import Index
from reverie.memory.recall import Hit, recall
from reverie.sleep.records import one_line
from reverie.snapshot.told import Told

_HITS = 3
_LONGEST_QUERY = 600
_LEAST_COVERAGE = 0.5


def relevant_hits(index: Index, prompt: str) -> list[Hit]:
    return [
        it
        for it in recall(index, prompt[:_LONGEST_QUERY], top=_HITS)
        if it.coverage >= _LEAST_COVERAGE
    ]


def _name(hit: Hit) -> str:
    return f"{hit.path}#{hit.title}" if hit.kind == "changelog" else hit.path


def recall_lines(index: Index, prompt: str, told: Told) -> list[str]:
    hits = [hit for hit in relevant_hits(index, prompt) if _name(hit) not in told]
    told.add(map(_name, hits))
    lines = [f"- {one_line(it.title, 100)} `{it.path}`: {one_line(it.snippet)}" for it in hits]
    return ["From the project's memory; read what bears on this:", *lines] if lines else []
