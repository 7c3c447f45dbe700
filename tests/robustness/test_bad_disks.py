import errno
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from reverie.index.cache import cache_file
from reverie.index.index import open_index
from reverie.memory.recall import recall
from reverie.vault.location import open_vault
from tests.robustness.app import log, running_app, titles
from tests.support.processes import REVERIE, until
from tests.support.vaults import read, snapshot, task_text, write

WRITES = [
    ["tasks", "log", "task_gate", "x"],
    ["tasks", "create", "New"],
    ["tasks", "delete", "task_jars"],
    ["views", "save", "Mine", "--personal"],
    ["bookmark", "add", "x"],
    ["knowledge", "create", "New"],
]


def run(*words):
    return subprocess.run(words, capture_output=True, text=True)


def refuses_every_write(command, cause):
    for words in WRITES:
        result = run(*command, *words)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
        assert cause in result.stderr
    assert "Sort seeds" in run(*command, "tasks", "list").stdout
    assert "Sort seeds" in run(*command, "recall", "seeds").stdout


def contents(folder):
    return {path: it for path, it in snapshot(folder).items() if it is not False}


def test_a_full_disk_refuses_writes_until_there_is_room(
    root, tmp_path, reverie, confined, monkeypatch
):
    reverie("tasks", "log", "task_gate", "first")
    disk = tmp_path / "disk"
    disk.mkdir()
    for kind in ("CACHE", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(disk / kind))
    source, target = shlex.quote(str(root)), shlex.quote(str(disk))
    command = confined(
        f"mount -t tmpfs -o size=1m none {target}; cp -r {source} {target};"
        f"cat /dev/zero > {target}/filler 2> /dev/null || true"
    )
    refuses_every_write([command, "-C", disk / root.name], "the disk is full")
    with running_app(disk / root.name, command) as http:
        inside = Path(f"/proc/{http.pid}/root{disk}")
        assert "the disk is full" in log(http, "refused").json()["error"]
        assert len(titles(http)) == 4
        assert contents(inside / root.name) == contents(root)
        (inside / "filler").unlink()
        assert log(http, "accepted").is_success
        assert "accepted" in read(inside / root.name / "_reverie/state/paint-the-gate.md")


def test_a_read_only_disk_can_be_read(root, confined):
    command = confined(f"mount --bind -o ro {shlex.quote(str(root))} {shlex.quote(str(root))}")
    refuses_every_write([command, "-C", root], "read-only")
    with running_app(root, command) as http:
        assert "read-only" in log(http, "refused").json()["error"]
        assert len(titles(http)) == 4


def test_a_deletion_that_the_folder_forbids_changes_nothing(root, state, reverie, as_plain_user):
    reverie("tasks", "delete", "task_seeds")
    before = snapshot(root)
    state.chmod(0o555)
    result = run(*as_plain_user, REVERIE, "-C", root, "tasks", "delete", "task_jars")
    assert "wash-jars.md: it is read-only" in result.stderr
    assert snapshot(root) == before


def test_a_vault_deleted_while_open_is_named_and_not_made_again(root, http):
    assert log(http, "first").is_success
    until((root / "_reverie/state/.sleep.json").exists)  # The save is noted a moment later.
    shutil.rmtree(root)
    until(lambda: not titles(http))
    assert "is gone" in log(http, "second").json()["error"]
    assert not root.exists()


def test_a_command_in_a_deleted_folder_says_so(root):
    result = run("sh", "-c", 'cd "$1"; rm -r "$1"; "$0" tasks list', REVERIE, root)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert "deleted" in result.stderr


def test_files_that_were_away_while_being_indexed_are_read_when_they_return(root, index):
    away = root.rename(root.with_name("away"))
    assert index.tasks == []
    away.rename(root)
    assert len(open_index(open_vault(root)).tasks) == 4


def test_a_passing_read_error_is_not_remembered(root, index, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    with monkeypatch.context() as failing_disk:
        failing_disk.setattr("reverie.vault.files.open", fail, raising=False)
        assert index.problems
        assert recall(index, "fence") == []
    later = open_index(open_vault(root))
    assert (len(later.tasks), later.problems) == (4, [])
    assert recall(later, "fence")


@pytest.mark.parametrize("junk", [b"", b"junk" * 20_000], ids=["emptied", "overwritten"])
def test_junk_in_the_cache_of_an_open_app_costs_only_time(root, state, http, reverie, junk):
    cache = cache_file(open_vault(root))
    for word in ("barley", "millet"):
        assert http.post("api/search", json={"query": "seeds"}).json()["hits"]
        for file in cache.parent.glob(f"{cache.name}*"):
            file.write_bytes(junk)
        write(state / "new.md", task_text(word))
        until(lambda word=word: http.post("api/search", json={"query": word}).json()["hits"])
        assert word in reverie("recall", word).stdout


@pytest.mark.parametrize(("limit", "most"), [("watches", 1), ("instances", 0)])
def test_the_app_follows_the_files_when_inotify_is_used_up(root, state, confined, limit, most):
    # Within a user namespace, this file holds that namespace's own limit.
    command = confined(f"echo {most} > /proc/sys/user/max_inotify_{limit}")
    with running_app(root, command) as http:
        for title in ("first", "again", "third"):
            write(state / "new.md", task_text(title))
            until(lambda title=title: title in titles(http))
