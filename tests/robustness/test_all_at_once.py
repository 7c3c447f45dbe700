"""`SECONDS_AT_ONCE=180 SWAPPED=3000 pytest -s tests/robustness/test_all_at_once.py` is the long form."""

import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from tests.robustness.app import log, running_app, titles
from tests.support.hooks import hook
from tests.support.processes import git, until
from tests.support.vaults import read, task_text, write

SECONDS = float(os.environ.get("SECONDS_AT_ONCE", "3"))
SWAPPED = int(os.environ.get("SWAPPED", "300"))


def make_branches(root):
    """Between the two, files are changed, added and removed, and so are whole folders."""
    git(root, "init")
    for shift, branch in enumerate(("spring", "autumn")):
        git(root, "checkout", "--orphan", branch)
        git(root, "rm", "-rfq", "--ignore-unmatch", ".")
        for n in range(shift * SWAPPED // 10, SWAPPED // 2 + shift * SWAPPED // 10):
            write(root / f"_reverie/state/swap-{n}.md", task_text(f"{branch} {n}"))
            write(root / f"_reverie/knowledge/{n // 25}/swap-{n}.md", f"# Note {n}\n\n{branch}\n")
        git(root, "add", "*/swap-*")
        git(root, "commit", "-m", branch)


def test_the_app_commands_and_hooks_work_through_checkouts(root, state, user, reverie):
    make_branches(root)
    waits = []

    def repeat(action):
        done = 0
        while not done or time.monotonic() < end:
            action(done)
            done += 1
        return done

    def through_app(n):
        waits.append(log(http, f"app {n}.").raise_for_status().elapsed.total_seconds())

    def search(_):
        http.post("api/search", json={"query": "spring"}).raise_for_status()

    def hooks(n):
        hook(root, "session-start", session_id=f"s{n}")
        hook(root, "user-prompt-submit", prompt="When do we paint the gate this autumn?")
        reverie("bookmark", "add", f"mark {n}.")
        hook(root, "stop", session_id=f"s{n}")

    def checkout(n):
        git(root, "checkout", ("spring", "autumn")[n % 2])
        time.sleep(n % 3)

    def command(n):
        reverie("tasks", "log", "task_gate", f"command {n}.")

    def answers():
        commands = (["tasks", "list", "--all"], ["recall", "spring autumn", "--top", "50"])
        return [json.loads(reverie(*words, "--json").stdout) for words in commands]

    with running_app(root) as http, ThreadPoolExecutor(5) as pool:
        end = time.monotonic() + SECONDS
        actions = through_app, command, hooks, checkout, search
        apps, commands, marks, checkouts, searches = pool.map(repeat, actions)
        print(f"{apps=} {commands=} {marks=} {checkouts=} {searches=}")
        waits.sort()
        print("A save took:", {f"{p}%": waits[(apps - 1) * p // 100] for p in (50, 95, 99, 100)})
        cached = answers()
        until(lambda: titles(http) == {task["title"] for task in cached[0]}, 60)
    text, bookmarks = (
        read(state / "paint-the-gate.md"),
        reverie("bookmark", "list", "--json").stdout,
    )
    assert all(text.count(f"app {n}.") == 1 for n in range(apps))
    assert all(text.count(f"command {n}.") == 1 for n in range(commands))
    assert all(f"mark {n}." in bookmarks for n in range(marks))
    shutil.rmtree(user / "cache")
    assert cached == answers()
    assert [read(file) for file in user.rglob("reverie.log")] == [""]
