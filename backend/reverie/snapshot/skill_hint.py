"""Telling the agent to look through its skills, when one of them may fit the prompt."""

import re

from reverie.snapshot.agent_files import heads, value_in
from reverie.snapshot.everyday import EVERYDAY
from reverie.snapshot.told import Told
from reverie.vault.location import Vault

_LONGEST_PROMPT = 2000
_SHARED_WORDS = 2
# It names none: a few picked by their words would hide the better one.
_HINT = "Installed skills may apply here. Check your whole skill catalogue, and load all that fit."


def _roots(text: str) -> set[str]:
    words = set(re.findall(r"[^\W\d_]{3,}", text.lower())) - EVERYDAY
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word)[:7] for word in words}


def skill_lines(vault: Vault, prompt: str, told: Told) -> list[str]:
    """Once for each skill in a session."""
    words, fitting = _roots(prompt[:_LONGEST_PROMPT]), []
    for file, head in heads(vault, "skills/*/SKILL.md") if words else ():
        name = file.parent.name
        is_hidden = value_in(head, "disable-model-invocation").lower() == "true"
        if is_hidden or name.startswith("reverie") or f"skill:{name}" in told:
            continue
        shared = words & _roots(f"{name} {value_in(head, 'description')}")
        if len(shared) >= _SHARED_WORDS or (shared and _roots(name) == shared):
            fitting.append(f"skill:{name}")
    told.add(fitting)
    return [_HINT] if fitting else []
