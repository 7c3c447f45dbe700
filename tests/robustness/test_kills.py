"""`KILLS=500 pytest -s tests/robustness/test_kills.py` is the long form."""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest

from reverie.index.index import open_index
from reverie.vault.location import open_vault
from tests.support.vaults import read, task_text, write

# Each writer is a fork, so that the kill meets a write and not Python's start.
WRITERS = """
import itertools, os, sys
from reverie.index.index import open_index
from reverie.tasks.edit import add_log
from reverie.vault.location import open_vault
def log(text):
    index = open_index(open_vault("."))
    add_log(index, "task_long", text)
    index.close()
log("warm")
for line in sys.stdin:
    if not (pid := os.fork()):
        print(os.getpid(), flush=True)
        for n in itertools.count():
            log(f"entry {line.strip()}-{n}.")
            os.write(1, b"saved\\n")
    os.waitpid(pid, 0)
    print("dead", flush=True)
"""
MOVER = """
import os, signal, sys
from reverie.vault.location import open_vault
from reverie.vault.writing import transact
steps = iter(range(int(sys.argv[1])))
def die(event, _):
    if event in ("os.rename", "os.remove") and next(steps, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)
def move(files):
    sys.addaudithook(die)
    files.write("whole.md", None)
    files.write("list.md", "stays")
    files.write("new.md", "whole line")
transact(open_vault("."), move)
"""


def drafts(root):
    return list(root.rglob(".reverie-*"))


def test_a_kill_during_writes_leaves_the_old_text_or_the_new(root, state, reverie):
    body = "\n" + "A line of a long task.\n" * 2000
    file = write(state / "long.md", task_text("Long", body, id="task_long"))
    rng, seen = random.Random(1), Counter()
    with subprocess.Popen(
        [sys.executable, "-c", WRITERS], cwd=root, bufsize=1, text=True,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
    ) as writers:  # fmt: skip
        for turn in range(int(os.environ.get("KILLS", "15"))):
            print(turn, file=writers.stdin)
            pid, started = int(writers.stdout.readline()), time.monotonic()
            assert writers.stdout.readline() == "saved\n"
            time.sleep(rng.random() * (time.monotonic() - started))
            os.kill(pid, signal.SIGKILL)
            saved = 1 + len(list(iter(writers.stdout.readline, "dead\n")))
            text = read(file)
            assert body in text
            assert all(text.count(f"entry {turn}-{n}.\n") == 1 for n in range(saved))
            assert text.count(f"entry {turn}-") in (saved, saved + 1)
            index = open_index(open_vault(root))
            assert (len(index.tasks), index.problems) == (5, [])
            index.close()
            landed = text.count(f"entry {turn}-") - saved
            seen.update(kills=1, saved=saved, just_after=landed, in_draft=bool(drafts(root)))
    print(dict(seen))
    reverie("tasks", "log", "task_long", "last")
    assert drafts(root) == []


@pytest.mark.parametrize("steps", range(3))
def test_text_that_moves_is_in_some_file_wherever_the_kill_falls(root, steps):
    write(root / "whole.md", "whole")
    write(root / "list.md", "stays line")
    command = [sys.executable, "-c", MOVER]
    assert subprocess.run([*command, str(steps)], cwd=root).returncode == -signal.SIGKILL
    assert {"whole", "stays", "line"} == {w for f in root.glob("*.md") for w in read(f).split()}
    subprocess.run([*command, "99"], cwd=root, check=True)
    assert drafts(root) == []
