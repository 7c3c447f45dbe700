"""The skills and agents that Claude Code has, in this project and for this user."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reverie.vault.location import Vault

_HEAD_BYTES = 4000


def heads(vault: Vault, pattern: str) -> Iterator[tuple[Path, str]]:
    """Each file with its frontmatter, as text: hooks cannot afford a YAML parser."""
    personal = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    for folder in (vault.root / ".claude", Path(personal)):
        for file in filter(os.path.isfile, sorted(folder.glob(pattern))):
            with suppress(OSError), file.open("rb") as stream:
                text = stream.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
                if text.startswith("---"):
                    yield file, text[3:].replace("\r", "").partition("\n---")[0]


def value_in(head: str, key: str) -> str:
    found = re.search(rf"(?m)^{key}:(.*(?:\n[ \t].*)*)", head)
    return found[1].strip(" \t\n'\">|-") if found else ""


def has_agent(vault: Vault, name: str) -> bool:
    names = (value_in(head, "name") for _, head in heads(vault, "agents/**/*.md"))
    return name.lower() in map(str.lower, names)
