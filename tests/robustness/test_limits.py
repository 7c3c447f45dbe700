"""At each stated limit and past it, under a cap on memory and on processor time."""

import json
import os
import resource
import subprocess

import pytest

from reverie.errors import TooSlowError
from reverie.formats import json_text
from reverie.vault.files import MAX_FILE_BYTES
from reverie.vault.writing import locked, transact
from tests.robustness.app import running_app, titles
from tests.support.processes import REVERIE, until
from tests.support.vaults import read, task_text, write

# `LIMIT_BYTES=20000000` is the long form.
SIZE = int(os.environ.get("LIMIT_BYTES", "100000"))
CAPS = {resource.RLIMIT_DATA: 1 << 30, resource.RLIMIT_CPU: 60}
BOARD = "---\nkanban-plugin: board\n---\n"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
PAST = {
    "20 MB": lambda: "x" * (MAX_FILE_BYTES + 1),
    "deep": lambda: f"---\na: {'[' * 1_000_000}{']' * 1_000_000}\n---\n",
    "expands": lambda: f"---\n{ALIASES}---\n",
    "500,000 links": lambda: "[[a]] #b " * 250_001,
}
PAST_FOR_TASKS = {
    "100,000 tasks": lambda: "- [ ] a\n" * 100_001,
    "1,000,000 lines": lambda: "- [ ] a" + "\n" * 1_000_001,
    "500 tags and fields": lambda: "- [ ] a" + " ⏫" * 501,
    "1,000 lanes": lambda: BOARD + "## a\n" * 1001,
}
# At the long form's size, each is just within a limit.
WITHIN = {
    "tasks": (200, "", "- [ ] Water bed {} #garden 📅 2027-03-04\n" + "  Some more words.\n" * 7),
    "cards": (200, f"{BOARD}## To do\n", "- [ ] Bed {} @{{2027-03-04}}\n" + "\t- [ ] A step\n" * 3),
    "links": (41, "- [ ] a\n", "[[A note with the number {}]]\n"),
    "headings": (21, "- [ ] a\n", "# Part {}\n"),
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
    "[[paint-the-gate]]",
    "⏫ ",
    "$",
]


def cap(pid=0):
    for kind, most in CAPS.items():
        resource.prlimit(pid, kind, (most, most))


def capped(root, *words):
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
    with running_app(root) as http:
        cap(http.pid)
        assert "Paint the gate" in titles(http)
        assert "Medlar" in http.post("api/notes/show", json={"path": "odd.md"}).json()["html"]


@pytest.mark.parametrize("cause", PAST_FOR_TASKS)
def test_a_note_with_too_much_for_the_board_is_still_searched(root, cause):
    write(root / ".obsidian/app.json", {})
    write(root / "odd.md", PAST_FOR_TASKS[cause]() + "\nMedlar")
    listing = capped(root, "tasks", "list", "--all", "--json")
    assert (len(json.loads(listing.stdout)), cause in listing.stderr) == (4, True)
    assert "odd.md" in capped(root, "recall", "medlar").stdout


@pytest.mark.parametrize("kind", WITHIN)
def test_just_within_the_limits_a_task_is_read_and_edited(root, kind):
    room, head, piece = WITHIN[kind]
    text = f"{head}- [ ] Medlar\n" + "".join(map(piece.format, range(SIZE // room - 1)))
    write(root / ".obsidian/app.json", {})
    file = write(root / "odd.md", text)
    assert capped(root, "tasks", "set", "Medlar", "title=Quince").returncode == 0
    assert read(file) == text.replace("Medlar", "Quince")


@pytest.mark.parametrize("piece", ["{},", "0,", "[[[[[[]]]]]],"])
def test_json_with_too_many_values_is_refused(root, piece):
    write(root / "_reverie/core/CHANGELOG.json", f"[{piece * (19_000_000 // len(piece))}0]")
    assert "500,000 values" in capped(root, "changelog", "list").stderr


def test_only_values_count_towards_the_limit_of_json():
    values = [',\\"[{' * 500_000, *[0] * 499_998]
    assert json_text.parse(json.dumps(values)) == values


def test_the_wait_for_another_writer_ends(index, state):
    with locked(state / ".lock"), pytest.raises(TooSlowError, match=r"for 0\.1 s"):
        transact(index.vault, lambda files: files.write("new.md", "New"), wait=0.1)
    assert not (index.vault.root / "new.md").exists()


def test_the_app_keeps_to_its_stated_limits(root, http, tmp_path):
    def call(name, **request):
        return http.post(f"api/{name}", json=request).json()

    hub = "_reverie/knowledge/hub.md"
    for n in range(1001):
        write(root / f"_reverie/knowledge/{n}.md", f"Level {n}\n\n![[{n + 1}]]")
    write(root / hub, "".join(f"# [[{n}]]\n" for n in range(1001)))
    assert until(lambda: len(call("graph", around=hub, depth=9)["notes"]) == 300)
    assert len(call("notes/show", path=hub)["outline"]) == 1000
    chain = call("notes/show", path="_reverie/knowledge/0.md")["html"]
    assert ("Level 4" in chain, "Level 5" in chain) == (True, False)
    for name in ("chat/ask", "council/create"):
        assert "100,000 characters" in call(name, question="x" * 100_001)["error"]
    debate = call("council/create", question="x" * 100_000)["result"]
    seats = {"debate": debate, "personas": [], "options": [], "rounds": 2}
    assert "12" in call("council/seat", **seats | {"options": list("abcdefghijklm")})["error"]
    assert "5" in call("council/seat", **seats | {"rounds": 6})["error"]
    write(tmp_path / "heavy/SKILL.md", "x" * 5_000_001)
    assert "5 MB" in call("packs/add", pack=str(tmp_path / "heavy"))["error"]
    for n in range(2001):
        write(tmp_path / f"many/{n}.md", "")
    assert "2,000 files" in call("packs/add", pack=str(tmp_path / "many"))["error"]
