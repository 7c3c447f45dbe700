"""Phrases that come up in session after session."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from reverie.dream.night import LAST_STEP, Finding, Night, RuleOptions, Step, finding_id
from reverie.formats.text import one_line
from reverie.formats.words import words_of
from reverie.memory.recall_terms import FILLERS
from reverie.sleep.redaction import MARK
from reverie.sleep.state import read_state
from reverie.sleep.texts import said_since_sleep

_SESSIONS_KEPT = 200
_MOST_SHOWN = 12
_LONGEST_PHRASE = 6
# What an agent and its user say about any work at all.
_CHATTER = FILLERS | frozenset(
    """add added all also change changed changes code done everything file files fix fixed go just
    let look make need new next now ok okay pass passed passes passing please ready run see sure test
    tests thank thanks up update updated use want work works yes""".split()  # noqa: SIM905
)


@dataclass
class Options(RuleOptions):
    sessions: Annotated[int, Interval(ge=2)] = 3


def _phrases(clause: str) -> Iterator[str]:
    words = words_of(clause)
    telling = [at for at, word in enumerate(words) if word not in _CHATTER and not word.isdigit()]
    for place, first in enumerate(telling):
        for last in telling[place + 1 : place + _LONGEST_PHRASE]:
            if last - first < _LONGEST_PHRASE:
                yield " ".join(words[first : last + 1])


def _listen(night: Night) -> None:
    lately = defaultdict(list)
    for said in said_since_sleep(read_state(night.index.vault)):
        lately[said.session_id or said.id].append(said.text[:1500])
    night.heard.update({session: "\n".join(texts)[:4000] for session, texts in lately.items()})
    for session in list(night.heard)[:-_SESSIONS_KEPT]:
        del night.heard[session]


def run(night: Night, options: Options) -> Iterator[Step]:
    _listen(night)
    where: dict[str, dict[str, str]] = defaultdict(dict)
    for session, text in night.heard.items():
        for clause in re.split(r"[.!?;](?:\s|$)|[\n。]", text):
            for phrase in _phrases(clause.replace(MARK, " ")):
                where[phrase][session] = clause
    recurring = [phrase for phrase, sessions in where.items() if len(sessions) >= options.sessions]
    themes: list[str] = []
    for phrase in sorted(recurring, key=lambda it: (-len(where[it]), -len(it), it))[:1000]:
        words = set(phrase.split()) - _CHATTER
        if not any(
            words & set(theme.split()) and where[phrase].keys() <= where[theme].keys()
            for theme in themes
        ):
            themes.append(phrase)
    findings = [
        Finding(
            finding_id("pattern", theme),
            "pattern",
            theme,
            f"Came up in {len(where[theme])} sessions, as in"
            f" “{one_line(next(iter(where[theme].values())), 160)}”.",
        )
        for theme in themes
    ]
    yield Step(LAST_STEP, [it for it in findings if it.id not in night.dismissed][:_MOST_SHOWN])
