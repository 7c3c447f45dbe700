"""After an agent edits a file: the project's formatter, then its type checker."""

import os
import re
import subprocess
import time
from pathlib import Path

from reverie.errors import ReverieError
from reverie.install.code_tools import (
    FILE,
    TOOLS,
    CodeCheck,
    black_excludes,
    configured_tools,
    text_or_nothing,
)
from reverie.vault import programs
from reverie.vault.approvals import approved, main_checkout
from reverie.vault.hook_log import record_failure
from reverie.vault.location import Vault

SECONDS = 40  # For all the tools of one edit together.
_MOST_LINES = 40


def approved_checks(vault: Vault) -> list[CodeCheck]:
    return [CodeCheck(*words) for words in approved(vault, "checks") if words[0] in TOOLS]


def check_file(vault: Vault, path: str, seconds: float = SECONDS) -> str:
    """What the agent should hear about the file. Empty if all is well."""
    checks, reports = approved_checks(vault), []
    deadline = time.monotonic() + seconds
    for formats, run in ((True, _format), (False, _check_types)):
        if not (check := _nearest(vault, checks, path, formats)):
            continue
        try:
            reports.append(run(vault, check, path, deadline))
        except subprocess.TimeoutExpired:
            reports.append(f"{check.tool} took over {seconds:g} s, so {path} was not checked.")
            break
        except (OSError, ReverieError) as error:
            record_failure("post-tool-use", ReverieError(f"{check.tool} did not run: {error}"))
    return "\n".join(filter(None, reports))


def _nearest(vault: Vault, checks: list[CodeCheck], path: str, formats: bool) -> CodeCheck | None:
    fitting = (
        check
        for check in checks
        if TOOLS[check.tool].formats == formats
        and path.endswith(TOOLS[check.tool].endings)
        and Path(path).is_relative_to(check.folder)
        and check.tool in configured_tools(vault.root / check.folder)
    )
    return max(fitting, key=lambda check: len(check.folder), default=None)


def _installed(vault: Vault, program: str) -> str:
    """A new worktree has no packages installed."""
    own = vault.root / program
    return str(own if own.exists() else main_checkout(vault.root) / program)


def _run(
    vault: Vault, check: CodeCheck, path: str, deadline: float, *more: str
) -> "subprocess.CompletedProcess[str]":
    folder, program = vault.root / check.folder, _installed(vault, check.program)
    file = os.path.join(".", os.path.relpath(vault.root / path, folder))  # Never an option.
    arguments = [file if word == FILE else word for word in TOOLS[check.tool].arguments]
    left = max(deadline - time.monotonic(), 0.01)
    return programs.run([program, *arguments, *more], folder, left, {"NO_COLOR": "1"})


def _format(vault: Vault, check: CodeCheck, path: str, deadline: float) -> str:
    if check.tool == "black" and black_excludes(vault.root / check.folder, vault.root / path):
        return ""
    before = (vault.root / path).read_bytes()
    result = _run(vault, check, path, deadline)
    if result.returncode:
        return _report(f"{check.tool} could not format {path}:", result.stderr.splitlines())
    is_changed = (vault.root / path).read_bytes() != before
    return f"{check.tool} reformatted {path}." if is_changed else ""


def _check_types(vault: Vault, check: CodeCheck, path: str, deadline: float) -> str:
    folder = vault.root / check.folder
    names = (os.path.relpath(vault.root / path, folder), str(vault.root / path))
    errors: list[str] = []
    for more in _runs(vault, check):
        result = _run(vault, check, path, deadline, *more)
        if result.returncode and not result.stdout.strip():
            raise ReverieError(result.stderr.strip() or f"it exited with {result.returncode}")
        errors += _lines_about(result.stdout, names) if result.returncode else []
    return _report(f"{check.tool} found errors in {path}:", errors) if errors else ""


def _runs(vault: Vault, check: CodeCheck) -> list[tuple[str, ...]]:
    """The further arguments of each run of a type checker."""
    if check.tool == "tsc":
        return _typescript_projects(vault.root / check.folder)
    return [("--pythonpath", _installed(vault, check.python)) if check.python else ()]


def _typescript_projects(folder: Path) -> list[tuple[str, ...]]:
    """A config with no files of its own only points to those that have them."""
    text = text_or_nothing(folder / "tsconfig.json")
    is_list = re.search(r'"files"\s*:\s*\[\s*\]', text)
    others = re.findall(r'"path"\s*:\s*"([^"]+)"', text) if is_list else []
    return [("--project", os.path.join(".", config)) for config in others or ["tsconfig.json"]]


def _lines_about(output: str, names: tuple[str, ...]) -> list[str]:
    """The lines that start with one of the file's names, with those indented below them."""
    starts = tuple(name.replace("\\", "/") + mark for name in names for mark in ":(")
    found, depth = [], None
    for line in output.splitlines():
        indent = len(line) - len(line.lstrip())
        if line.lstrip().replace("\\", "/").removeprefix("./").startswith(starts):
            depth = indent
        elif depth is None or indent <= depth:
            depth = None
            continue
        found.append(line[depth:])
    return found


def _report(heading: str, lines: list[str]) -> str:
    more = [f"… and {len(lines) - _MOST_LINES} more lines"] if len(lines) > _MOST_LINES else []
    return "\n".join([heading, *(line[:400] for line in lines[:_MOST_LINES]), *more])
