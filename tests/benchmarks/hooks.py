"""Claude Code's hooks, as whole processes, in a git repository."""

import itertools
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.processes import REVERIE, git

_PROMPT = "Why is there a retry queue timeout after the billing migration?"


def measure(bench):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(bench.root, Path(scratch) / "project"))
        git(root, "init")
        git(root, "add", ".")
        git(root, "-c", "user.name=B", "-c", "user.email=b@example.org", "commit", "-m", "Start")
        subprocess.run([REVERIE, "-C", root, "prepare"], check=True)
        _measure(bench, root)


def _measure(bench, root):
    sessions = itertools.count()

    def hook(event, answers=True, **payload):
        def once():
            stdin = json.dumps({"session_id": str(next(sessions)), **payload}).encode()
            start = time.perf_counter()
            output = subprocess.check_output([REVERIE, "-C", root, "hook", event], input=stdin)
            seconds = time.perf_counter() - start
            assert bool(output) == answers, f"{event} did not do its work"
            assert b"still being indexed" not in output
            return seconds

        return once

    def after_a_change(once):
        def changed():
            with (root / "_dream_context/state/task-1.md").open("a") as file:
                file.write("- More.\n")
            time.sleep(0.05)
            return once()

        return changed

    explore = hook("pre-tool-use", tool_name="Agent", tool_input={"subagent_type": "Explore"})
    start, prompt = hook("session-start"), hook("user-prompt-submit", prompt=_PROMPT)
    bench.time("`hook pre-tool-use`", (4, 4), hook("pre-tool-use", False, tool_name="Edit"))
    bench.time("`hook pre-tool-use`, denying Explore", (4, 4), explore)
    bench.time("`hook user-prompt-submit`", (8, 15), prompt)
    bench.time("`hook user-prompt-submit`, just after a change", (12, 19), after_a_change(prompt))
    bench.time("`hook session-start`", (9, 16), start)
    bench.time("`hook session-start`, just after a change", (13, 20), after_a_change(start))
    bench.time("`hook subagent-start`", None, hook("subagent-start"))
    edited = {"tool_name": "Edit", "tool_input": {"file_path": str(root / "main.py")}}
    bench.time("`hook post-tool-use`", None, hook("post-tool-use", False, **edited))
    for event in ("pre-compact", "session-end"):
        bench.time(f"`hook {event}`", None, hook(event, False))
