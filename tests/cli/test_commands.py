import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.processes import git
from tests.support.vaults import day, read, read_json, snapshot, task_text, write


def titles(reverie, *options):
    return [
        task["title"] for task in json.loads(reverie("tasks", "list", "--json", *options).stdout)
    ]


def test_listing_has_the_documented_shape_and_writes_nothing(root, reverie):
    before = snapshot(root)
    assert json.loads(reverie("tasks", "list", "--json").stdout)[1] == {
        "id": "task_gate", "title": "Paint the gate", "status": "todo", "priority": "high", "urgency": "medium",
        "tags": ["outdoor"], "assignees": ["ada"], "version": "v2", "start": None, "due": day(3),
        "path": "_reverie/state/paint-the-gate.md", "source": "reverie",
    }  # fmt: skip
    assert (
        len(titles(reverie)),
        len(titles(reverie, "--all")),
        len(titles(reverie, "--view", "all tasks")),
    ) == (3, 4, 4)
    assert snapshot(root) == before


def test_create_set_log_show(reverie):
    reverie("tasks", "create", "Полить цветы", "tags=a,b", "due=tomorrow")
    reverie("tasks", "set", "полить-цветы", "status=In Progress", "tags-=a")
    reverie("tasks", "log", "Полить цветы", "Half done")
    shown = json.loads(reverie("tasks", "show", "полить-цветы.md", "--json").stdout)
    assert (shown["status"], shown["tags"], shown["due"], shown["version"]) == (
        "in_progress",
        ["b"],
        day(1),
        "v2",
    )
    assert "- Half done" in reverie("tasks", "show", shown["id"]).stdout


def test_views_are_saved_listed_reset_and_deleted(reverie):
    reverie(
        "views",
        "save",
        "Soon",
        "--personal",
        "--filter",
        "due=has",
        "--filter",
        "status!=completed",
        "--sort",
        "due",
    )
    reverie(
        "views", "save", "Sprint", "--personal", "--filter", "assignee=bo", "--group-by", "priority"
    )
    assert titles(reverie, "--view", "Soon") == ["Mend the fence", "Paint the gate"]
    assert titles(reverie, "--view", "Sprint") == ["Mend the fence"]
    assert json.loads(reverie("views", "list", "--json").stdout)[1] == {
        "id": "vsprint", "name": "Sprint", "scope": "shared", "layout": "board", "group_by": "priority",
        "overridden": ["filters.assignee", "groupBy"],
    }  # fmt: skip
    reverie("views", "reset", "Sprint")
    reverie("views", "delete", "Soon")
    assert len(titles(reverie, "--view", "Sprint")) == 2
    assert "Soon" not in reverie("views", "list").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tasks", "set", "Paint", "status=done"], "No task has"),
        (["tasks", "set", "task_gate", "done"], "FIELD=VALUE"),
        (["tasks", "list", "--view", "Nope"], "There are: All Tasks, Sprint"),
        (["views", "save", "X"], "--shared or --personal"),
        (["views", "save", "X", "--shared", "--group-by", "colour"], "groupBy cannot be"),
        (
            ["views", "save", "X", "--shared", "--filter", "due=soon"],
            "or as today, tomorrow, friday, +3d",
        ),
        (["-C", "missing", "tasks", "list"], "does not exist"),
        (["nonsense"], "No such command"),
    ],
)
def test_a_failure_is_one_line(reverie, arguments, cause):
    result = reverie(*arguments, fails=True)
    assert cause in result.stderr
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)


def test_a_broken_task_is_named_and_left_alone(reverie, state):
    text = '---\nname: Sort bulbs\ndescription: "never closed\nstatus: todo\n---\nBody\n'
    file = write(state / "bulbs.md", text)
    assert "bulbs.md, line 3" in reverie("tasks", "list").stderr
    assert "never closed" in reverie("tasks", "set", "bulbs", "status=completed", fails=True).stderr
    assert read(file) == text


def test_a_title_cannot_send_codes_to_the_terminal(reverie, state):
    write(state / "x.md", task_text('"\\e]0;owned\\a"'))
    assert "\ufffd]0;owned\ufffd" in reverie("tasks", "list").stdout


def test_a_plain_folder_gets_its_home_at_the_first_save(tmp_path, reverie):
    folder = write(tmp_path / "plain/note.md", "x").parent
    reverie("tasks", "list", cwd=folder)
    reverie("tasks", "create", "X", "due=never", cwd=folder, fails=True)
    assert list(snapshot(folder)) == ["note.md"]
    reverie("tasks", "create", "X", cwd=folder)
    assert read_json(folder / "_reverie/overrides/config.json") == {"notes": ["."]}


def test_init_creates_a_home_once_and_leaves_dreamcontexts_as_it_is(tmp_path, root, reverie):
    (tmp_path / "new").mkdir()
    reverie("-C", tmp_path / "new", "init")
    assert "state/board.local.json" in read(tmp_path / "new/_reverie/.gitignore")
    (root / "_reverie").rename(root / "_dream_context")
    before = snapshot(root)
    assert "already has _dream_context" in reverie("init").stdout
    assert len(titles(reverie)) == 3
    assert snapshot(root) == before


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_today_is_the_users_own_day(reverie, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    created = json.loads(reverie("tasks", "create", "X", "due=today", "--json").stdout)
    assert created["due"] == datetime.now(ZoneInfo(zone)).date().isoformat()


def test_tasks_made_in_two_clones_merge(root, tmp_path, reverie):
    git(root, "init")
    git(root, "add", "-A")
    git(root, "commit", "-m", "Start")
    git(tmp_path, "clone", root, "other")
    for clone, title in ((root, "Oil hinges"), (tmp_path / "other", "Rake leaves")):
        reverie("tasks", "create", title, cwd=clone)
        git(clone, "add", "-A")
        git(clone, "commit", "-m", title)
    git(root, "pull", "--no-rebase", "--no-edit", tmp_path / "other")
    assert len({task["id"] for task in json.loads(reverie("tasks", "list", "--json").stdout)}) == 5


def test_a_mistyped_command_gets_one_line_that_helps(reverie):
    failed = reverie("task", "list", fails=True)
    assert failed.returncode == 2
    assert failed.stderr == (
        "reverie: No such command 'task'. Did you mean 'tasks'? See: reverie --help\n"
    )


def test_a_folder_in_the_home_stands_for_its_vault(reverie, state):
    assert reverie("-C", state, "tasks", "list").stdout == reverie("tasks", "list").stdout != ""
