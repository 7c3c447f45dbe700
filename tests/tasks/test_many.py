"""Bulk edits, manual order, sub-tasks and custom fields."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import ReverieError
from reverie.formats.ranks import rank_between
from reverie.formats.task import manual_key
from reverie.index.saving import revert
from reverie.tasks import edit
from reverie.tasks.find import find_task
from reverie.tasks.move import move_tasks
from tests.support.vaults import read, snapshot, task_text, write

TEMPLATE = """\
---
custom_fields:
  - {name: Room, type: select, options: [Attic, Shed], required: true}
  - {name: Cost in euros, key: cost, type: number}
---
"""


def order(index):
    return [task.key for task in sorted(index.tasks, key=manual_key)]


@given(st.text(min_size=1), st.text(min_size=1))
def test_a_rank_lies_between_any_two_keys(one, other):
    low, high = sorted(f"{it.replace(' ', '')} x".lstrip() for it in (one, other))
    if low != high and min(low + high) >= " ":
        assert low < rank_between(low, high) + " x" < high


def test_every_drop_lands_in_place_and_changes_one_file(folder):
    for n in range(3):
        folder.put(f"Typed {n}.md", "---\ntype: task\n---\n")
        folder.put(f"_reverie/state/own-{n}.md", task_text(f"Own {n}"))
        folder.put(f"backlog/tasks/task-{n}.md", f"---\nid: task-{n}\nstatus: To Do\n---\n")
    wanted, chance = order(folder.index), random.Random(1)
    for _ in range(80):
        key = wanted.pop(chance.randrange(len(wanted)))
        at = chance.choice([0, 1, 1, chance.randint(0, len(wanted))])
        after, before = [None, *wanted, None][at : at + 2]
        assert len(folder.drop(key, after, before).changes) <= 1
        wanted.insert(at, key)
        assert order(folder.index) == wanted


def test_several_cards_are_dropped_in_the_given_order(index):
    fence, gate, seeds, jars = order(index)
    move_tasks(index, {jars: {"status": "todo"}, fence: {"status": "todo"}}, gate, seeds)
    assert order(index) == [gate, jars, fence, seeds]
    assert {task.status for task in index.tasks} == {"todo"}


def test_a_bulk_edit_is_all_or_nothing_and_one_undo(index, root, state):
    write(root / "backlog/tasks/task-1.md", "---\nid: task-1\ntitle: Oil\n---\n")
    edit.add_log(index, "task_gate", "x")
    index.refresh()
    before = snapshot(state)
    with pytest.raises(ReverieError, match="urgency on “Oil”"):
        edit.set_many(index, {name: {"urgency": "low"} for name in ("task_gate", "task-1")})
    assert snapshot(state) == before
    saved = edit.set_many(index, {name: {"tags+": "a"} for name in ("task_gate", "task_seeds")})
    assert [find_task(index, key).tags for key in saved.result] == [("outdoor", "a"), ("a",)]
    revert(index, saved.changes)
    assert snapshot(state) == before


def test_a_parent_is_stored_by_id_and_never_makes_a_circle(index, state):
    edit.set_fields(index, "task_seeds", {"parent": "Paint the gate"})
    assert "parent_task: task_gate\n" in read(state / "sort-seeds.md")
    with pytest.raises(ReverieError, match="its own parent"):
        edit.set_fields(index, "task_gate", {"parent": "task_seeds"})
    with pytest.raises(ReverieError, match="its own parent"):
        edit.set_many(
            index, {"task_jars": {"parent": "task_fence"}, "task_fence": {"parent": "task_jars"}}
        )


def test_custom_fields_are_checked_and_written_one_by_one(index, root, state):
    write(root / "_reverie/overrides/task.md", TEMPLATE)
    index.refresh()
    before = read(state / "sort-seeds.md")
    edit.set_fields(index, "task_seeds", {"Cost in euros": "2.50"})
    edit.set_fields(index, "task_seeds", {"custom.cost": ""})
    assert read(state / "sort-seeds.md") == before
    edit.set_fields(index, "task_seeds", {"custom.cost": "3", "room": "shed"})
    assert "custom_fields:\n  cost: 3\n  room: Shed\n" in read(state / "sort-seeds.md")
    assert find_task(index, "task_seeds").custom == {"cost": "3", "room": "Shed"}
    for changes, cause in [
        ({"room": "Roof"}, "not one of Attic, Shed"),
        ({"room": ""}, "cannot be empty"),
        ({"cost": "much"}, "not a number"),
        ({"custom.size": "1"}, "custom.room, custom.cost"),
    ]:
        with pytest.raises(ReverieError, match=cause):
            edit.set_fields(index, "task_seeds", changes)
