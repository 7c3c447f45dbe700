"""The settings of a run.

`--restricted` makes Claude Code ignore every settings file. That keeps hooks and allow rules out,
but it would also drop what the user has forbidden it to read, and how they sign in.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reverie.errors import FormatError
from reverie.formats import json_text
from reverie.vault.files import read_text
from reverie.vault.location import Vault
from reverie.vault.writing import reading

# Taken from the user's own file only: a project may be a stranger's, and some of these run commands.
_PERSONAL = ("model", "env", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport")
_SECRETS = (".env", ".env.*", ".secrets.json")


def _read(file: Path) -> dict[str, Any]:
    with reading(str(file)):
        settings = json_text.parse((read_text(file) or "").strip() or "{}")
        if not isinstance(settings, dict):
            raise FormatError("it is not a JSON object")
    return settings


def _denied(settings: dict[str, Any], base: Path) -> list[str]:
    """`Read(/x)` counts from where its settings belong, so it is made absolute."""
    permissions = settings.get("permissions")
    rules = permissions.get("deny") if isinstance(permissions, dict) else None
    return [
        re.sub(r"^Read\(/(?!/)", lambda _: f"Read({_absolute(base)}/", rule)
        for rule in (rules if isinstance(rules, list) else [])
        if isinstance(rule, str) and re.fullmatch(r"Read|Grep|Glob|Read\(.+\)", rule)
    ]


def _absolute(folder: Path) -> str:
    posix = re.sub(r"^([A-Za-z]):", lambda drive: f"/{drive[1].lower()}", folder.as_posix())
    return "/" + re.sub(r"[\[\]*?]", r"\\\g<0>", posix)


def run_settings(vault: Vault, hidden: Sequence[Path]) -> dict[str, Any]:
    """`hidden` are folders that no tool may look into."""
    own_folder = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    own = _read(own_folder / "settings.json")
    denied = _denied(own, own_folder)
    for name in ("settings.json", "settings.local.json"):
        denied += _denied(_read(vault.root / ".claude" / name), vault.root)
    denied += [f"Read({name})" for name in _SECRETS]
    denied += [f"Read({_absolute(folder)}/**)" for folder in hidden]
    return {key: own[key] for key in _PERSONAL if key in own} | {"permissions": {"deny": denied}}
