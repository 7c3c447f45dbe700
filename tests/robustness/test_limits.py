"""At each stated limit and past it, under a cap on memory and on processor time."""

import json
import os
import resource
import subprocess

import pytest

from reverie.vault.files import MAX_FILE_BYTES
from tests.support.processes import REVERIE
from tests.support.vaults import read, task_text, write

# `LIMIT_BYTES=20000000` is the long form.
SIZE = int(os.environ.get("LIMIT_BYTES", "300000"))
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
PAST = {
    "20 MB": lambda: "x" * (MAX_FILE_BYTES + 1),
    "deep": lambda: f"---\na: {'[' * 1_000_000}{']' * 1_000_000}\n---\n",
    "expands": lambda: f"---\n{ALIASES}---\n",
}
REPEATED = [
    "[[",
    "[a](",
    "`",
    "%% ",
    "<!--",
    "> ",
    " ",
    "\n",
    "#a ",
    "- [ ] a\n",
    "图书",
    "[due:: ",
]


def capped(root, *words):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = subprocess.run(
        [REVERIE, *words], cwd=root, capture_output=True, text=True, preexec_fn=cap
    )
    assert done.returncode in (0, 1)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("cause", PAST)
def test_past_a_limit_only_that_file_is_refused(root, state, cause):
    write(state / "odd.md", PAST[cause]())
    listing = capped(root, "tasks", "list", "--all", "--json")
    assert (len(json.loads(listing.stdout)), cause in listing.stderr) == (4, True)
    assert cause in capped(root, "tasks", "set", "odd", "priority=low").stderr


def test_a_task_of_20_mb_is_edited_but_cannot_grow(root, state):
    head = task_text("Big", "")
    text = (head + "Some words on a line.\n" * 1_000_000)[:MAX_FILE_BYTES]
    file = write(state / "big.md", text)
    assert capped(root, "tasks", "set", "Big", "title=Fat").returncode == 0
    assert "limit of 20 MB" in capped(root, "tasks", "log", "Fat", "more").stderr
    assert read(file) == text.replace("Big", "Fat", 1)


@pytest.mark.parametrize("piece", REPEATED)
def test_a_note_of_one_thing_repeated_is_indexed(root, piece):
    write(root / ".obsidian/app.json", {})
    write(root / "odd.md", f"Medlar\n\n- [ ] x {piece * (SIZE // len(piece.encode()))}y")
    assert "odd.md" in capped(root, "recall", "medlar").stdout
