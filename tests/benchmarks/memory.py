"""Releases, the changelog and features on the command line."""

from tests.benchmarks.timing import seconds_of
from tests.support.processes import REVERIE


def measure(bench):
    def time(label, *arguments):
        bench.time(label, None, lambda: seconds_of(REVERIE, "-C", bench.root, *arguments))

    time("`changelog add`", "changelog", "add", "A change")
    for group in ("changelog", "releases", "features", "knowledge"):
        time(f"`{group} list --json`", group, "list", "--json")
