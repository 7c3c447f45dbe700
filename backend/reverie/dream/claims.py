"""Whether two notes that are much alike contradict each other. In doubt, they do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from reverie.dream.likeness import stems
from reverie.formats.text import fold

_BLOCK_START = re.compile(r"\n(?=[ \t>]*(?:\n|[-*+|#]|\d+[.)] |```))")
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？])")
_LIST_MARK = re.compile(r"^[\s>]*(?:[-*+]|#+|\d+[.)])\s+")
_NUMBER = re.compile(r"(?:(?<![\w-])-)?\d+(?:[.:-]\d+)*")
_NAME = re.compile(r"`([^`]+)`|(?<=[\w,:] )([A-Z][\w+#]+)")
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nor|neither|nobody|nothing|cannot|without|nicht|kein\w*|nie|pas|jamais"
    r"|nunca|nao|non|degil|не|нет|никогда|нельзя|\w+n['’]t)\b|[不没無无]|ない|ません|않"
)
_SPELLED = "two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: str(at) for at, word in enumerate(_SPELLED.split(), 2)} | {
    "zero": "0",
    "one": "1",
    "once": "1",
    "twice": "2",
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
    "sixty": "60",
    "ninety": "90",
    "hundred": "100",
    "thousand": "1000",
}
# The words of one group exclude each other.
_CHOICES = """
    always sometimes rarely; before after; true false; on off; min max; minimum maximum; least most;
    more less; more fewer; above below; over under; first last; public private; required optional;
    must may; enable disable; enabled disabled; allow deny forbid; allowed denied forbidden;
    accept reject; accepted rejected; include exclude; included excluded; increase decrease;
    safe unsafe; valid invalid; sync async; synchronous asynchronous; higher lower; faster slower;
    use avoid; keep delete; kept deleted; pass fail; staging production; kb mb gb tb;
    ms millisecond second minute hour day week month year; hourly daily weekly monthly yearly;
    monday tuesday wednesday thursday friday saturday sunday;
    january february march april june july august september october november december"""
_GROUPS = [frozenset(group.split()) for group in _CHOICES.split(";")]
# A verb or noun, and what it is given: "stored in X", "rounding per X", "Jobs use X".
_VALUE = re.compile(
    r"(\w+) (in|as|per|via|by|with|to|on|from|is|are|uses?|using) (?=(?:an? |the )?(\w+)( \w+)?)"
)
_SAME_SUBJECT = 0.4
_LEAST_SWAPPED = 0.4  # Of the words that only one of two notes has.
_COMMONEST_WORD = 50


class Sentence(NamedTuple):
    text: str
    stems: frozenset[str]


def sentences(body: str) -> list[Sentence]:
    blocks = (_LIST_MARK.sub("", block.strip("\n")) for block in _BLOCK_START.split(body))
    texts = (" ".join(text.split()) for block in blocks for text in _SENTENCE_END.split(block))
    return [Sentence(text, found) for text in texts if (found := frozenset(stems(text).split()))]


def counterparts(
    ours: list[Sentence], theirs: list[Sentence]
) -> Iterator[tuple[Sentence, Sentence | None, float]]:
    """Each of our sentences, with the nearest of theirs and the share of words that both have."""
    holders = defaultdict(list)
    for sentence in theirs:
        for stem in sentence.stems:
            holders[stem].append(sentence)
    for sentence in ours:
        lists = sorted((holders[stem] for stem in sorted(sentence.stems) if holders[stem]), key=len)
        met = Counter(chain.from_iterable(it[:_COMMONEST_WORD] for it in lists))
        shares = {
            other: 2 * len(sentence.stems & other.stems) / (len(sentence.stems) + len(other.stems))
            for other, _ in met.most_common(8)
        }
        nearest = max(shares, key=shares.__getitem__, default=None)
        yield sentence, nearest, shares[nearest] if nearest else 0


def retold_share(one: str, other: str) -> float:
    """How much of each body the other says too, sentence for sentence; the lesser of the two."""

    def share_of(ours: list[Sentence], theirs: list[Sentence]) -> float:
        pairs = counterparts(ours, theirs)
        retold = sum(len(sentence.stems) for sentence, _, share in pairs if share >= _SAME_SUBJECT)
        return retold / max(1, sum(len(sentence.stems) for sentence in ours))

    first, second = sentences(one), sentences(other)
    return min(share_of(first, second), share_of(second, first))


def numbers(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    spelled = [_NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS]
    return [*_NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text)), *spelled]


def _words(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]+", fold(text))
    return {*words, *(word.removesuffix("s") for word in words)}


def _names(text: str, other: str) -> set[str]:
    """The names and code in `text` that `other` does not mention."""
    names = ("".join(match) for match in _NAME.findall(text))
    return {name for name in names if fold(name) not in fold(other)}


def _clash(ours: set[str], theirs: set[str]) -> str | None:
    """Saying less is no contradiction: each must have something in the other's place."""
    if ours - theirs and theirs - ours:
        return f"“{min(ours - theirs)}” against “{min(theirs - ours)}”"
    return None


def _contradiction(ours: str, theirs: str) -> str | None:
    if ours == theirs:
        return None
    if len(_NEGATION.findall(fold(ours))) != len(_NEGATION.findall(fold(theirs))):
        return "one is negated"
    our_words, their_words = _words(ours), _words(theirs)
    sets = [
        (set(numbers(ours)), set(numbers(theirs))),
        *((our_words & group, their_words & group) for group in _GROUPS),
        (_names(ours, theirs), _names(theirs, ours)),
    ]
    return next(filter(None, (_clash(*pair) for pair in sets)), None)


def _values(sentences: list[Sentence], unknown: set[str]) -> dict[tuple[str, str], str]:
    """The values that start with an `unknown` word, by the words before them."""
    found = (match for it in sentences for match in _VALUE.findall(it.text.lower()))
    return {
        (stems(head), link): first + second * (stems(second) in unknown)
        for head, link, first, second in found
        if stems(head) and stems(first) in unknown
    }


def _swapped_value(first: list[Sentence], second: list[Sentence]) -> str | None:
    """Where two notes share nearly all their other words, a swapped one is no mere synonym."""
    ours, theirs = (set[str]().union(*(it.stems for it in side)) for side in (first, second))
    our_values, their_values = _values(first, ours - theirs), _values(second, theirs - ours)
    swaps = [(value, their_values[key]) for key, value in our_values.items() if key in their_values]
    swapped = {word for pair in swaps for value in pair for word in stems(value).split()}
    if swaps and len(swapped) >= _LEAST_SWAPPED * len(ours ^ theirs):
        return "“{}” against “{}”".format(*swaps[0])
    return None


def disagreement(one: str, other: str) -> str | None:
    """The first point on which two bodies differ, in words for the user."""
    first, second = sentences(one), sentences(other)
    for ours, theirs in ((first, second), (second, first)):
        for sentence, nearest, share in counterparts(ours, theirs):
            is_about_the_same = nearest and share >= _SAME_SUBJECT
            if (
                nearest
                and is_about_the_same
                and (why := _contradiction(sentence.text, nearest.text))
            ):
                return f"{why}: “{sentence.text}” and “{nearest.text}”"
    said = [" ".join(sentence.text for sentence in it) for it in (first, second)]
    if why := _clash(set(numbers(said[0])), set(numbers(said[1]))):
        return f"their numbers differ: {why}"
    negations = [len(_NEGATION.findall(fold(text))) for text in said]
    # Whichever is shorter may have left a denial out, but must not have added one.
    if (negations[0] - negations[1]) * (
        len(first) - len(second) or negations[1] - negations[0]
    ) < 0:
        return "one denies something that the other does not"
    return _swapped_value(first, second)
