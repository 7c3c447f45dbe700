import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from reverie.index.cache import cache_file
from reverie.index.index import open_index
from reverie.vault.location import open_vault
from tests.support.vaults import read, snapshot, task_text, write


def answers(index):
    return index.tasks, index.problems


def reopened(root):
    index = open_index(open_vault(root))
    answers(index)
    index.close()
    return index


def test_it_gives_the_same_answers_as_a_fresh_build(root, state, index):
    rng = random.Random(1)
    for step in range(60):
        file = state / f"t{rng.randrange(5)}.md"
        if rng.random() < 0.25:
            file.unlink(missing_ok=True)
        else:
            write(file, rng.choice([task_text(f"Step {step % 10}"), '---\nname: "broken\n---\n']))
        index.refresh(rng.choice([None, [f"_reverie/state/{file.name}"]]))
        cached = answers(reopened(root))
        if step % 10 == 0:
            cache_file(index.vault).unlink()
        assert answers(index) == cached == answers(reopened(root))


def test_an_edit_that_keeps_size_and_time_is_seen(root, state):
    file = state / "sort-seeds.md"
    time.sleep(0.05)
    reopened(root)
    before = file.stat()
    write(file, read(file).replace("Sort", "Save"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "Save seeds" in [task.title for task in reopened(root).tasks]


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"junk" * 999,
        lambda b: b[: len(b) // 2],
        lambda b: b.replace(b"Sort seeds", b"Sort weeds"),
    ],
)
def test_a_damaged_cache_costs_only_time(root, damage):
    time.sleep(0.05)
    first = reopened(root)
    file = cache_file(first.vault)
    damaged = damage(file.read_bytes())
    assert damaged != file.read_bytes()
    file.write_bytes(damaged)
    assert answers(reopened(root)) == answers(first)


def test_an_unusable_cache_folder_costs_only_time(root, user):
    write(user / "cache", "a file, not a folder")
    assert len(reopened(root).tasks) == 4


def test_a_warm_listing_loads_no_parser(root):
    time.sleep(0.05)
    script = (
        "import sys; from reverie.cli.main import run; run(['tasks', 'list', '--view', 'Sprint']);"
        "print(sorted({'yaml', 'pydantic', 'starlette', 'webview'} & sys.modules.keys()))"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
        for _ in range(2)
    ]
    assert [run.splitlines()[-1] for run in runs] == ["['pydantic', 'yaml']", "[]"]


def test_odd_files_are_problems_and_the_rest_works(root, state, tmp_path):
    (state / "latin.md").write_bytes(b"---\nname: Caf\xe9\n---\n")
    (state / "huge.md").write_bytes(b"x" * (20 * 1024 * 1024 + 1))
    (state / "out.md").symlink_to(write(tmp_path / "secret.md", task_text("Secret")))
    os.mkfifo(state / "pipe.md")
    (state / os.fsdecode(b"\xff.md")).touch()
    before = snapshot(root)
    index = reopened(root)
    causes = {problem.path.rpartition("/")[2]: problem.cause for problem in index.problems}
    expected = {
        "latin.md": "UTF-8",
        "huge.md": "20 MB",
        "out.md": "out of the vault",
        "pipe.md": "regular",
        "?.md": "name",
    }
    assert causes.keys() == expected.keys()
    assert all(word in causes[name] for name, word in expected.items())
    assert len(index.tasks) == 4
    assert snapshot(root) == before


def test_which_folders_are_indexed(root):
    for folder in ("docs", "backlog", "node_modules/x", ".hidden"):
        write(root / folder / "broken.md", '---\na: "\n---\n')

    def seen():
        return [problem.path.partition("/")[0] for problem in reopened(root).problems]

    assert seen() == ["backlog"]
    (root / ".obsidian").mkdir()
    assert seen() == ["backlog", "docs"]
    write(root / "_reverie/overrides/config.json", {"notes": ["docs/"]})
    assert seen() == ["docs"]
    write(root / "_reverie/state/config.local.json", {"notes": []})
    assert seen() == []
    shutil.rmtree(root / "_reverie")
    assert seen() == ["backlog", "docs"]


@pytest.mark.parametrize(
    ("config", "cause", "read"),
    [
        ('{"notes": "docs", "theirs": 1, "me": null, "status_commands": {"a": null}}', None, 1),
        ('{"notes": ["docs"], "context_budget": "40k"}', "context_budget is wrong", 1),
        ('{"notes": ["docs"], "context_cap": -5}', "should not be below 0", 1),
        ('{"notes": ["docs"], "status_commands": {"a": "make"}}', "status_commands.a is", 1),
        ('{"notes": ["docs", 3]}', "only the home's notes are read", 0),
        ('{"notes": ["docs"],}', "only the home's notes are read", 0),
        ('{"me": "ada",}', "its JSON is broken", 2),
    ],
)
def test_a_fault_in_the_config_never_widens_what_is_read(root, config, cause, read):
    (root / ".obsidian").mkdir()
    paths = ["docs/a.md", "private/b.md"]
    for path in paths:
        write(root / path, "Text.")
    write(root / "_reverie/overrides/config.json", config)
    index = reopened(root)
    assert [path for path in paths if path in index.stamps] == paths[:read]
    assert [cause in problem.cause for problem in index.problems] == [True] * bool(cause)


def test_a_wrong_person_costs_only_themselves(root):
    people = {"ada": {"name": None, "emails": "a@b.example, c@d.example", "role": 1}, "bo": "Bo"}
    write(root / "_reverie/people/people.json", {"people": people})
    index = reopened(root)
    assert index.setting("people/people.json") == {"ada": ("", ("a@b.example", "c@d.example"))}
    assert [it.cause.partition(":")[0] for it in index.problems] == ["people.bo is wrong"]
