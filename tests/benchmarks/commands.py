"""Whole processes on the command line."""

import itertools
import shutil
import time

from reverie.vault.user_folders import cache_folder
from tests.benchmarks.timing import seconds_of
from tests.support.processes import REVERIE


def measure(bench):
    def reverie(*arguments):
        return seconds_of(REVERIE, "-C", bench.root, *arguments)

    def listing():
        return reverie("tasks", "list", "--json")

    def from_nothing():
        shutil.rmtree(cache_folder(), ignore_errors=True)
        return listing()

    def after_a_change():
        with (bench.state / "task-1.md").open("a") as file:
            file.write("- More.\n")
        time.sleep(0.05)
        return listing()

    levels = itertools.cycle(["low", "high"])
    bench.time("first index, from nothing", (90, 500), from_nothing, runs=3)
    bench.time("`tasks list --json`", (10, 20), listing)
    bench.time("`tasks list --json`, just after a change", (14, 24), after_a_change)
    bench.time(
        "`tasks set`", None, lambda: reverie("tasks", "set", "task_2", f"priority={next(levels)}")
    )
