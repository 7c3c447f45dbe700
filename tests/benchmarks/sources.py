"""Checkbox lines: two for each file of the other vaults, all in one note."""

import tempfile
from pathlib import Path

from tests.benchmarks.timing import seconds_of
from tests.support.processes import REVERIE


def measure(bench):
    lines = 2 * sum(1 for _ in bench.root.rglob("*.md"))
    text = "".join(f"- [ ] Task {n} #home ⏫ 📅 2027-03-01\n" for n in range(lines))
    with tempfile.TemporaryDirectory() as root:
        note = Path(root, "Tasks.md")

        def listing():
            return seconds_of(REVERIE, "-C", root, "tasks", "list", "--json")

        def after_a_change():
            note.write_text(text, encoding="utf-8")
            return listing()

        bench.time("checkbox lines, two a file: first listing", None, after_a_change, runs=3)
        bench.time("checkbox lines, two a file: `tasks list --json`", None, listing)
