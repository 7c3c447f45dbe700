"""Searching the vault."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.fulltext import FullText
from reverie.memory.recall import guess_notice, recall


@dataclass
class SearchHit:
    """Each text is a list of runs, of which every second one matched."""

    path: str
    kind: str
    line: int
    title: list[str]
    snippet: list[str]


@dataclass
class SearchResults:
    hits: list[SearchHit]
    notice: str
    is_partial: bool  # Many files are still to be indexed.


@dataclass
class SearchFacets:
    tags: list[str]
    folders: list[str]


def _runs(text: str, marks: list[tuple[int, int]]) -> list[str]:
    cuts = [0, *(edge for mark in marks for edge in mark), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


@call("search")
def search(
    live: LiveVault, query: str, kind: str = "", tag: str = "", folder: str = ""
) -> SearchResults:
    is_partial = FullText(live.index).is_filling()
    kinds, tags = [kind] if kind else [], [tag] if tag else []
    hits = recall(live.index, query, 20, kinds, tags, folder, typing=True, so_far=is_partial)
    shown = [
        SearchHit(
            it.path,
            it.kind,
            it.line,
            _runs(it.title, it.title_marks),
            _runs(it.snippet, it.snippet_marks),
        )
        for it in hits
    ]
    return SearchResults(shown, guess_notice(hits), is_partial)


@call("search/facets")
def facets(live: LiveVault) -> SearchFacets:
    tags = Counter(tag for note in live.index.notes.values() for tag in note.tags)
    return SearchFacets([tag for tag, _ in tags.most_common()], sorted(live.index.folders - {""}))
