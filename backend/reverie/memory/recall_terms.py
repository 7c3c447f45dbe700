"""Any text as a search: its words, each as a quoted FTS5 phrase, so that none acts as syntax."""

import math
import re
import sqlite3
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from reverie.formats.text import fold
from reverie.formats.words import is_unspaced, words_of

_LONGEST_QUERY = 20_000
_MOST_WORDS = 200
_MOST_TERMS = 24
_SHORTEST_PREFIX = 3
_FEW_PASSAGES = 10
_MOST_CORRECTIONS = 3
_SURE_LENGTH = 8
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


def _trust(guess: str) -> float:
    """The shorter a word, the more often it is near another by chance."""
    return min(1.0, math.pow(0.4, _SURE_LENGTH - len(guess)))


class Query:
    def __init__(self, db: sqlite3.Connection, text: str, *, typing: bool, forgiving: bool) -> None:
        self._db = db
        self.total: int = db.execute("SELECT count(*) FROM passages").fetchone()[0]
        every = words_of(text[:_LONGEST_QUERY])
        words = [word for word in every if word not in FILLERS] or every
        unfinished = every[-1] if every and typing and text[-1:].isalnum() else None
        terms = {}
        for word in list(dict.fromkeys(words))[:_MOST_WORDS]:
            for spelling in _spellings(word, word == unfinished):
                terms[word] = self._term(*spelling)
                if terms[word].passages:
                    break
        corrections = self._corrections(terms) if forgiving else {}
        # Words that may have been found only as others. A Russian stem is no guess.
        self._doubted = [
            word
            for word, term in (terms | corrections).items()
            if forgiving and term.passages and word[0] != "~"
            if word in corrections or (term.is_prefix and word.isascii())
        ]
        terms |= corrections
        self.weight = sum(term.rarity for term in terms.values())
        found = sorted((it for it in terms.values() if it.passages), key=lambda it: it.passages)
        self.terms = list(dict.fromkeys(found))[:_MOST_TERMS]
        neighbours = dict.fromkeys((terms.get(a), terms.get(b)) for a, b in pairwise(words))
        self.pairs = [(a, b) for a, b in neighbours if a and b and {a, b} <= {*self.terms}][
            :_MOST_TERMS
        ]

    def _term(self, word: str, is_prefix: bool) -> Term:
        count = "SELECT count(*) FROM words WHERE words MATCH ?"
        passages = self._db.execute(count, [_phrase(word, is_prefix)]).fetchone()[0]
        return Term(word, is_prefix, passages, self.rarity(passages))

    def _corrections(self, terms: dict[str, Term]) -> dict[str, Term]:
        """A word that occurs nowhere gives way to a near one.

        If the whole query finds little, the vault may share its slip, so a near word joins it.
        An unfinished word that matched only when cut short gives way to a commoner near one.
        """
        is_thin = sum(term.passages for term in terms.values()) < _FEW_PASSAGES
        cut = {word for word, term in terms.items() if word.isascii() and term.word != word}
        doubtful = [word for word, it in terms.items() if is_thin or not it.passages or word in cut]
        found = {}
        for word in sorted(doubtful, key=len, reverse=True)[:_MOST_CORRECTIONS]:
            from reverie.memory.recall_spelling import nearest

            known = terms[word].passages
            guess = nearest(self._db, word, known if word in cut else _FEW_PASSAGES * known)
            if guess and not (known and word in cut and word.startswith(guess.stem)):
                term = self._term(guess.word, guess.is_prefix)
                name = f"~{word}" if known and word not in cut else word
                found[name] = term._replace(rarity=term.rarity * _trust(guess.stem))
        return found

    def guessed(self, texts: Iterable[str]) -> list[str]:
        """The words for which others stood in: the index lacks them, and so do these texts."""
        absent = [word for word in self._doubted if not self._term(word, False).passages]
        shown = fold("\n".join(texts)) if absent else ""
        return [word for word in absent if word not in shown]

    def rarity(self, passages: int) -> float:
        return math.log(1 + (self.total - passages + 0.5) / (passages + 0.5))
