"""The indexed word that a mistyped one most likely means."""

import json
import sqlite3
from typing import NamedTuple

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшщъыьэюя")
_LENGTHS = range(5, 31)  # A shorter word is one slip away from too many others.
_HEAD = 4
_SHORTEST_STEM = 3


class Guess(NamedTuple):
    word: str
    stem: str
    is_prefix: bool


def _slips(word: str, letters: str) -> set[str]:
    """The word with one letter dropped, added, changed, or swapped with the next."""
    slips = set()
    for at in range(len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        slips |= {before + after, before + after[:1] + letter + after[1:]}
        slips |= {before + new + rest for new in letters for rest in (after, letter + after)}
    return slips


def nearest(db: sqlite3.Connection, word: str, least_passages: int) -> Guess | None:
    letters = next((it for it in _ALPHABETS if word[0] in it), None)
    if not letters or len(word) not in _LENGTHS or not word.isalpha():
        return None
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.stems USING fts5vocab(main, words, row)")
    slips = _slips(word, letters) - {word}
    if word.isascii() and (whole := _whole_word(db, word, sorted(slips), least_passages)):
        return whole
    start = _start_of_word(db, word, slips, least_passages)
    return Guess(start, start, is_prefix=True) if start else None


def _whole_word(
    db: sqlite3.Connection, word: str, slips: list[str], least_passages: int
) -> Guess | None:
    """The index keeps English stems, so SQLite stems each slip. Two swapped letters come first."""
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.slips USING fts5(slip, tokenize=porter)")
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.slipped USING fts5vocab(slips, instance)")
    db.execute("DELETE FROM slips")
    db.execute("INSERT INTO slips VALUES (?)", [" ".join(slips)])
    rows = db.execute(
        "SELECT offset, term, stems.doc FROM slipped CROSS JOIN stems USING (term)"
        " WHERE stems.doc >= ? AND length(term) >= ?",
        [least_passages, _SHORTEST_STEM],
    )
    near = [
        (sorted(slips[at]) == sorted(word), count, Guess(slips[at], stem, is_prefix=False))
        for at, stem, count in rows
    ]
    return max(near)[2] if near else None


def _start_of_word(
    db: sqlite3.Connection, word: str, slips: set[str], least_passages: int
) -> str | None:
    """The word's ending is left out of the comparison: it may be unfinished, or inflected."""
    shortest = max(5, min(len(word) - 2, 6), len(word) // 2 + 1)
    slips |= {f"{it[:-1]}i" for it in slips if it[-1] == "y"}  # As in the stem "librari".
    starts = slips | {it[:end] for it in slips for end in range(shortest, len(it))}
    # Only English words are indexed without their endings.
    compared = len(word) + 2 if word.isascii() else max(shortest, len(word) - 1)
    rows = db.execute(
        "SELECT substr(term, 1, ?), doc FROM json_each(?) CROSS JOIN stems"
        " WHERE term >= value AND term <= value || char(1114111) AND doc >= ?",
        [
            compared,
            json.dumps([*{start[:_HEAD] for start in starts}]),
            least_passages,
        ],
    )
    near: list[tuple[int, int, str]] = [(len(it), count, it) for it, count in rows if it in starts]
    return max(near)[2] if near else None
