"""Whole processes on the command line."""

import itertools
import shutil
import time

from reverie.vault.user_folders import cache_folder
from tests.benchmarks.timing import seconds_of
from tests.support.processes import REVERIE


def measure(bench):
    def command(*arguments):
        return lambda: seconds_of(REVERIE, "-C", bench.root, *arguments)

    def from_nothing(once):
        shutil.rmtree(cache_folder(), ignore_errors=True)
        return once()

    def after_a_change(once):
        with (bench.state / "task-1.md").open("a") as file:
            file.write("- More.\n")
        time.sleep(0.05)
        return once()

    for name, once, targets in (
        ("`tasks list --json`", command("tasks", "list", "--json"), (10, 20)),
        ("`recall`", command("recall", "retry the billing webhook", "--json"), (10, 18)),
    ):
        later = [target + 4 for target in targets]
        bench.time(f"first index, by {name}", (90, 500), lambda it=once: from_nothing(it), runs=3)
        bench.time(name, targets, once)
        bench.time(f"{name}, just after a change", later, lambda it=once: after_a_change(it))
    levels = itertools.cycle(["low", "high"])
    bench.time(
        "`tasks set`", None, lambda: command("tasks", "set", "task_2", f"priority={next(levels)}")()
    )
