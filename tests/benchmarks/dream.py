"""Dreaming over a vault in which one note in 25 has a reworded copy."""

import json
import subprocess

from tests.benchmarks.timing import baseline, seconds_of
from tests.support.duplicates import merged_pairs, plant
from tests.support.processes import REVERIE


def measure(bench):
    planted = plant(bench.root / "_dream_context/knowledge", bench.size // 50)
    dream = [REVERIE, "-C", bench.root, "dream"]
    first = seconds_of(*dream, "run", "--seconds", 3600) / baseline()
    found = merged_pairs(json.loads(subprocess.check_output([*dream, "list", "--json"])))
    bench.note("`dream run`, the first", first, (2700, 2700), "B")
    bench.time("`dream run`, with nothing new", None, lambda: seconds_of(*dream, "run"), runs=3)
    bench.note("dream: duplicates missed", 100 * len(planted - found) / len(planted), (5, 5), "%")
    bench.note("dream: false merges", 100 * len(found - planted) / len(planted), (1, 1), "%")
