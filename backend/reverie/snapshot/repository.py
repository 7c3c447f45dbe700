"""What git says of the project. It is asked in threads, while the vault is being read."""

import threading
from collections.abc import Callable

from reverie.formats.text import one_line
from reverie.snapshot.sections import Section
from reverie.vault import git
from reverie.vault.location import Vault

_SECONDS = 2
_COMMITS = 5
_FILES = 12


class Repository:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._identity = "", ""
        self._changes: list[Section] = []
        self._commits: list[Section] = []
        questions: list[Callable[[], None]] = [self._ask_identity]
        if any((folder / ".git").exists() for folder in (vault.root, *vault.root.parents)):
            questions.append(self._ask_state)
        self._threads = [threading.Thread(target=it, daemon=True) for it in questions]
        for thread in self._threads:
            thread.start()

    def identity(self) -> tuple[str, str]:
        self._threads[0].join()
        return self._identity

    def sections(self) -> list[Section]:
        for thread in self._threads:
            thread.join()
        return self._changes + self._commits

    def _ask_identity(self) -> None:
        self._identity = git.identity(self._vault)

    def _ask_state(self) -> None:
        listed = git.named_commands(self._vault, _SECONDS)
        self._ask_status(listed)
        self._ask_log(listed)

    def _ask_status(self, listed: git.Result) -> None:
        options = ("--porcelain", "--branch", "--no-renames", "-z", "--", ".")
        result = git.run(self._vault, "status", *options, timeout=_SECONDS, listed=listed)
        if result.returncode:
            cause = "it took too long" if "timed out" in result.stderr else result.stderr
            self._changes = [Section("Git", [f"Not known: {one_line(cause, 160)}"], 6, "")]
            return
        branch, *files = result.stdout.split("\0")[:-1]
        state = f"{len(files):,} uncommitted:" if files else "nothing uncommitted."
        lines = [f"- {one_line(file, 160)}" for file in files[:_FILES]]
        first = f"Branch {one_line(branch[3:], 160)}; {state}"
        self._changes = [
            Section("Git", [first, *lines], 6, "`git status`", len(files) - len(lines))
        ]

    def _ask_log(self, listed: git.Result) -> None:
        options = (f"-{_COMMITS}", "--format=%h %as %an: %s", "--no-color", "--", ".")
        result = git.run(self._vault, "log", *options, timeout=_SECONDS, listed=listed)
        lines = [f"- {one_line(line, 160)}" for line in result.stdout.split("\n") if line]
        self._commits = [Section("Recent commits", lines, 3, "`git log`")]
