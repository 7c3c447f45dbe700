"""The recall hits that are worth adding to a prompt."""

from reverie.formats.text import one_line
from reverie.formats.words import is_unspaced, words_of
from reverie.index.index import Index
from reverie.memory.recall import Hit, recall
from reverie.snapshot.everyday import CHORES, EVERYDAY
from reverie.snapshot.told import Told

_HITS = 3
_DEPTH = 50  # Enough passages to find three files, and quicker than a search's.
_LONGEST_PROMPT = 2000
_LEAST_COVERAGE = 0.5
_LEAST_UNSPACED_COVERAGE = 0.4  # Many pairs of letters straddle two words, and occur nowhere.
_STRONG_SCORE = 3.5  # No passage covers much of a long prompt.
_ASKING = frozenset(("about", "explain", "how", "what", "when", "where", "which", "who", "why"))


def relevant_hits(index: Index, prompt: str) -> list[Hit]:
    every = words_of(prompt[:_LONGEST_PROMPT])
    words = [word for word in every if word not in EVERYDAY]
    subjects = {word for word in words if word not in CHORES and not word.isdigit()}
    if not subjects:
        return []
    # A guess at a mistyped word is no hint.
    hits = recall(index, " ".join(words), top=_HITS, forgiving=False, depth=_DEPTH)
    close = [hit for hit in hits if hit.score >= hits[0].score / 2]
    if len(subjects) == 1 and len(every) > 1 and _ASKING.isdisjoint(every):
        # Some note holds almost any one word, as in "can you repeat that?".
        return [hit for hit in close if _in_title(hit, subjects)]
    least = (
        _LEAST_UNSPACED_COVERAGE if any(is_unspaced(it[0]) for it in subjects) else _LEAST_COVERAGE
    )
    return [
        hit
        for hit in close
        if hit.coverage >= least
        or hit.score >= _STRONG_SCORE * len(subjects) ** 0.5
        or _in_title(hit, subjects) >= min(2, len(words_of(hit.title)) or 1)
    ]


def _in_title(hit: Hit, subjects: set[str]) -> int:
    marked = {word[:4] for a, b in hit.title_marks for word in words_of(hit.title[a:b])}
    return len(marked & {subject[:4] for subject in subjects})


def _name(hit: Hit) -> str:
    return f"{hit.path}#{hit.title}" if hit.kind == "changelog" else hit.path


def recall_lines(index: Index, prompt: str, told: Told) -> list[str]:
    hits = [hit for hit in relevant_hits(index, prompt) if _name(hit) not in told]
    told.add(map(_name, hits))
    lines = [f"- {one_line(it.title, 100)} `{it.path}`: {one_line(it.snippet)}" for it in hits]
    return ["From the project's memory; read what bears on this:", *lines] if lines else []
