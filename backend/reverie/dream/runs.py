"""One run: the rules in turn, from where the last run stopped, for as long as it may go on."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from pydantic import ValidationError

from reverie.dream import journal, rules
from reverie.dream.journal import DreamEvent
from reverie.dream.night import LAST_STEP, Finding, Night, RuleOptions
from reverie.errors import ReverieError, TooSlowError
from reverie.formats.settings_reader import adapter
from reverie.formats.text import counted, one_line
from reverie.index.index import Index
from reverie.sleep.records import timestamp
from reverie.sleep.redaction import redact
from reverie.sleep.sessions import activity
from reverie.vault import location
from reverie.vault.writing import Files, locked, reading, transact

DEFAULT_SECONDS = 60
DEFAULT_MINUTES = 360
_RUNS_KEPT = 30
_LOOK_AROUND_SECONDS = 0.1


@dataclass
class DreamRun:
    run_id: str | None  # None if it did not start.
    finished: bool
    reason: str
    new: list[Finding] = field(default_factory=list)


def configured_rules(index: Index) -> dict[str, tuple[ModuleType, RuleOptions]]:
    names = [module.name for module in iter_modules(rules.__path__)]
    given = index.config.dream_rules or {}
    if unknown := given.keys() - names:
        raise ReverieError(f"dream_rules has “{min(unknown)}”; the rules are {', '.join(names)}.")
    found = {}
    for name in names:
        module = import_module(f"{rules.__name__}.{name}")
        try:
            found[name] = module, adapter(module.Options).validate_python(given.get(name, {}))
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, ("dream_rules", name, *first["loc"])))
            raise ReverieError(f"In the config, {where} is wrong: {first['msg']}.") from error
    return found


def obstacle(index: Index) -> str | None:
    """Why dreaming may not go on now."""
    if journal.is_paused(index.vault):
        return "dreaming is paused"
    return f"{active} is active" if (active := activity(index.vault)) else None


def is_due(index: Index) -> bool:
    log = journal.load(Files(index.vault)).log
    return not log or log[-1].at < timestamp((index.config.dream_minutes or DEFAULT_MINUTES) * 60)


def dream(
    index: Index, seconds: float | None = None, is_wanted: Callable[[], bool] = lambda: True
) -> DreamRun:
    if why := obstacle(index):
        return DreamRun(None, False, f"Not started: {why}.")
    run = _Run(index, seconds or index.config.dream_seconds or DEFAULT_SECONDS, is_wanted)
    transact(index.vault, lambda _files: None)  # The ignore rules come before any personal file.
    with reading(path := index.vault.in_home(f"{location.LOCAL}/dream.lock")):
        lock = index.vault.resolve(path)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lock, 0))
        except TooSlowError:
            return DreamRun(None, False, "Not started: another run is under way.")
        return run.go()


class _Run:
    def __init__(self, index: Index, seconds: float, is_wanted: Callable[[], bool]) -> None:
        self._index, self._seconds, self._is_wanted = index, seconds, is_wanted
        self._rules = configured_rules(index)
        self._id = f"dream_{os.urandom(4).hex()}"
        self._started = self._looked = time.monotonic()
        self._new: list[Finding] = []

    def go(self) -> DreamRun:
        self._journal = book = journal.load(Files(self._index.vault))
        kept = list(dict.fromkeys(it.run_id for it in book.log))[1 - _RUNS_KEPT :]
        book.log = [it for it in book.log if it.run_id in kept]
        start = f"Resumed at the {book.rule} rule." if book.rule else "Started with the first rule."
        book.log.append(DreamEvent(self._id, "started", timestamp(), start))
        self._store()
        why = next(filter(None, (self._reason_to_stop() for _ in self._steps())), None)
        found = f"{counted(len(self._new), 'new result')}."
        reason = f"Stopped, to resume later: {why}. {found}" if why else f"Finished. {found}"
        book.log.append(DreamEvent(self._id, "completed", timestamp(), reason))
        self._store()
        return DreamRun(self._id, not why, reason, self._new)

    def _store(self) -> None:
        transact(self._index.vault, lambda files: journal.store(self._index, files, self._journal))

    def _reason_to_stop(self) -> str | None:
        now = time.monotonic()
        if now - self._started > self._seconds:
            return f"its {self._seconds:g} s were used up"
        if not self._is_wanted():
            return "the vault was closed"
        if now - self._looked < _LOOK_AROUND_SECONDS:
            return None
        self._looked = now
        return obstacle(self._index)

    def _steps(self) -> Iterator[None]:
        book, dismissed = self._journal, journal.dismissed(self._index)
        for name, (rule, options) in self._rules.items():
            if name < book.rule:
                continue
            book.rule, book.cursor = name, book.cursor if name == book.rule else ""
            night = Night(self._index, options, book.cursor, dismissed, book.findings, book.heard)
            for step in rule.run(night, options) if options.enabled else ():
                book.cursor = step.cursor
                for finding in step.findings:
                    if finding.id not in dismissed:
                        self._record(name, finding)
                if step.cursor != LAST_STEP:
                    yield
            book.findings = {
                key: it
                for key, it in book.findings.items()
                if it.rule != name or it.round == book.round
            }
        book.round, book.rule, book.cursor = book.round + 1, "", ""

    def _record(self, rule: str, found: Finding) -> None:
        book, known = self._journal, self._journal.findings.get(found.id)
        book.findings[found.id] = found = replace(
            found,
            title=one_line(redact(found.title), 200),
            reason=one_line(redact(found.reason), 500),
            rule=rule,
            run_id=known.run_id if known else self._id,
            round=book.round,
        )
        if not known:
            self._new.append(found)
            about = (
                found.reason,
                found.kind,
                found.title,
                [*found.paths, *filter(None, [found.note])],
            )
            book.log.append(DreamEvent(self._id, "consolidation", timestamp(), *about))
