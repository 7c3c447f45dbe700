"""The little that Reverie asks of git. A vault need not be a repository, nor git installed."""

import os
import subprocess

from reverie.errors import ReverieError
from reverie.vault import programs
from reverie.vault.home import PERSONAL_FILES
from reverie.vault.location import Vault
from reverie.vault.writing import transact

# A stranger's repository can name commands in its own config; none of them may run.
_NO_COMMANDS = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")


def _git(vault: Vault, *arguments: str) -> subprocess.CompletedProcess[str]:
    try:
        return programs.run(["git", *_NO_COMMANDS, *arguments], cwd=vault.root)
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(arguments, 1, "", str(error))


def identity(vault: Vault) -> tuple[str, str]:
    """The user's name and email, each empty if git has none."""
    lines = _git(vault, "config", "--get-regexp", r"^user\.(name|email)$").stdout.splitlines()
    found = {key: value for key, _, value in (line.partition(" ") for line in lines)}
    return found.get("user.name", ""), found.get("user.email", "")


def tracked_personal_files(vault: Vault) -> list[str]:
    listing = _git(vault, "ls-files", "-z", "--", *map(vault.in_home, PERSONAL_FILES))
    return listing.stdout.split("\0")[:-1]


def untrack_personal_files(vault: Vault) -> None:
    """Stage their removal from git. The files stay on disk, ignored from now on."""
    transact(vault, lambda _files: None)  # Every transaction first writes the ignore rules.
    # Writing git's index can run the repository's clean filters.
    filters = _git(vault, "config", "--name-only", "--get-regexp", r"^filter\.").stdout.splitlines()
    if any("=" in name for name in filters):
        raise ReverieError("This repository names an unusual filter. Run git rm --cached yourself.")
    disabled = [word for name in filters for word in ("-c", f"{name}=")]
    tracked = tracked_personal_files(vault)
    result = _git(vault, *disabled, "update-index", "--force-remove", "--", *tracked)
    if result.returncode:
        raise ReverieError(f"git could not untrack the files: {result.stderr.strip()}")
