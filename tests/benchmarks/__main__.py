"""`make bench`: the speed table, each figure beside its target. Arguments name groups to run."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from playwright.sync_api import sync_playwright

from tests import benchmarks
from tests.benchmarks.timing import Bench, baseline
from tests.support.make_vault import make_vault
from tests.support.processes import user_environment

SIZES = (1000, 10_000)
GROUPS = [
    it.name for it in iter_modules(benchmarks.__path__) if it.name not in ("__main__", "timing")
]


def cell(figure):
    if figure is None:
        return ""
    value, target, unit = figure
    digits = {"×": 2, "B": 1}.get(unit, 0)
    goal = "" if target is None else f" / {target}{'' if value <= target else ' MISS'}"
    return f"{value:.{digits}f} {unit}{goal}"


def main():
    groups = [import_module(f"tests.benchmarks.{name}") for name in sys.argv[1:] or GROUPS]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ.update(user_environment(Path(scratch, "user")))
        print(
            f"B, the time of `python -S -c pass`, is {baseline() * 1000:.1f} ms; measured / target\n"
        )
        columns = []
        for place, size in enumerate(SIZES):
            root = Path(scratch, f"vault-{size}")
            make_vault(root, size // 2, size // 2)
            bench = Bench(root, place, playwright)
            for group in groups:
                group.measure(bench)
            columns.append(bench.figures)
    print(f"| {'':52} | {'1,000 files':>20} | {'10,000 files':>20} |\n|---|--:|--:|")
    for row in columns[0]:
        print(
            f"| {row:52} | "
            + " | ".join(f"{cell(column.get(row)):>20}" for column in columns)
            + " |"
        )


main()
