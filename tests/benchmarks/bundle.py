"""The frozen app. Its commands get the usual targets plus 3 B. Builds it first if need be."""

import json
import subprocess
import time

from tests.benchmarks.doors import command_line, time_features
from tests.benchmarks.window import note_launch
from tests.support.installs import DIST, built_tarball

PROGRAMS = DIST / "Reverie"
TARGETS = {
    "hook pre-tool-use": (4, 4),
    "hook stop": (7, 7),
    "hook session-start": (9, 16),
    "hook user-prompt-submit": (8, 15),
    "recall cache": (10, 18),
    "tasks list --json": (10, 20),
}


def measure(bench):
    built_tarball()
    transcript = bench.root.parent / "session.jsonl"
    transcript.write_text('{"type": "user", "message": {"role": "user", "content": "Hello"}}\n')
    payload = {
        "session_id": "one",
        "transcript_path": str(transcript),
        "prompt": "Why does the cache miss after a deploy?",
        "tool_name": "Edit",
        "tool_input": {"file_path": str(bench.root / "main.py")},
    }

    def seconds(words):
        command = [PROGRAMS / "reverie", "-C", bench.root, *words.split()]
        given, start = json.dumps(payload).encode(), time.perf_counter()
        subprocess.run(command, input=given, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    seconds("tasks list")  # A hook does not wait for the first index.
    for words, targets in TARGETS.items():
        frozen = [target + 3 for target in targets]
        bench.time(f"bundle: `{words}`", frozen, lambda words=words: seconds(words))
    time_features(bench, "bundle", "command", command_line(bench, PROGRAMS / "reverie"))
    note_launch(bench, "bundle: launch to first card", PROGRAMS / "reverie-app")
