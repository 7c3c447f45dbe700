"""The little that Reverie asks of git. A vault need not be a repository, nor git installed."""

import os
import subprocess

from reverie.errors import ReverieError
from reverie.vault import programs
from reverie.vault.home import PERSONAL_FILES
from reverie.vault.location import Vault
from reverie.vault.writing import transact

Result = subprocess.CompletedProcess[str]

# A stranger's repository can name commands in its own config; none of them may run.
_NO_COMMANDS = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "protocol.allow=never",  # Or a partial clone would fetch, through a command of its choice.
)
_NAMES_A_COMMAND = r"^(filter\.|gpg\..*(program|command)$|protocol\..*\.allow$)"
_NO_DIFF_COMMANDS = ("--no-ext-diff", "--no-textconv", "--ignore-submodules=all")
_SAFE_OPTIONS = {
    "status": ("--ignore-submodules=all",),  # A submodule has a config of its own.
    **dict.fromkeys(("diff", "log", "show"), _NO_DIFF_COMMANDS),
}
_READ_NO_CONTENT = ("config", "rev-parse", "symbolic-ref", "check-attr")


def named_commands(vault: Vault, timeout: float) -> Result:
    query = ("-z", "--show-scope", "--name-only", "--get-regexp", _NAMES_A_COMMAND)
    return run(vault, "config", *query, timeout=timeout)


def run(
    vault: Vault, verb: str, *arguments: str, timeout: float = 30, listed: Result | None = None
) -> Result:
    """Run git in the vault. A missing git or a timeout is a failed result, not an exception.

    `listed` is `named_commands`, for a caller that runs several commands in a row.
    """
    settings = list(_NO_COMMANDS)
    if verb not in _READ_NO_CONTENT:
        listed = listed or named_commands(vault, timeout)
        if listed.returncode > 1:  # As before git 2.26. We cannot tell what would run.
            return listed
        for name in _of_the_repository(listed.stdout):
            if "=" in name:  # `-c` cannot override such a name.
                return Result(verb, 1, "", f"the repository has an unusual setting, {name}")
            settings.append(f"{name}=never" if name.startswith("protocol.") else f"{name}=")
    options = [word for setting in settings for word in ("-c", setting)]
    command = ["git", "--no-optional-locks", *options, verb, *_SAFE_OPTIONS.get(verb, ())]
    try:
        return programs.run([*command, *arguments], cwd=vault.root, timeout=timeout)
    except (OSError, subprocess.TimeoutExpired) as error:
        return Result(verb, 1, "", str(error))


def _of_the_repository(settings: str) -> list[str]:
    """The user's own settings, such as git-lfs, stay in force."""
    words = settings.split("\0")
    return [
        name
        for scope, name in zip(words[::2], words[1::2], strict=False)
        if scope in ("local", "worktree")
    ]


def is_repository(vault: Vault) -> bool:
    return run(vault, "rev-parse", "--is-inside-work-tree").stdout.strip() == "true"


def identity(vault: Vault) -> tuple[str, str]:
    """The user's name and email, each empty if git has none."""
    lines = run(vault, "config", "--get-regexp", r"^user\.(name|email)$").stdout.splitlines()
    found = {key: value for key, _, value in (line.partition(" ") for line in lines)}
    return found.get("user.name", ""), found.get("user.email", "")


def tracked_personal_files(vault: Vault) -> list[str]:
    listing = run(vault, "ls-files", "-z", "--", *map(vault.in_home, PERSONAL_FILES))
    return listing.stdout.split("\0")[:-1]


def untrack_personal_files(vault: Vault) -> None:
    """Stage their removal from git. The files stay on disk, ignored from now on."""
    transact(vault, lambda _files: None)  # Every transaction first writes the ignore rules.
    result = run(vault, "update-index", "--force-remove", "--", *tracked_personal_files(vault))
    if result.returncode:
        raise ReverieError(f"git could not untrack the files: {result.stderr.strip()}")
