import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from reverie.errors import ReverieError
from reverie.formats.releases import ChangelogEntry
from reverie.index.saving import revert
from reverie.memory import changelog, release_edit
from reverie.memory.release_notes import release_notes
from reverie.memory.releases import plan_of, version_order
from reverie.tasks.context import Context
from reverie.tasks.edit import set_fields
from tests.support.vaults import day, read, read_json, snapshot, task_text, view_config, write


@pytest.fixture
def core(root):
    return root / "_reverie/core"


def listed(reverie, *command):
    return json.loads(reverie(*command, "--json").stdout)


def add(index, text, **fields):
    return changelog.add_entry(index, ChangelogEntry(description=text, **fields)).result


def test_from_planning_to_released(reverie, core):
    reverie("tasks", "set", "task_gate", "status=completed")
    reverie(
        "changelog",
        "add",
        "It shuts",
        "--type",
        "Bug",
        "--scope",
        "gate",
        "--ref",
        "task:task_gate",
    )
    shown = listed(reverie, "releases", "show")
    assert (shown["version"], shown["done"], shown["total"]) == ("v2", 1, 2)
    assert [task["id"] for task in shown["blockers"]] == ["task_fence"]
    assert "Mend the fence" in reverie("releases", "ship", fails=True).stderr

    assert reverie("releases", "ship", "--move-to", "v3").stdout == "Released v2. v3 is active.\n"
    rows = [
        (it["version"], it["status"], it["total"]) for it in listed(reverie, "releases", "list")
    ]
    assert rows == [("v3", "planning", 1), ("v2", "released", 1), ("v1", "released", 1)]
    release = read_json(core / "RELEASES.json")[1]
    assert (release["date"], release["tasks"]) == (day(0), ["task_gate"])
    assert release["changelog"] == read_json(core / "CHANGELOG.json")
    assert listed(reverie, "changelog", "list", "--unreleased") == []
    assert reverie("releases", "notes", "2").stdout == (
        f"# v2 ({day(0)})\n\n## Fixed\n\n- **gate:** It shuts\n\nContributors: Ada Wren.\n"
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda index: release_edit.ship(index, "v2", move_to="v3"),
        lambda index: release_edit.change_version(index, "v2", name="Spring"),
        lambda index: release_edit.delete_version(index, "v2"),
        lambda index: release_edit.reopen(index, "v1"),
    ],
)
def test_each_change_is_one_undo(root, index, change):
    add(index, "Dug")
    before = snapshot(root)
    saved = change(index)
    assert snapshot(root) != before
    revert(index, saved.changes)
    assert snapshot(root) == before


@pytest.mark.parametrize("name", ["V2", "1.10"])
def test_a_new_name_reaches_tasks_views_and_the_active_version(root, index, name):
    config = view_config({"version": {"inc": ["v2", "v1"], "exc": []}})
    board = root / "_reverie/overrides/board.json"
    write(board, {"views": [{"id": "a", "name": "A", "config": config}]})
    release_edit.change_version(index, "v2", name=name)
    assert [task.version for task in plan_of(index).tasks] == [name, name]
    assert read_json(board)["views"][0]["config"]["filters"]["version"]["inc"] == [name, "v1"]


def test_deleting_a_version_keeps_its_tasks(index):
    release_edit.delete_version(index, "v2")
    assert sorted(task.version or "" for task in index.tasks) == ["", "", "", "v1"]
    assert Context(index).current_version is None


@pytest.mark.parametrize("name", ["", "V2", "@current", "none", "x" * 101])
def test_a_bad_name_is_refused(index, core, name):
    before = snapshot(core)
    with pytest.raises(ReverieError):
        release_edit.add_version(index, name)
    assert snapshot(core) == before


def test_an_open_sub_task_blocks_its_parents_version(index, state):
    write(state / "hinge.md", task_text("Oil the hinge", parent_task="task_gate", priority="low"))
    index.refresh()
    titles = [task.title for task in plan_of(index).blockers]
    assert titles == ["Mend the fence", "Paint the gate", "Oil the hinge"]


def test_a_version_that_only_tasks_name_can_be_made_active(index):
    set_fields(index, "task_seeds", {"version": "v9"})
    assert plan_of(index, "v9").release.status == "unlisted"
    release_edit.activate(index, "v9")
    assert Context(index).current_version == "v9"


def test_shipping_leaves_another_versions_entries_and_an_edit_reaches_the_copy(index):
    set_fields(index, "task_seeds", {"version": "v9"})
    add(index, "Later", references=["task:Sort seeds"])
    entry = add(index, "Typo <b>", breaking=True)
    release_edit.ship(index, "v2", anyway=True)
    changelog.change_entry(index, entry, ChangelogEntry(**vars(entry) | {"description": "A <b>"}))
    plan = plan_of(index, "v2")
    assert plan.release.breaking
    notes = release_notes(Context(index), plan, plan.release.changelog)
    assert "## Breaking changes\n\n- A \\<b>\n\nContributors" in notes


def test_versions_sort_as_numbers():
    names = ["0.9", "v0.10", "1.0.0-beta.2", "1.0.0-rc.1", "1.0.0", "1.0.1", "Backlog"]
    assert sorted({*names}, key=version_order) == names


def test_an_entry_is_added_around_what_a_person_typed(index, core):
    typed = (
        '{"date": "2020/1/5", "type": "Fix", "description": "é", "authors": "ada, bo", "x": 1.10}'
    )
    file = write(core / "CHANGELOG.json", f'\ufeff{{"entries": [\r\n\t{typed}\r\n]}}')
    add(index, "New")
    assert read(file).startswith('\ufeff{"entries": [\r\n\t{\r\n\t\t"date"')
    assert read(file).endswith(f",\r\n\t{typed}\r\n]}}")
    new, old = changelog.select(index)
    assert (new.authors, old.date, old.type, old.authors) == (
        ["ada"],
        "2020-01-05",
        "fix",
        ["ada", "bo"],
    )


def test_a_broken_file_is_named_and_left_alone(reverie, core):
    for name, command in (("CHANGELOG", "changelog"), ("RELEASES", "releases")):
        file = write(core / f"{name}.json", '[\n{"date": ')
        for words in (["add", "x"], ["list"]):
            error = reverie(command, *words, fails=True).stderr
            assert f"{name}.json, line 2: its JSON is cut off" in error
        assert read(file) == '[\n{"date": '


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "shiny"}, "not one of feat"),
        ({"date": "someday"}, "Cannot set the date"),
        ({"references": ["gate"]}, "must start with"),
        ({"references": ["task:nothing"]}, "nothing"),
    ],
)
def test_a_bad_entry_is_refused(index, core, fields, cause):
    with pytest.raises(ReverieError, match=cause):
        add(index, "Dug", **fields)
    assert not (core / "CHANGELOG.json").exists()


def test_an_edit_of_an_entry_changes_only_that_value(index, core):
    typed = '[{"date":"2020/1/5",  "description":"Dgu", "x": 1.10}, {"description": "b"}]'
    file = write(core / "CHANGELOG.json", typed)
    index.refresh()
    old = changelog.select(index)[0]
    changelog.change_entry(index, old, ChangelogEntry(**vars(old) | {"description": "Dug"}))
    assert read(file) == typed.replace("Dgu", "Dug")


def test_words_and_dates_as_people_type_them(index, core):
    log = [{"date": "spring", "type": "Feature."}, {"date": "21/2/2020", "type": "Security"}]
    write(core / "CHANGELOG.json", log)
    write(core / "RELEASES.json", [{"version": "v2", "status": "In Progress"}])
    index.refresh()
    entries = [(it.date, it.type) for it in changelog.select(index)]
    assert entries == [("2020-02-21", "security"), ("spring", "feat")]
    assert Context(index).current_version == "v2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n{"date": "3/9/2030"}]', "line 2: “3/9/2030” could be day first or month first"),
        ("[{},\n]", "comma"),
        ("// mine\n[]", "comments are not allowed"),
        ("```json\n[]\n```", "code fence"),
    ],
)
def test_doubt_names_its_cause(index, core, text, cause):
    write(core / "CHANGELOG.json", text)
    index.refresh()
    with pytest.raises(ReverieError, match=cause):
        changelog.select(index)


def test_entries_added_at_once_are_all_kept(reverie, core):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: reverie("changelog", "add", text), "abcd"))
    assert sorted(it["description"] for it in read_json(core / "CHANGELOG.json")) == [*"abcd"]
