"""The vault: readable, writable, and sharing no personal file through git."""

import os
import shlex
from collections.abc import Iterator
from contextlib import closing

from reverie.index.index import open_index
from reverie.install.doctor import Finding
from reverie.vault import git, location, programs
from reverie.vault.location import Vault


def _files(vault: Vault) -> Iterator[Finding]:
    with closing(open_index(vault)) as index:
        counts = f"Markdown files: {len(index.paths)}, tasks: {len(index.tasks)}"
        yield Finding("ok", "vault", f"{vault.root} ({counts})")
        for folder in index.config.notes or ():
            if not (vault.root / folder.replace("\\", "/").strip("/")).is_dir():
                text = f"The config's notes name “{folder}”, which is no folder of the vault."
                yield Finding("warning", "vault", text, "Correct its spelling and letter case.")
        for problem in index.problems:
            place = f"line {problem.line} of the file" if problem.line else "the file"
            fix = f"Correct {place}, or restore it from git. Until then Reverie leaves it alone."
            yield Finding("problem", "file", str(problem), fix)


def _home(vault: Vault) -> Iterator[Finding]:
    folders = (vault.in_home(location.STATE), vault.home, "")
    nearest = next(filter(os.path.exists, (vault.root / folder for folder in folders)))
    if not os.access(nearest, os.W_OK):
        text = f"{nearest} is read-only, so nothing can be saved."
        yield Finding("problem", "vault", text, "Give yourself permission to write there.")
    if vault.home != location.OWN_HOME and (vault.root / location.OWN_HOME).is_dir():
        text = f"{location.OWN_HOME}/ is not used, because {vault.home}/ is the home."
        fix = f"Move what you need into {vault.home}/, and delete the other."
        yield Finding("warning", "vault", text, fix)


def _git(vault: Vault) -> Iterator[Finding]:
    found = programs.find_program("git")
    if not found:
        text = "It is not installed, so Reverie knows neither your name nor the project's commits."
        yield Finding("warning", "git", text, "Install git.")
        return
    result = programs.run([found, "--version"])
    if result.returncode:
        yield Finding("warning", "git", result.stderr.strip(), "Install git again.")
        return
    yield Finding("ok", "git", result.stdout.strip())
    if tracked := git.tracked_personal_files(vault):
        text = f"Personal files are shared: {', '.join(tracked)}"
        fix = f"Run this in the vault, then commit: git rm --cached -- {shlex.join(tracked)}"
        yield Finding("problem", "git", text, fix)


def check(vault: Vault) -> Iterator[Finding]:
    yield from _files(vault)
    yield from _home(vault)
    yield from _git(vault)
