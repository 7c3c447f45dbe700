"""One search over notes, features, tasks, core memory and the changelog.

Passages are scored by BM25, with more for words that stand together. A file scores as its best
passage, plus a little for its opening, its next ones and a title that names the words.
"""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from reverie.errors import ReverieError
from reverie.formats.text import fold
from reverie.index.fulltext import FullText
from reverie.index.index import Index
from reverie.memory.recall_snippet import Marker, Span
from reverie.memory.recall_terms import Query
from reverie.memory.weights import weights_of

KINDS = ("note", "feature", "task", "core", "changelog")

# Title, about, headings, text. Weights below 1 let a word's repeats count for longer.
_COLUMN_WEIGHTS = "1, 0.9, 0.3, 0.5"
_PAIR_WEIGHT = 0.7
_NEAR_WEIGHT = 1.9  # Divided by the number of words that are tried.
_NEAR_TERMS, _NEAR_GAP = 4, 11
_FURTHER_PASSAGE_WEIGHTS = (0.2, 0.1, 0.07)
_OPENING_WEIGHT = 0.25
_TITLE_WEIGHT = 0.2
_SHORT_TITLE_WEIGHT = 2.2
_LENGTH_POWER = -0.035  # Of many passages, one is likelier to match by chance.
_CHANGELOG_WEIGHT = 0.5
_ARCHIVE_WEIGHT = 0.55
_ARCHIVE_FOLDERS = {"archive", "archives", "archived", "templates"}
_RANKED_PASSAGES = 200
_NEVER_COMMON, _ALWAYS_COMMON = 400, 1500  # Numbers of passages that hold a word.


class Hit(NamedTuple):
    path: str
    title: str
    kind: str
    score: float
    coverage: float  # The share of the query, by rarity, that the best passage holds.
    snippet: str
    line: int
    title_marks: list[Span]
    snippet_marks: list[Span]
    guessed: list[str]  # The query's words that no hit holds, for which similar ones stood in.


class _Found(NamedTuple):
    score: float
    path: str
    item: int
    passage: int
    line: int
    kind: str
    title: str
    is_opening: bool
    passages_in_file: int


def recall(
    index: Index,
    query: str,
    top: int = 10,
    kinds: Sequence[str] = (),
    tags: Sequence[str] = (),
    folder: str = "",
    *,
    typing: bool = False,
    forgiving: bool = True,
    depth: int = _RANKED_PASSAGES,
    so_far: bool = False,
) -> list[Hit]:
    """With `typing`, the last word may be unfinished. With `forgiving`, words may be mistyped.

    Files are ranked by the `depth` best passages. `so_far` does not wait for files to be indexed.
    """
    if unknown := set(kinds) - set(KINDS):
        raise ReverieError(f"“{min(unknown)}” is not one of {', '.join(KINDS)}.")

    def search(db: sqlite3.Connection) -> list[Hit]:
        asked = Query(db, query, typing=typing, forgiving=forgiving and not so_far)
        found = _Search(db, asked, _scope(kinds, tags, folder), max(depth, top * 4))
        files = [it for it in found.files() if it.path in index.stamps]
        return found.hits(_weighted(index, files), top)

    return FullText(index).ask(search, so_far=so_far)


def guess_notice(hits: Sequence[Hit]) -> str:
    """Or a search for “invoice” would seem to have found it in “invoke”."""
    words = " or ".join(f"“{word}”" for word in hits[0].guessed) if hits else ""
    return words and f"No result has {words}, so similar words were searched."


def _weighted(index: Index, files: list[_Found]) -> list[_Found]:
    """A consolidated note takes the place of its best source. Without it, they keep theirs."""
    paths = {it.path for it in files}
    weights = {
        path: weight
        for path, weight in weights_of(index, paths).items()
        if not weight.replaced_by or weight.replaced_by in paths
    }
    if not weights:
        return files
    inherited: dict[str, float] = defaultdict(float)
    for it in files:
        if weight := weights.get(it.path):
            inherited[weight.replaced_by] = max(inherited[weight.replaced_by], it.score)
    factors = {path: weight.factor for path, weight in weights.items()}
    return [
        it._replace(score=round(max(it.score, inherited[it.path]) * factors.get(it.path, 1), 4))
        for it in files
    ]


def _scope(kinds: Sequence[str], tags: Sequence[str], folder: str) -> tuple[str, list[str]]:
    """A condition on `passages`, with its values. Empty if anything goes."""
    conditions, values = [], [*kinds]
    if kinds:
        conditions.append(f"kind IN ({', '.join('?' * len(kinds))})")
    for tag in tags:
        name = fold(tag.strip().lstrip("#"))
        conditions.append("(instr(tags, ?) OR instr(tags, ?))")
        values += [f"\n{name}\n", f"\n{name}/"]
    if (folder := folder.replace("\\", "/").removeprefix("./").strip("/")) not in ("", "."):
        conditions.append("instr(lower(path), lower(?)) = 1")
        values.append(f"{folder}/")
    return " AND ".join(conditions), values


def _best(scores: dict[int, float], count: int) -> list[int]:
    """With all that tie, as a passage's number depends on the index's history."""
    least = min(sorted(scores.values())[-count:], default=0)
    return [passage for passage, score in scores.items() if score >= least]


def _worth(rarity: float) -> float:
    """Flatter than rarity, so that one odd word in a question does not outvote all the others."""
    return 1.25 * math.sqrt(rarity)  # The factor sets the scale that `hints` expects.


class _Search:
    def __init__(
        self, db: sqlite3.Connection, query: Query, scope: tuple[str, list[str]], depth: int
    ) -> None:
        self._db, self._query, self._depth = db, query, depth
        self._scores: dict[int, float] = defaultdict(float)
        self._covered: dict[int, float] = defaultdict(float)
        self._titled: dict[int, float] = defaultdict(float)
        for term in query.terms:
            worth = _worth(term.rarity)
            for passage in self._matching(term.phrase, "titles"):
                self._titled[passage] += worth
        self._only = self._candidates(*scope)
        for term in query.terms:
            worth = _worth(term.rarity)
            for passage, strength in self._strengths(term.phrase, term.passages):
                self._scores[passage] += worth * strength
                self._covered[passage] += term.rarity
        for first, second in query.pairs:
            self._reward(f"{first.phrase} + {second.phrase}", _PAIR_WEIGHT)
        rarest = query.terms[:_NEAR_TERMS]
        for first, second in combinations(rarest, 2):
            if first.passages <= _NEVER_COMMON:  # Two common words are slow to compare.
                near = f"NEAR({first.phrase} {second.phrase}, {_NEAR_GAP})"
                self._reward(near, _NEAR_WEIGHT / len(rarest))

    def _reward(self, expression: str, weight: float) -> None:
        passages = self._matching(expression)
        bonus = weight * _worth(self._query.rarity(len(passages)))
        for passage in self._scores.keys() & passages:
            self._scores[passage] += bonus

    def _matching(self, expression: str, table: str = "words") -> list[int]:
        rows = self._db.execute(f"SELECT rowid FROM {table}(?)", [expression])
        return [row[0] for row in rows]

    def _candidates(self, condition: str, values: list[str]) -> str:
        """The passages worth scoring, as SQL. Words that are everywhere bring in none but titles."""
        terms = self._query.terms
        common = min(max(self._query.total // 3, _NEVER_COMMON), _ALWAYS_COMMON)
        allowed = None
        if condition:
            rows = self._db.execute(f"SELECT id FROM passages WHERE {condition}", values)
            allowed = {row[0] for row in rows}
        chosen = allowed
        if any(term.passages > common for term in terms):
            rare = [term.phrase for term in terms if term.passages <= common]
            likely = set(self._matching(" OR ".join(rare)) if rare else ())
            titled = {p: it for p, it in self._titled.items() if allowed is None or p in allowed}
            if len(terms) > 1:
                with_all = self._matching(" AND ".join(term.phrase for term in terms))
                likely.update(with_all if len(with_all) <= common else ())
                lead = sum(_worth(term.rarity) for term in terms)
                titled |= {it: titled[it] + lead for it in titled.keys() & with_all}
            likely.update(_best(titled, self._depth))
            likely = likely if allowed is None else likely & allowed
            chosen = likely if len(likely) >= self._depth else allowed
        if chosen is None:
            return ""
        self._db.execute("CREATE TEMP TABLE IF NOT EXISTS candidates (id INTEGER PRIMARY KEY)")
        self._db.execute("DELETE FROM candidates")
        self._db.execute("INSERT INTO candidates SELECT value FROM json_each(?)", [str([*chosen])])
        return "AND +rowid IN candidates"

    def _strengths(self, expression: str, passages: int) -> Iterable[tuple[int, float]]:
        """BM25 without SQLite's own rarity, which is nothing for a word in half of a small vault."""
        own = math.log((self._query.total - passages + 0.5) / (passages + 0.5))
        return self._db.execute(
            f"SELECT rowid, bm25(words, {_COLUMN_WEIGHTS}) / ? FROM words"
            f" WHERE words MATCH ? {self._only}",
            [-own if own > 0 else -1e-6, expression],
        )

    def files(self) -> list[_Found]:
        scores, count = self._scores, self._depth
        best = _best(scores, count)
        if len(best) > 2 * count:  # Copies of a template tie by the thousand.
            query = "SELECT id FROM passages WHERE id IN (SELECT value FROM json_each(?))"
            in_order = self._db.execute(f"{query} ORDER BY path, item, line", [str(best)])
            best = sorted((row[0] for row in in_order), key=lambda it: -scores[it])[:count]
        by_file: dict[tuple[str, int], list[_Found]] = defaultdict(list)
        for passage, path, item, *rest in self._db.execute(
            "SELECT id, path, item, line, kind, title, is_opening, in_file FROM passages"
            " WHERE id IN (SELECT value FROM json_each(?))",
            [str(best)],
        ):
            by_file[path, item].append(_Found(scores[passage], path, item, passage, *rest))
        return [self._whole(passages) for passages in by_file.values()]

    def _whole(self, passages: list[_Found]) -> _Found:
        best, *rest = sorted(passages, key=lambda it: (-it.score, it.line))
        further = zip(_FURTHER_PASSAGE_WEIGHTS, rest, strict=False)
        score = best.score + sum(weight * it.score for weight, it in further)
        # A note's opening says what it is about. A long one mentions much else further down.
        score += _OPENING_WEIGHT * sum(it.score for it in passages if it.is_opening)
        words = len(best.title.replace("-", " ").split()) or 1
        score += self._titled[best.passage] * (_TITLE_WEIGHT + _SHORT_TITLE_WEIGHT / words**0.5)
        score *= math.pow(best.passages_in_file, _LENGTH_POWER) / (1 + _OPENING_WEIGHT)
        if best.kind == "changelog":
            score *= _CHANGELOG_WEIGHT
        if _ARCHIVE_FOLDERS.intersection(best.path.lower().split("/")):
            score *= _ARCHIVE_WEIGHT
        return best._replace(score=round(score, 4))

    def hits(self, files: list[_Found], top: int) -> list[Hit]:
        marker, hits = Marker(self._query.terms), []
        best = sorted(files, key=lambda it: (-it.score, it.path, it.item))[:top]
        query = "SELECT text, about FROM texts WHERE id = ?"
        texts = [self._db.execute(query, [it.passage]).fetchone() for it in best]
        guessed = self._query.guessed(chain((it.title for it in best), *texts))
        for found, text in zip(best, texts, strict=True):
            snippet = marker.snippet(*text)
            hits.append(
                Hit(
                    found.path,
                    found.title,
                    found.kind,
                    found.score,
                    round(self._covered[found.passage] / self._query.weight, 3),
                    snippet.text,
                    found.line + snippet.line * (found.kind != "changelog"),
                    marker.spans(found.title),
                    marker.spans(snippet.text),
                    guessed,
                )
            )
        return hits
