"""Running hooks as Claude Code does."""

import json
import os
import subprocess

from tests.support.processes import REVERIE

RULES = ".claude/rules/reverie/snapshot.md"


def run_hook(root, event, stdin, command=None, **variables):
    """`command` is a line for the shell, as the settings hold it."""
    done = subprocess.run(
        ["/bin/sh", "-c", command] if command else [REVERIE, "hook", event],
        input=stdin,
        cwd=root if root.is_dir() else root.parent,
        env={**os.environ, "CLAUDE_PROJECT_DIR": str(root), **variables},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["hookSpecificOutput"] if done.stdout else {}


def hook(root, event, **payload):
    return run_hook(root, event, json.dumps({"session_id": "one", **payload}))


def context_of(root, event, **payload):
    return hook(root, event, **payload).get("additionalContext", "")
