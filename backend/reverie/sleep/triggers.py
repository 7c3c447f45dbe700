"""Triggers: "when X, remind Y". One fires once in a session, and expires at its fire limit."""

import re
from collections.abc import Iterable

from reverie.errors import ReverieError
from reverie.formats.text import fold, one_line
from reverie.sleep.records import Trigger, required_text, take_out, timestamp
from reverie.sleep.state import HOOK_WAIT_SECONDS, State, update
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files

DEFAULT_FIRES = 3
MOST_FIRES = 100
_LONGEST_TEXT = 200_000
_FILLERS = frozenset(
    "a an and any are at be by for from i if in is it of on our someone that the this to we when "  # noqa: SIM905
    "whenever with you change changes changing edit editing touch touches touching work working".split()
)


def fires(trigger: Trigger) -> tuple[int, int]:
    """How often it has fired, and how often it may."""
    limit = trigger.get("max_fires")
    return trigger.get("fired_count") or 0, DEFAULT_FIRES if limit is None else limit


def active(state: State) -> list[Trigger]:
    return [trigger for trigger in state.triggers if fires(trigger)[0] < fires(trigger)[1]]


def _word_pattern(word: str) -> str:
    if word[0] >= "\u0e00":  # Thai, Chinese, Japanese and Korean do not set their words apart.
        return re.escape(word)
    root = re.sub(r"(?<=\w{3})(?:ing|ed|ies|es|e|y|(?<!s)s)$", "", word)
    ending = rf"(?:{re.escape(root[-1])}?(?:ing|ed)|ie[sd]|ying|es|e|y|s)?" if len(root) > 2 else ""
    # The look-behind comes second, so that the search can skip ahead to the literal text.
    return rf"{re.escape(root)}(?<![a-z0-9]{re.escape(root)}){ending}(?![a-z0-9])"


def matches(when: str, texts: str) -> bool:
    """Whether one of the folded `texts`, which NUL divides, has half the words of a phrase."""
    for phrase in re.split(r"[,;|，、]| or ", fold(when)):
        words = set(re.findall(r"(?:[^\W_]|[\u0900-\u0eff])+[+#]*", phrase))
        words = words - _FILLERS or words
        found: dict[int, set[str]] = {}
        for word in words:
            position = 0
            pattern = re.compile(_word_pattern(word))
            while hit := pattern.search(texts, position):
                position = texts.find("\0", hit.end()) % (len(texts) + 1)
                found.setdefault(position, set()).add(word)
                if 2 * len(found[position]) >= len(words):
                    return True
    return False


def matching(state: State, texts: Iterable[str]) -> list[Trigger]:
    candidates = active(state)
    joined = "\0".join(fold(text[:_LONGEST_TEXT]) for text in texts) if candidates else ""
    return [trigger for trigger in candidates if matches(trigger["when"], joined)]


def reminder(trigger: Trigger) -> str:
    source = f" ({one_line(trigger['source'] or '')})" if trigger.get("source") else ""
    return (
        f"Reminder for “{one_line(trigger['when'])}”: {one_line(trigger['remind'], 1000)}{source}"
    )


def count_fires(state: State, due: Iterable[Trigger], session_id: str | None) -> list[Trigger]:
    """Fire those of `due` that this session has not been told of."""
    ids = {trigger["id"] for trigger in due}
    fired = [
        t for t in active(state) if t["id"] in ids and session_id not in (t.get("fired_in") or ())
    ]
    for trigger in fired:
        trigger["fired_count"] = fires(trigger)[0] + 1
        if session_id:
            trigger["fired_in"] = [*(trigger.get("fired_in") or ()), session_id]
    return fired


def fire(vault: Vault, state: State, texts: Iterable[str], session_id: str, most: int) -> list[str]:
    """The reminders that `texts` call for. The lock is taken only if there is one."""
    due = [t for t in matching(state, texts) if session_id not in (t.get("fired_in") or ())][:most]
    if due:
        due, _ = update(vault, lambda now, _: count_fires(now, due, session_id), HOOK_WAIT_SECONDS)
    return list(map(reminder, due))


def add_trigger(
    vault: Vault, when: str, remind: str, max_fires: int = DEFAULT_FIRES, source: str | None = None
) -> tuple[Trigger, list[Change]]:
    """An active trigger that says the same is renewed, not doubled."""
    from reverie.tasks.edit import new_id

    when, remind = required_text(when, "A trigger's condition"), required_text(remind, "A reminder")
    if not matches(when, fold(when)):
        raise ReverieError(f"“{when}” has no word that a prompt could match.")
    if not 1 <= max_fires <= MOST_FIRES:
        raise ReverieError(f"A trigger can fire from 1 to {MOST_FIRES} times.")
    trigger = Trigger(
        id=new_id("trg"),
        when=when,
        remind=remind,
        source=source or None,
        created_at=timestamp(),
        fired_count=0,
        max_fires=max_fires,
    )

    def change(state: State, _files: Files) -> Trigger:
        others = (t for t in state.triggers if (t["when"], t["remind"]) != (when, remind))
        state.triggers[:] = [*others, trigger]
        return trigger

    return update(vault, change)


def remove_trigger(vault: Vault, name: str) -> tuple[Trigger, list[Change]]:
    return update(vault, lambda state, _: take_out(state.triggers, name, "trigger"))
