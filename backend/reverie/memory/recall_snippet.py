"""The few lines of a passage that best show why it was found."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from reverie.formats.text import fold
from reverie.formats.words import is_unspaced
from reverie.memory.recall_terms import Term

_LENGTH = 220
_LEAD_IN = 50
_MOST_MATCHES = 60
_ENDING = r"(?<=\w{3})(?:ations?|ings?|ions?|ies|ied|ers?|ed|es|ly|[esy])$"
_HIDDEN = r"(?s)<!--.*?(?:-->|\Z)|%%.*?%%"
_MARKUP = r"(?m)^[ \t>]*(?:#+|[-*+](?: \[.\])?) |\*\*|`+|!?\[\[(?:[^\[\]|\n]*\|)?|\]\]|\]\([^)\s]*\)|\[(?=[^\]\n]*\]\()"
_SYMBOLS = {"cplusplus": "c++", "gplusplus": "g++", "csharp": "c#", "fsharp": "f#"}

Span = tuple[int, int]


class Snippet(NamedTuple):
    text: str
    line: int  # Counted from the passage's first, which is 0.


class _Folding(dict[int, str]):
    """Folds letter by letter, so that positions stay as they are."""

    def __missing__(self, code: int) -> str:
        self[code] = fold(chr(code))[:1] or chr(code)
        return self[code]


_FOLDING = _Folding()


class Marker:
    """Finds a query's words in text, in the forms that the index takes as the same."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._stems = [
            (
                _SYMBOLS.get(it.word)
                or (it.word if it.is_prefix else re.sub(_ENDING, "", it.word)),
                it,
            )
            for it in terms
        ]

    def _matches(self, text: str) -> list[tuple[int, int, Term]]:
        folded = text.lower() if text.isascii() else text.translate(_FOLDING)
        found = []
        for stem, term in self._stems:
            start, count = -1, 0
            while count < _MOST_MATCHES and (start := folded.find(stem, start + 1)) >= 0:
                if end := _word_end(text, start, start + len(stem), term):
                    found.append((start, end, term))
                    count += 1
        return sorted(found)

    def spans(self, text: str) -> list[Span]:
        spans: list[Span] = []
        for start, end, _ in self._matches(text):
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return spans

    def snippet(self, passage: str, about: str) -> Snippet:
        text = unicodedata.normalize("NFC", passage)
        text = re.sub(_HIDDEN, lambda hidden: "\n" * hidden[0].count("\n"), text)
        matches = self._matches(text)
        if not matches:
            return Snippet(_tidy(about.partition("\n")[0] or text, 0), 0)
        best, first = 0.0, 0
        for place, (start, _, _) in enumerate(matches):
            near = {
                it[2] for it in matches[place : place + 12] if it[1] < start + _LENGTH - _LEAD_IN
            }
            if (weight := sum(sorted(term.rarity for term in near))) > best:
                best, first = weight, start
        start = text.rfind("\n", 0, first) + 1
        if first - start > _LEAD_IN:
            start = text.find(" ", first - _LEAD_IN, first) + 1 or first - _LEAD_IN // 2
        return Snippet(_tidy(text, start), text.count("\n", 0, first))


def _word_end(text: str, start: int, end: int, term: Term) -> int | None:
    """Where the word that begins with this stem ends; None if the stem is inside another word."""
    if is_unspaced(term.word[0]):
        return end
    if start and _continues(text, start) and not is_unspaced(text[start - 1]):
        return None
    stem_end = end
    while end < len(text) and _continues(text, end) and not is_unspaced(text[end]):
        end += 1
    longest_ending = 7 if stem_end - start > 3 else 4 if stem_end - start == 3 else 0
    return end if term.is_prefix or end - stem_end <= longest_ending else None


def _continues(text: str, at: int) -> bool:
    before, here = text[at - 1], text[at]
    return before.isalnum() and here.isalnum() and not (here.isupper() and not before.isupper())


def _tidy(text: str, start: int) -> str:
    shown = " ".join(re.sub(_MARKUP, "", text[start : start + _LENGTH * 3]).split())
    if len(shown) > _LENGTH:
        shown = shown[: max(shown.rfind(" ", 0, _LENGTH), _LENGTH - 30)] + "…"
    return f"…{shown}" if start and text[start - 1] != "\n" else shown
