import json
import os
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reverie.errors import ReverieError
from reverie.vault.location import find_vault, open_vault
from reverie.vault.writing import transact
from tests.support.processes import REVERIE, git
from tests.support.vaults import read, snapshot, write


def run_together(root, commands):
    processes = [
        subprocess.Popen([REVERIE, *command], cwd=root, stdout=subprocess.DEVNULL)
        for command in commands
    ]
    assert [process.wait() for process in processes] == [0] * len(commands)


def test_24_processes_log_to_one_task(root, state):
    run_together(root, [["tasks", "log", "task_gate", f"entry {n}."] for n in range(24)])
    text = read(state / "paint-the-gate.md")
    assert [text.count(f"entry {n}.") for n in range(24)] == [1] * 24


def test_24_processes_save_views_in_a_folder_with_no_home_yet(tmp_path, reverie):
    folder = write(tmp_path / "plain/note.md", "x").parent
    run_together(
        folder,
        [["views", "save", f"View {n}", "--shared" if n % 2 else "--personal"] for n in range(24)],
    )
    names = {
        view["name"] for view in json.loads(reverie("views", "list", "--json", cwd=folder).stdout)
    }
    assert names == {"All Tasks", "At Risk", *(f"View {n}" for n in range(24))}
    assert sorted(os.listdir(folder)) == ["_reverie", "note.md"]


def test_threads_wait_their_turn(root):
    vault, counter = open_vault(root), write(root / "count.md", "0")
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda _: transact(
                    vault, lambda files: files.edit("count.md", lambda n: str(int(n) + 1))
                ),
                range(40),
            )
        )
    assert read(counter) == "40"


def test_an_editors_save_in_the_middle_of_ours_is_kept(root):
    note = write(root / "note.md", "a\n")

    def append(text):
        if text == "a\n":
            write(note, "a\neditor\n")
        return text + "ours\n"

    transact(open_vault(root), lambda files: files.edit("note.md", append))
    assert read(note) == "a\neditor\nours\n"


def test_mode_bom_and_line_ends_stay(state, reverie):
    task = write(state / "jars.md", "\ufeff---\r\nname: Dry jars\r\nstatus: todo\r\n---\r\n")
    task.chmod(0o640)
    reverie("tasks", "set", "Dry jars", "status=in_progress")
    assert read(task) == "\ufeff---\r\nname: Dry jars\r\nstatus: in_progress\r\n---\r\n"
    assert task.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("locked", ["", "sort-seeds.md"])
def test_read_only_gives_a_message_and_loses_nothing(root, state, reverie, as_plain_user, locked):
    reverie("tasks", "log", "task_gate", "x")
    before = snapshot(root)
    (state / locked).chmod(0o555)
    command = [*as_plain_user, REVERIE, "tasks", "set", "task_seeds", "priority=high"]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert (result.returncode, "read-only" in result.stderr) == (1, True)
    assert snapshot(root) == before


def test_a_write_that_runs_out_of_room_loses_nothing(root, reverie):
    reverie("tasks", "log", "task_gate", "x")
    before = snapshot(root)
    result = subprocess.run(
        [REVERIE, "tasks", "log", "task_gate", "long " * 999],
        cwd=root, capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )  # fmt: skip
    assert result.stderr.startswith("reverie: Could not save _reverie/state/paint-the-gate.md")
    assert snapshot(root) == before


def test_a_deleted_vault_is_not_made_again(root):
    vault = open_vault(root)
    shutil.rmtree(root)
    with pytest.raises(ReverieError, match="is gone"):
        transact(vault, lambda files: files.write("a.md", "x"))
    assert not root.exists()


@pytest.mark.parametrize("link", ["state/.lock", ".gitignore", "overrides/board.json", "state"])
def test_no_symlink_leads_a_write_out_of_the_vault(root, tmp_path, reverie, link):
    outside = write(tmp_path / "outside/file", "{}")
    place = root / "_reverie" / link
    if place.exists():
        place.rename(tmp_path / "moved")
    place.symlink_to(outside.parent if link == "state" else outside)
    reverie("views", "save", "New", "--shared", fails=True)
    assert snapshot(outside.parent) == {"file": b"{}"}


def test_git_sees_shared_files_only_and_the_users_rules_stay(root, reverie):
    git(root, "init")
    ignore = write(root / "_reverie/.gitignore", "mine/")
    reverie("views", "save", "Mine", "--personal")
    reverie("tasks", "delete", "task_jars")
    files = git(root, "ls-files", "--others", "--exclude-standard")
    assert "overrides/board.json" in files
    assert not any(word in files for word in ("board.local", ".lock", ".trash"))
    assert read(ignore).startswith("mine/\n")


def test_the_vault_is_the_nearest_home_or_obsidian_folder_else_the_git_root(tmp_path, root):
    for folder in ("repo/.git", "repo/src", "repo/wiki/.obsidian", "repo/wiki/a", "loose"):
        (tmp_path / folder).mkdir(parents=True)
    found = {
        start: find_vault(tmp_path / start).name
        for start in ("repo/src", "repo/wiki/a", "loose", "garden/_reverie/state")
    }
    assert list(found.values()) == ["repo", "wiki", "loose", "garden"]
    assert open_vault(root / "_reverie").root == root


@pytest.mark.parametrize(("call", "text"), [("replace", "new"), ("unlink", None)])
def test_a_save_waits_while_windows_says_that_the_file_is_in_use(root, monkeypatch, call, text):
    note = write(root / "note.md", "old")
    real, refusals = getattr(Path, call), [5, 32]

    def in_use(*paths, **options):
        if paths[-1].name == note.name and refusals:
            error = PermissionError(13, "in use")
            error.winerror = refusals.pop()
            raise error
        return real(*paths, **options)

    monkeypatch.setattr(Path, call, in_use)
    transact(open_vault(root), lambda files: files.write("note.md", text))
    assert refusals == []
    assert (read(note) if note.exists() else None) == text
