"""Which files each sleep specialist may edit. Asked before every edit, so it imports little."""

import os
import re
from collections.abc import Mapping

SPECIALISTS = ("sleep-tasks", "sleep-state", "sleep-product")
EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")

# The first pattern that fits a path names its owner, so no file has two.
_OWNERS = (
    (r"~/state/[^/.][^/]*\.md|backlog/(tasks|drafts|completed)/[^/]+\.md", "sleep-tasks"),
    (r"~/knowledge/from-core/.+\.md", "sleep-state"),
    (r"~/(knowledge|core/features)/.+\.md", "sleep-product"),
    (r"~/(core|people)/[^/]+\.(md|sql)|~/core/(changelog|releases)\.json", "sleep-state"),
)
_TERRITORY = {
    "sleep-tasks": "task files (~/state/*.md, backlog/tasks/)",
    "sleep-state": "~/core/, ~/people/ and ~/knowledge/from-core/",
    "sleep-product": "~/knowledge/, except from-core/",
}


def owner_of(home: str, path: str) -> str | None:
    top, _, rest = path.partition("/")
    if top == "~":
        return None
    name = (f"~/{rest}" if top == home else path).lower()
    return next((owner for pattern, owner in _OWNERS if re.fullmatch(pattern, name)), None)


def refusal(payload: Mapping[str, object]) -> str | None:
    """Why this PreToolUse call must be denied, or None if it may go ahead."""
    agent, given = payload.get("agent_type"), payload.get("tool_input")
    if agent not in SPECIALISTS or payload.get("tool_name") not in EDITING_TOOLS:
        return None
    from pathlib import Path

    from reverie.vault.location import find_vault

    folder = str(payload.get("cwd") or "")
    vault = find_vault(Path(os.environ.get("CLAUDE_PROJECT_DIR") or folder).absolute())
    given = given if isinstance(given, dict) else {}
    named = str(given.get("file_path") or given.get("notebook_path"))
    file = os.path.join(folder, os.path.expanduser(named))
    path = vault.path_of(file)
    owner = owner_of(vault.home, path) if path else None
    if owner == agent:
        return None
    territory = _TERRITORY[str(agent)].replace("~", vault.home)
    whose = f"belongs to {owner}" if owner else "is not memory"
    return (
        f"{path or os.path.realpath(file)} {whose}. {agent} edits only {territory}. "
        "Put the change in your report instead."
    )
