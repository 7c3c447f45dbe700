"""Vaults unlike the usual one. Each grows with the size of the run."""

import random
import tempfile
from pathlib import Path

from tests.benchmarks.timing import baseline, seconds_of
from tests.support.processes import REVERIE

_SENTENCE = "The pump timer waters the north bed at dawn, see [[note-1]]. "


def deep_folders(size):
    for n in range(size):
        yield "/".join(f"{n:012b}") + f"/note-{n}.md", _SENTENCE * 30


def one_huge_note(size):
    yield "huge.md", "".join(f"## Part {n}\n\n{_SENTENCE * 16}\n\n" for n in range(size))


def chinese_text(size):
    rng, letters = random.Random(1), [chr(0x4E00 + n) for n in range(2500)]
    for n in range(size):
        yield f"笔记{n}.md", "。".join("".join(rng.choices(letters, k=20)) for _ in range(40))


def beside_node_modules(size):
    yield "note.md", _SENTENCE
    for n in range(3 * size):
        yield f"node_modules/package-{n // 3}/{n}.md", _SENTENCE


def measure(bench):
    for shape in (deep_folders, one_huge_note, chinese_text, beside_node_modules):
        with tempfile.TemporaryDirectory() as root:
            for path, text in shape(bench.size):
                Path(root, path).parent.mkdir(parents=True, exist_ok=True)
                Path(root, path).write_text(text, "utf-8")

            def recall(root=root):
                return seconds_of(REVERIE, "-C", root, "recall", "pump timer 一丁", "--json")

            name = shape.__name__.replace("_", " ").replace("node m", "node_m")
            bench.note(f"{name}: first `recall`", recall() / baseline(), None, "B")
            bench.time(f"{name}: `recall`", None, recall, runs=5)
