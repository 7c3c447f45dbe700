"""Which notes say nearly the same, in time that grows with their number and not its square.

Notes are compared by the words that they hold, each weighted by its rarity. Only notes that have
several of their rarest words in common are compared at all.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain

from reverie.formats import frontmatter, markup
from reverie.formats.text import with_lf
from reverie.formats.words import searchable
from reverie.memory.recall_terms import FILLERS

_WORD = re.compile(r"[^\W_]+|\n")
_ENGLISH_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ing|ed|es|e|(?<![aeou])y|(?<!s)s)$")
_STEM_LETTERS = 6  # In any language.
_SIGNATURE_WORDS = 32
_SOUGHT_WORDS = 128  # More than a signature, which a retelling's own rare words could fill.
_LEAST_IN_COMMON = 3
_MOST_COMPARED = 8
_COMMONEST_SIGNATURE = 300
_NOTES_OF_A_TEMPLATE = 3
_FEWEST_OWN_WORDS = 10


def body_of(text: str) -> str:
    return markup.without_comments(with_lf(text[frontmatter.body_start(text) :])).strip()


@lru_cache(100_000)
def _stem(word: str) -> str:
    if word in FILLERS:
        return ""
    stem = _ENGLISH_ENDING.sub("", word)
    is_doubled = len(stem) > 3 and stem[-1] == stem[-2] and stem[-1].isalpha()  # "flagged"
    return stem[: len(stem) - is_doubled][:_STEM_LETTERS]


def stems(text: str) -> str:
    """Spaces between the stems, and the lines kept."""
    return " ".join(filter(None, map(_stem, _WORD.findall(searchable(text).lower()))))


def _lines(stemmed: str) -> set[str]:
    return set(map(str.strip, stemmed.split("\n")))


class Likeness:
    def __init__(self, stemmed: Mapping[str, str], templates: Iterable[str]) -> None:
        # Exact copies count once, or three of them would make each other's lines a template's.
        uses = Counter(chain.from_iterable(map(_lines, set(stemmed.values()))))
        printed = {line for line, count in uses.items() if count >= _NOTES_OF_A_TEMPLATE}
        printed.update(*map(_lines, templates))
        self._words = {
            path: words
            for path, text in stemmed.items()
            if len(words := set(" ".join(_lines(text) - printed).split())) >= _FEWEST_OWN_WORDS
        }
        holders = Counter(chain.from_iterable(self._words.values()))
        total = len(self._words) + 20  # Among a few notes, no word is known to be common.
        self._rarity = {word: math.log(total / max(2, count)) for word, count in holders.items()}
        shared = [word for word, count in holders.items() if count > 1]
        rank = {word: at for at, word in enumerate(sorted(sorted(shared), key=holders.__getitem__))}
        self._sought: dict[str, list[int]] = {}
        self._signers: dict[int, list[str]] = defaultdict(list)
        for path, words in self._words.items():
            rarest = sorted(map(rank.__getitem__, rank.keys() & words))[:_SOUGHT_WORDS]
            self._sought[path] = rarest
            for word in rarest[:_SIGNATURE_WORDS]:
                self._signers[word].append(path)

    def _weight(self, words: Collection[str]) -> float:
        return math.fsum(map(self._rarity.__getitem__, words))

    def between(self, one: str, other: str) -> float:
        """From 0 to 1: the share of their words, by weight, that both hold."""
        ours, theirs = self._words[one], self._words[other]
        return 2 * self._weight(ours & theirs) / (self._weight(ours) + self._weight(theirs))

    def near(self, path: str, least: float) -> list[str]:
        signers = (self._signers[word] for word in self._sought.get(path, ()))
        met = Counter(chain.from_iterable(it for it in signers if len(it) <= _COMMONEST_SIGNATURE))
        return sorted(
            other
            for other, count in met.most_common(_MOST_COMPARED + 1)
            if other != path and count >= _LEAST_IN_COMMON and self.between(path, other) >= least
        )
