"""Near-duplicates become one consolidated note, unless they disagree."""

import re
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from annotated_types import Interval

from reverie.dream import claims
from reverie.dream.consolidation import consolidate, folder_of, sources_of
from reverie.dream.likeness import Likeness, body_of, stems
from reverie.dream.night import (
    CONSOLIDATED,
    LAST_STEP,
    Finding,
    Night,
    RuleOptions,
    Step,
    finding_id,
)
from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.frontmatter import key_form
from reverie.formats.text import fold, slug
from reverie.index import stamps
from reverie.memory.weights import Weight, checksum_of
from reverie.notes.links import links_of
from reverie.vault import git
from reverie.vault.scan import read_leniently

_SHELVES = 64
_LARGEST_NOTE = 200_000
_LEAST_RETOLD = 0.55
_HEADING = re.compile(r"\A# .*")
_LARGEST_GROUP = 4  # More look-alikes than this are a series, such as weekly reports.
_SET_APART = re.compile(r"(?i)(?:^|/)[^/]*(?:(template)|archiv)[^/]*/|(template)[^/]*$")
# Properties in which two tellings of one thing may differ.
_INCIDENTAL = re.compile(
    r"id|name|title|description|summary|tags?|alias(es)?|pinned|cssclass(es)?"
    r"|.*(date|created|updated|modified|verified).*"
)


@dataclass
class Options(RuleOptions):
    similarity: Annotated[float, Interval(gt=0, le=1)] = 0.5
    weight: Annotated[float, Interval(ge=0, le=1)] = 0.3  # Of a merged source in recall.


def run(night: Night, options: Options) -> Iterator[Step]:
    merger = _Merger(night, options)
    stemmed = yield from _stemmed(night)
    apart = {path: found for path in stemmed if (found := _SET_APART.search(path))}
    templates = [stemmed[path] for path, found in apart.items() if any(found.groups())]
    likeness = Likeness({p: it for p, it in stemmed.items() if p not in apart}, templates)
    for batch in night.batches(stemmed, 200):
        for path in batch:
            near = likeness.near(path, options.similarity)
            if near and len(near) < _LARGEST_GROUP:
                yield Step(path, list(merger.judge(path, near, likeness)))
        yield Step(batch[-1])
    yield Step(LAST_STEP, list(merger.standing()))


def _stemmed(night: Night) -> Generator[Step, None, dict[str, str]]:
    """Each note's stems. They are cached shelf by shelf, so a short run loses none of its work."""
    index, shelves = night.index, defaultdict(list)
    for path, note in night.knowledge.items():
        if note.type != CONSOLIDATED and note.size <= _LARGEST_NOTE and not note.is_drawing:
            shelves[f"dream:{zlib.crc32(path.encode()) % _SHELVES}/"].append(path)
    version = stamps.code_version(stems.__code__.co_filename)
    stemmed: dict[str, str] = {}
    for name, paths in shelves.items():
        with index.lock:
            stored = index.cache.load(name).get(name, {})
        keys = {path: (path, index.stamps.get(path), version) for path in paths}
        if missing := [path for path in paths if keys[path] not in stored]:
            stored |= {
                keys[path]: stems(body_of(read_leniently(index.vault, path))) for path in missing
            }
            with index.lock:
                index.cache.store({name: {key: stored[key] for key in keys.values()}})
            yield Step(night.cursor)
        stemmed |= {path: stored[key] for path, key in keys.items()}
    return dict(sorted(stemmed.items()))


class _Merger:
    def __init__(self, night: Night, options: Options) -> None:
        self._night, self._index, self._options = night, night.index, options
        self._names = links_of(night.index)
        self._consolidated = {
            path: sources
            for path, note in night.index.notes.items()
            if note.type == CONSOLIDATED and (sources := sources_of(night.index, path))
        }
        # A consolidated note that the user deleted is not written again.
        merged = (it.paths for it in night.known.values() if it.kind == "merge")
        self._merged = _pairs(*self._consolidated.values(), *merged)
        self._dismissed = _pairs(*night.dismissed.values())

    def judge(self, path: str, near: list[str], likeness: Likeness) -> Iterator[Finding]:
        texts = {it: read_leniently(self._index.vault, it) for it in (path, *near)}
        group = [path]
        for other in near:
            if frozenset((path, other)) in self._dismissed or self._are_a_series(path, other):
                continue
            # Two notes on one subject share their words, but not their sentences.
            if claims.retold_share(body_of(texts[path]), body_of(texts[other])) < _LEAST_RETOLD:
                continue
            pair = sorted((path, other))
            if self._have_own_subjects(texts, *pair):
                continue
            if why := _disagreement(*(texts[it] for it in pair)):
                title = " and ".join(dict.fromkeys(map(self._title, pair)))
                reason = f"Much alike, but they disagree; {why}"
                yield Finding(
                    finding_id("disagreement", *pair), "disagreement", title, reason, pair
                )
                # Whoever is in a dispute is left for the user to settle.
                group = []
            elif group and all(
                likeness.between(other, member) >= self._options.similarity
                and frozenset((other, member)) not in self._dismissed
                and not _disagreement(texts[other], texts[member])
                for member in group[1:]
            ):
                group.append(other)
        if _pairs(group) - self._merged and not self._would_publish(group):
            note = consolidate(self._index, {it: texts[it] for it in group}, self._names)
            self._merged |= _pairs(group)
            self._consolidated[note] = sources_of(self._index, note)
            yield self._finding(note)

    def standing(self) -> Iterator[Finding]:
        """Every merge so far, a teammate's too."""
        found = {it.id: it for it in map(self._finding, self._consolidated)}
        yield from found.values()
        for it in self._night.known.values():
            if it.kind == "merge" and it.id not in found:
                reason = "Its consolidated note was deleted, so the sources count in full."
                yield Finding(it.id, "merge", it.title, reason, it.paths)

    def _finding(self, note: str) -> Finding:
        sources, factor = self._consolidated[note], self._options.weight
        weights = {path: Weight(factor, it, replaced_by=note) for path, it in sources.items()}
        for earlier, its_sources in self._consolidated.items():
            if its_sources.keys() < sources.keys():
                checksum = checksum_of(read_leniently(self._index.vault, earlier))
                weights[earlier] = Weight(factor, checksum, replaced_by=note)
        reason = f"{len(sources)} notes say nearly the same, and no disagreement was found."
        identity = finding_id("merge", *sources)
        return Finding(identity, "merge", self._title(note), reason, [*sources], note, weights)

    def _title(self, path: str) -> str:
        note = self._index.part("note", path)
        return str(note.title) if note else path

    def _are_a_series(self, one: str, other: str) -> bool:
        """Such as two days' notes, or two meetings'."""
        ours, theirs = (set(claims.numbers(self._title(it))) for it in (one, other))
        titles = (re.sub(r"[\d-]", "", slug(self._title(it))) for it in (one, other))
        return bool(ours - theirs and theirs - ours) and len(set(titles)) == 1

    def _have_own_subjects(self, texts: dict[str, str], one: str, other: str) -> bool:
        """Such as one runbook filled in for two services: each title names what only it is about."""
        titles = {it: set(stems(self._title(it)).split()) for it in (one, other)}
        bodies = {it: set(stems(body_of(texts[it])).split()) for it in (one, other)}
        # A reworded heading is no subject of its own, unless it is all that differs.
        below = {it: set(stems(_HEADING.sub("", body_of(texts[it]))).split()) for it in bodies}
        if below[one] != below[other]:
            bodies = below
        return all(
            titles[ours] & bodies[ours] - titles[theirs] - bodies[theirs]
            for ours, theirs in ((one, other), (other, one))
        )

    def _would_publish(self, paths: list[str]) -> bool:
        """Text that git ignores must not be copied to where git sees it."""

        def is_ignored(*some: str) -> bool:
            return git.run(self._index.vault, "check-ignore", "--", *some).returncode == 0

        return is_ignored(*paths) and not is_ignored(f"{folder_of(self._index)}/note.md")


def _pairs(*groups: list[str] | dict[str, str]) -> set[frozenset[str]]:
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def _disagreement(one: str, other: str) -> str | None:
    try:
        ours, theirs = frontmatter.read(one), frontmatter.read(other)
    except FormatError as error:  # It broke since it was indexed.
        return error.cause
    for key in ours.entries:
        values = ours.string(key), theirs.string(key)
        is_different = all(values) and len({fold(str(value)) for value in values}) > 1
        if is_different and not _INCIDENTAL.fullmatch(key_form(key)):
            return f"their {key} is “{values[0]}” against “{values[1]}”"
    return claims.disagreement(body_of(one), body_of(other))
