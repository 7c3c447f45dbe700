import pytest

from reverie.errors import ReverieError
from reverie.index.saving import revert
from reverie.notes.text import TextEdit
from reverie.tasks import edit
from reverie.tasks.body import read_body, save_body
from reverie.tasks.find import find_task
from tests.support.vaults import day, read, snapshot, task_text, write


def test_completing_changes_the_status_and_the_stamp_only(index, state):
    before = read(state / "paint-the-gate.md")
    edit.set_fields(index, "task_gate", {"status": "Done"})
    expected = before.replace("status: todo", "status: completed").replace(
        "updated_at: '2020-01-01'", f"updated_at: '{day(0)}'"
    )
    assert read(state / "paint-the-gate.md") == expected


def test_setting_what_is_already_so_writes_nothing(index):
    assert (
        edit.set_fields(index, "task_gate", {"priority": "High", "tags+": "OUTDOOR"}).changes == []
    )


@pytest.mark.parametrize(
    ("changes", "field", "value"),
    [
        ({"title": "Paint: the #1 gate"}, "title", "Paint: the #1 gate"),
        ({"description": "two\nlines"}, "description", "two\nlines"),
        ({"due": "+2w"}, "due", day(14)),
        ({"due": ""}, "due", None),
        ({"tags": "a, b"}, "assignees", ("ada",)),
        ({"tags+": "person:bo"}, "assignees", ("ada", "bo")),
        ({"assignees-": "@me", "assignees+": "Bo Finch"}, "assignees", ("bo",)),
        ({"version": "V1"}, "version", "v1"),
        ({"parent": "Sort seeds"}, "parent", "task_seeds"),
        ({"reach": "4", "impact": "2", "confidence": "50%", "effort": "0.5"}, "rice", 8),
    ],
)
def test_each_field_can_be_set(index, changes, field, value):
    edit.set_fields(index, "task_gate", changes)
    assert getattr(find_task(index, "task_gate"), field) == value


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"status": "dnoe"}, "not one of"),
        ({"colour": "red"}, "not a field"),
        ({"title": " "}, "cannot be empty"),
        ({"priority": "low", "start": "+9d"}, "after the due date"),
        ({"parent": "task_gate"}, "own parent"),
        ({"impact": "9"}, "between 1 and 5"),
    ],
)
def test_a_bad_value_is_refused_whole(index, state, changes, cause):
    before = read(state / "paint-the-gate.md")
    with pytest.raises(ReverieError, match=cause):
        edit.set_fields(index, "task_gate", changes)
    assert read(state / "paint-the-gate.md") == before


def test_a_field_edit_applies_to_the_file_as_it_is_now(index, state):
    write(state / "sort-seeds.md", task_text("Sort seeds", id="task_seeds", tags="[fresh]"))
    edit.set_fields(index, "task_seeds", {"tags+": "mine"})
    assert find_task(index, "task_seeds").tags == ("fresh", "mine")


def test_a_shared_id_lists_both_and_writes_to_neither(index, state):
    write(state / "copy.md", read(state / "sort-seeds.md"))
    index.refresh()
    assert len(index.tasks) == 5
    with pytest.raises(ReverieError, match=r"copy\.md.*sort-seeds\.md"):
        edit.set_fields(index, "task_seeds", {"priority": "high"})
    assert (
        edit.set_fields(index, "copy.md", {"priority": "high"}).result == "_reverie/state/copy.md"
    )


def test_a_new_task_never_takes_another_files_name(index, state):
    broken = write(state / "Weed.md", '---\nname: "')
    keys = [edit.create_task(index, "Weed", {}).result for _ in range(2)]
    assert keys == ["_reverie/state/weed-2.md", "_reverie/state/weed-3.md"]
    assert read(broken) == '---\nname: "'
    assert len({task.id for task in index.tasks}) == 6


def test_a_new_task_follows_the_teams_template(index, root):
    write(
        root / "_reverie/overrides/task.md",
        "---\na: b\n---\n## Goal\n\n## Agent Instructions\nSecret\n",
    )
    body = read_body(index, find_task(index, edit.create_task(index, "Weed", {}).result)).text
    assert body == f"\n## Goal\n\n## Changelog\n\n### {day(0)} - Created\n- Task created.\n"


def test_a_feature_lists_its_tasks(index, root):
    feature = write(root / "_reverie/knowledge/features/yard.md", "---\nrelated_tasks: [x]\n---\n")
    index.refresh()
    edit.set_fields(index, "task_gate", {"feature": "Yard"})
    assert "[x, paint-the-gate]" in read(feature)
    edit.set_fields(index, "task_gate", {"feature": None})
    assert "[x]" in read(feature)


def test_undoing_a_deletion_restores_bytes_and_mode(index, state):
    edit.add_log(index, "task_gate", "x")
    (state / "sort-seeds.md").chmod(0o600)
    before = snapshot(state)
    deleted = edit.delete_task(index, "task_seeds")
    assert read(state / ".trash/sort-seeds.md").encode() == before["sort-seeds.md"]
    revert(index, deleted.changes)
    assert snapshot(state) == before | {".trash": False}
    assert (state / "sort-seeds.md").stat().st_mode & 0o777 == 0o600


def test_undo_keeps_later_edits_and_refuses_to_overwrite_one(index):
    first = edit.set_fields(index, "task_seeds", {"priority": "high", "status": "completed"})
    edit.set_fields(index, "task_seeds", {"title": "Sow seeds"})
    undone = revert(index, first.changes)
    task = find_task(index, "task_seeds")
    assert (task.title, task.priority, task.status) == ("Sow seeds", "low", "todo")
    edit.set_fields(index, "task_seeds", {"priority": "critical"})
    with pytest.raises(ReverieError, match="Cannot undo"):
        revert(index, undone.changes)


def test_a_stale_body_is_merged_or_a_conflict(index, state):
    file = write(state / "sort-seeds.md", "---\r\nid: task_seeds\r\n---\r\none\r\ntwo\r\n")
    base = read_body(index, find_task(index, "task_seeds"))
    write(file, read(file).replace("two", "theirs"))

    def save(text, *base_text):
        return save_body(index, "task_seeds", TextEdit(text, base.hash, *base_text)).result.outcome

    assert save("mine\ntwo\n") == "stale"
    assert save("one\nmine\n", base.text) == "conflict"
    assert save("mine\ntwo\n", base.text) == "saved"
    assert read(file) == "---\r\nid: task_seeds\r\n---\r\nmine\r\ntheirs\r\n"
