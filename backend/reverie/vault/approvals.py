"""The commands that this user lets a project run. A vault's own files can approve nothing."""

import json
import os
from pathlib import Path
from typing import Literal

from reverie.vault.location import Vault
from reverie.vault.user_folders import config_folder

Kind = Literal["checks", "status"]


def main_checkout(root: Path) -> Path:
    """For a git worktree, the checkout that it was made from. Otherwise `root` itself."""
    try:
        own_folder = root / (root / ".git").read_text("utf-8").removeprefix("gitdir:").strip()
        # Anyone can write a `.git` file, but only git writes the pointer back to it.
        if (own_folder / (own_folder / "gitdir").read_text("utf-8").strip()).samefile(
            root / ".git"
        ):
            return Path(os.path.realpath(own_folder)).parents[2]
    except (OSError, ValueError, IndexError):
        pass
    return root


def _file() -> Path:
    return config_folder() / "approvals.json"


def _stored() -> dict[str, dict[str, list[list[str]]]]:
    """A damaged file approves nothing."""
    try:
        stored = json.loads(_file().read_bytes())
        return {root: dict(kinds) for root, kinds in stored.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def approved(vault: Vault, kind: Kind) -> list[list[str]]:
    return _stored().get(str(main_checkout(vault.root)), {}).get(kind, [])


def set_approved(vault: Vault, kind: Kind, commands: list[list[str]]) -> None:
    from reverie.vault.files import replace_file
    from reverie.vault.writing import SaveError, locked

    if commands == approved(vault, kind):
        return
    try:
        with locked(_file().with_suffix(".lock")):
            stored = _stored()
            stored.setdefault(str(main_checkout(vault.root)), {})[kind] = commands
            replace_file(_file(), json.dumps(stored, indent=2))
    except OSError as error:
        raise SaveError(str(_file()), error) from error
