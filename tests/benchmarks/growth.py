"""How time and memory grow from 10,000 to 100,000 files. It takes some minutes, and 2 GB of disk."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from reverie.vault.user_folders import cache_folder
from tests.support.make_vault import make_vault
from tests.support.processes import REVERIE

_SIZES, _RUNS = (10_000, 100_000), 3
# A child's peak memory starts at its parent's, so a small process starts it.
_METER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(status != 0)
"""


def _cost(root, *command):
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, REVERIE, "-C", root, *command],
        input=json.dumps({"session_id": "growth"}).encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return tuple(map(float, done.stderr.split()[-2:]))


def _one_run(root):
    shutil.rmtree(cache_folder(), ignore_errors=True)
    for name, command in (
        ("`tasks list --json`", ("tasks", "list", "--json")),
        ("`recall`", ("recall", "billing migration")),
    ):
        for file in root.rglob("*.md"):
            file.read_bytes()  # Or only the larger vault would be read from the disk.
        yield f"First {name}", _cost(root, *command)
        yield name, _cost(root, *command)
    yield "First `snapshot`", _cost(root, "snapshot")
    with (root / "_dream_context/state/task-1.md").open("a") as file:
        file.write("- More.\n")
    yield "`hook session-start`, just after a change", _cost(root, "hook", "session-start")


def _medians(size):
    costs = defaultdict(list)
    with tempfile.TemporaryDirectory() as root:
        make_vault(Path(root), size // 2, size // 2)
        for _ in range(_RUNS):
            for row, cost in _one_run(Path(root)):
                costs[row].append(cost)
                print(f"{size}: {row}: {cost[0]:.2f} s", file=sys.stderr)
    return {row: list(map(median, zip(*runs, strict=True))) for row, runs in costs.items()}


def report():
    small, large = map(_medians, _SIZES)
    print("| seconds, peak MB | 10,000 files | 100,000 | growth |\n|---|--:|--:|--:|")
    for row, (seconds, memory) in small.items():
        more_seconds, more_memory = large[row]
        print(
            f"| {row} | {seconds:.2f}, {memory:.0f} | {more_seconds:.2f}, {more_memory:.0f}"
            f" | {more_seconds / seconds:.1f}, {more_memory / memory:.1f} |"
        )
