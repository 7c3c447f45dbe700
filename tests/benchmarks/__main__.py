"""`make bench`: the speed table, each figure beside its target.

Arguments name the groups to run (the modules here) and the vault sizes. The default is all groups,
at the two sizes that have targets.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from playwright.sync_api import sync_playwright

from tests import benchmarks
from tests.benchmarks.timing import TARGET_SIZES, Bench, baseline
from tests.support.make_vault import make_vault
from tests.support.processes import user_environment


def cell(figure):
    if figure is None:
        return ""
    value, target, unit = figure
    digits = {"×": 2, "B": 1, "%": 1}.get(unit, 0)
    goal = "" if target is None else f" / {target}{'' if value <= target else ' MISS'}"
    return f"{value:.{digits}f} {unit}{goal}"


def figures(groups, size, playwright):
    """Each group gets a vault and a user of its own, so that none sees what another left."""
    found = {}
    for group in groups:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ.update(user_environment(Path(scratch, "user")))
            make_vault(root := Path(scratch, "vault"), size // 2, size // 2)
            bench = Bench(root, size, playwright)
            group.measure(bench)
            found |= bench.figures
    return found


def main():
    sizes = [int(word) for word in sys.argv[1:] if word.isdigit()] or TARGET_SIZES
    every = [it.name for it in iter_modules(benchmarks.__path__) if it.name != "__main__"]
    names = [word for word in sys.argv[1:] if not word.isdigit()] or every
    groups = [import_module(f"tests.benchmarks.{name}") for name in names]
    print(f"B, the time of `python -S -c pass`, is {baseline() * 1000:.1f} ms.\n")
    with sync_playwright() as playwright:
        timed = [group for group in groups if hasattr(group, "measure")]
        columns = [figures(timed, size, playwright) for size in sizes]
    print(f"| {'measured / target':56} |", *(f"{size:>14,} files |" for size in sizes))
    print("|---|" + "--:|" * len(sizes))
    for row in dict.fromkeys(row for column in columns for row in column):
        print(f"| {row:56} |", *(f"{cell(column.get(row)):>20} |" for column in columns))
    for group in groups:
        if hasattr(group, "report"):
            print()
            with tempfile.TemporaryDirectory() as scratch:
                os.environ.update(user_environment(Path(scratch)))
                group.report()


main()
