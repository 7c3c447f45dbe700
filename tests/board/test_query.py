import pytest

from reverie.board.checks import typed_filters
from reverie.board.page import board
from reverie.board.query import select
from reverie.board.quick_add import add_sub_task, quick_add
from reverie.board.views import DEFAULTS
from reverie.errors import ReverieError
from reverie.tasks.context import Context
from reverie.tasks.find import find_task
from tests.support.vaults import day, task_text, write


def filters(index, typed):
    return typed_filters([tuple(word.split("=")) for word in typed.split()], index)


def listed(index, settings):
    return " ".join(
        task.id.removeprefix("task_") for task in select(DEFAULTS | settings, Context(index))
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", "fence gate seeds jars"),
        ("status!=Done", "fence gate seeds"),
        ("priority=high,low", "gate seeds"),
        ("assignee=@me", "fence gate"),
        ("assignee=ada assignee!=bo", "gate"),
        ("assignee=none", "jars"),
        ("tags=OUTDOOR", "fence gate"),
        ("tags=person:bo", "fence seeds"),
        ("version=@current", "fence gate"),
        ("version=@completed,none", "seeds jars"),
        ("due=overdue", "fence"),
        ("due=today", ""),
        ("due=risk", "fence gate"),
        ("due=has", "fence gate jars"),
        ("due=none", "seeds"),
        ("due=-1w..tomorrow", "fence"),
        ("updated=..2020-01-01", "gate"),
        ("rice=3", "fence"),
        ("rice=3.1", ""),
        ("search=CREME", "seeds"),
        ("source=reverie", "fence gate seeds jars"),
        ("source!=reverie", ""),
        ("folder=./_Reverie/", "fence gate seeds jars"),
        ("folder=_reverie\\state", "fence gate seeds jars"),
        ("folder=_rev", ""),
    ],
)
def test_filters(index, typed, expected):
    assert listed(index, filters(index, typed)) == expected


@pytest.mark.parametrize(
    ("by", "direction", "expected"),
    [
        ("priority", "desc", "fence gate jars seeds"),
        ("due", "asc", "jars fence gate seeds"),
        ("name", "desc", "jars seeds gate fence"),
    ],
)
def test_sorting(index, by, direction, expected):
    assert listed(index, {"sortBy": by, "sortDir": direction}) == expected


def test_me_comes_from_the_config_before_git_and_nobody_matches_nothing(index, state, user):
    (user / "gitconfig").unlink()
    assert listed(index, filters(index, "assignee=@me")) == ""
    write(state / "config.local.json", {"me": "Bo Finch"})
    index.refresh()
    assert listed(index, filters(index, "assignee=@me")) == "fence seeds"


def test_a_task_stands_under_each_assignee_and_a_barred_lane_is_hidden(index):
    draft = {"groupBy": "assignee", "subGroupBy": "status", **filters(index, "status!=completed")}
    grid = board(index, "all", {"all": draft}, 0).grid
    assert [(group.label, group.count) for group in grid.columns] == [
        ("Ada Wren", 2),
        ("Bo Finch", 2),
        ("Unassigned", 0),
    ]
    assert [group.value for group in grid.lanes] == ["todo", "in_progress", "in_review"]
    assert grid.cells[1] == [["_reverie/state/mend-the-fence.md"]] * 2 + [[]]


def test_quick_add_inherits_the_cell_and_the_filters(index):
    draft = filters(index, "assignee=@me tags=shed priority!=medium,critical due=today")
    task = find_task(
        index, quick_add(index, "Oil hinges", "vsprint", draft, {"status": "in_review"}).result
    )
    assert (task.status, task.version, task.assignees, task.tags, task.priority, task.due) == (
        "in_review",
        "v2",
        ("ada",),
        ("shed",),
        "high",
        day(0),
    )


@pytest.mark.parametrize(
    ("typed", "cell", "version"),
    [
        ("", {}, "v2"),
        ("version!=v1", {}, "v2"),
        ("version!=@current", {}, None),
        ("version=none", {}, None),
        ("", {"version": "none"}, None),
        ("", {"version": "v1"}, "v1"),
    ],
)
def test_a_new_task_is_in_the_active_version_unless_its_place_says_not(index, typed, cell, version):
    added = quick_add(index, "Rake", "all", filters(index, typed), cell).result
    assert find_task(index, added).version == version


def test_a_sub_task_starts_with_its_parents_version(index):
    task = find_task(index, add_sub_task(index, "Buy a brush", "Paint the gate").result)
    assert (task.parent, task.version, task.status) == ("task_gate", "v2", "todo")


def test_a_custom_field_groups_filters_and_is_inherited(index, root, state, reverie):
    declared = "---\ncustom_fields:\n  - {name: Work hours, key: workHours, type: number}\n---\n"
    template = write(root / "_reverie/overrides/task.md", declared)
    for name, hours in {"dig": 10, "sow": 2}.items():
        fields = f"{{workHours: {hours}}}"
        write(state / f"{name}.md", task_text(name, id=f"task_{name}", custom_fields=fields))
    view = ["--personal", "--group-by", "Work hours", "--filter", "custom.workhours!=none"]
    reverie("views", "save", "Hours", *view)
    index.refresh()
    view_id = board(index, None, {}, 0).tabs[-1].view.id
    grid = board(index, view_id, {}, 0).grid
    assert [(group.label, group.count) for group in grid.columns] == [("2", 1), ("10", 1)]
    added = quick_add(index, "Rake", view_id, {}, {"custom.workHours": "2"}).result
    assert find_task(index, added).custom == {"workHours": "2"}

    template.unlink()
    index.refresh()
    assert "does not declare" in board(index, view_id, {}, 0).tabs[-1].fault
    with pytest.raises(ReverieError, match="Cannot filter"):
        filters(index, "custom.workHours=2")
    reverie("views", "save", "Hours", "--personal", "--filter", "custom.workHours=")
    index.refresh()
    assert board(index, view_id, {}, 0).tabs[-1].count == 7


def test_a_cancelled_task_is_not_overdue(state, reverie):
    for status in ("Canceled", "blocked"):
        (state / f"{status}.md").write_text(f"---\nstatus: {status}\ndue_date: 2001-01-01\n---\n")
    reverie("views", "save", "Late", "--personal", "--filter", "due=overdue")
    for shown in (reverie("tasks", "list", "--view", "Late"), reverie("snapshot")):
        assert "blocked" in shown.stdout
        assert "cancel" not in shown.stdout.lower()
