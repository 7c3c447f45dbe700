"""Any text as a search: its words, each as a quoted FTS5 phrase, so that none acts as syntax."""

import math
import re
import sqlite3
from itertools import pairwise
from typing import NamedTuple

from reverie.formats.words import is_unspaced, words_of

_LONGEST_QUERY = 20_000
_MOST_WORDS = 200
_MOST_TERMS = 24
_SHORTEST_PREFIX = 3
FILLERS = frozenset(
    """a about an and are as at be by can could d did do does for from had has have how i if in into
    is it its ll m me my no not of on or our re s should so t that the their them then there these they
    this to us ve was we were what when where which while who why will with would you your""".split()  # noqa: SIM905
)
# SQLite stems English only. Without its ending, a Russian word matches its other forms as a prefix.
_RUSSIAN_ENDING = r"(?<=[а-я]{3})(?:[ая]ми|[ое]го|[ое]му|[ыи]ми|[аеиоуыэюяь]{1,2}[вмх]?)$"


class Term(NamedTuple):
    word: str
    is_prefix: bool
    passages: int  # How many hold it.
    rarity: float

    @property
    def phrase(self) -> str:
        return _phrase(self.word, self.is_prefix)


def _phrase(word: str, is_prefix: bool) -> str:
    return f'"{word}"{"*" * is_prefix}'


def _spellings(word: str, is_unfinished: bool) -> list[tuple[str, bool]]:
    """The ways to look for a word, best first."""
    if is_unspaced(word[0]):
        return [(word, len(word) == 1)]
    if "а" <= word[0] <= "я" and len(word) >= _SHORTEST_PREFIX:
        return [(re.sub(_RUSSIAN_ENDING, "", word), True)]
    if len(word) < _SHORTEST_PREFIX:
        return [(word, False)]
    if not is_unfinished:
        return [(word, False), (word, True)]
    # Half a word can be longer than the stem in the index: "migrati", "migrat".
    return [(word[:end], True) for end in range(len(word), max(len(word) - 4, 3), -1)] or [
        (word, True)
    ]


class Query:
    def __init__(self, db: sqlite3.Connection, text: str, *, typing: bool) -> None:
        self.total: int = db.execute("SELECT count(*) FROM passages").fetchone()[0]
        every = words_of(text[:_LONGEST_QUERY])
        words = [word for word in every if word not in FILLERS] or every
        unfinished = every[-1] if every and typing and text[-1:].isalnum() else None
        terms = {}
        for word in list(dict.fromkeys(words))[:_MOST_WORDS]:
            for spelling in _spellings(word, word == unfinished):
                count = "SELECT count(*) FROM words WHERE words MATCH ?"
                passages = db.execute(count, [_phrase(*spelling)]).fetchone()[0]
                terms[word] = Term(*spelling, passages, self.rarity(passages))
                if passages:
                    break
        self.weight = sum(term.rarity for term in terms.values())
        found = sorted((it for it in terms.values() if it.passages), key=lambda it: it.passages)
        self.terms = list(dict.fromkeys(found))[:_MOST_TERMS]
        neighbours = dict.fromkeys((terms.get(a), terms.get(b)) for a, b in pairwise(words))
        self.pairs = [(a, b) for a, b in neighbours if a and b and {a, b} <= {*self.terms}][
            :_MOST_TERMS
        ]

    def rarity(self, passages: int) -> float:
        return math.log(1 + (self.total - passages + 0.5) / (passages + 0.5))
