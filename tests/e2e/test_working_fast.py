"""Manual order, bulk edits, sub-tasks and custom fields."""

import json

from playwright.sync_api import expect

from tests.support.board import (
    button,
    card,
    choose,
    column,
    pick,
    press,
    set_display,
    tab,
    titles,
    until_file_has,
)
from tests.support.processes import until
from tests.support.vaults import read, task_text, write

CUSTOM_FIELDS = """---
custom_fields:
  - {name: Bed, type: select, options: [North, South]}
  - {name: Hours, type: number}
---
"""


def texts(state):
    return {file.name: read(file) for file in state.glob("*.md")}


def test_a_drag_orders_a_column_by_changing_one_file(page, state, reverie):
    write(state / "weed.md", task_text("Weed"))
    expect(titles(page, "To do")).to_have_text(["Paint the gate", "Sort seeds", "Weed"])
    before = texts(state)
    card(page, "Weed").drag_to(card(page, "Sort seeds"), target_position={"x": 40, "y": 4})
    assert until(lambda: [n for n, text in texts(state).items() if text != before[n]]) == [
        "weed.md"
    ]
    card(page, "Mend the fence").drag_to(card(page, "Weed"), target_position={"x": 40, "y": 4})
    until_file_has(state / "mend-the-fence.md", "status: todo")
    order = ["Paint the gate", "Mend the fence", "Weed", "Sort seeds"]
    page.reload()
    expect(titles(page, "To do")).to_have_text(order)
    listed = json.loads(reverie("tasks", "list", "--view", "all", "--json").stdout)
    assert [task["title"] for task in listed if task["status"] == "todo"] == order


def test_the_keyboard_orders_and_undo_restores_the_file(page, state):
    before = texts(state)
    card(page, "Paint the gate").focus()
    press(page, "Alt+ArrowDown")
    until(lambda: texts(state) != before)
    expect(titles(page, "To do")).to_have_text(["Sort seeds", "Paint the gate"])
    expect(card(page, "Paint the gate")).to_be_focused()
    press(page, "Control+z")
    until(lambda: texts(state) == before)
    set_display(page, "Sort", "Title")
    card(page, "Paint the gate").focus()
    press(page, "Alt+ArrowDown")
    expect(button(page, "Sort by hand")).to_be_visible()
    assert texts(state) == before


def test_a_bulk_edit_is_one_step_to_undo_and_redo(page, state):
    before = texts(state)
    card(page, "Paint the gate").click(modifiers=["Control"])
    card(page, "Mend the fence").click(modifiers=["Shift"])
    bar = page.get_by_role("toolbar", name="Selected tasks")
    expect(bar).to_contain_text("3 selected")
    button(bar, "Tags").click()
    pick(page, "spring")
    until(lambda: sum("spring" in text for text in texts(state).values()) == 3)
    tagged = texts(state)
    assert "outdoor" in tagged["paint-the-gate.md"]
    press(page, "Escape", "Control+z")
    until(lambda: texts(state) == before)
    press(page, "Control+Shift+z")
    until(lambda: texts(state) == tagged)
    card(page, "Sort seeds").drag_to(column(page, "In review"))
    until(lambda: sum("in_review" in text for text in texts(state).values()) == 3)


def test_a_selection_never_reaches_a_hidden_task(page, state):
    card(page, "Sort seeds").focus()
    press(page, "Control+a")
    page.get_by_label("Search tasks").fill("outdoor")
    expect(page.get_by_text("2 selected")).to_be_visible()
    before = texts(state)
    card(page, "Paint the gate").focus()
    press(page, "Delete")
    until(lambda: sorted(texts(state)) == ["sort-seeds.md", "wash-jars.md"])
    button(page, "Undo").click()
    until(lambda: texts(state) == before)


def test_sub_tasks_and_a_feature_link(page, state, root):
    feature = write(
        root / "_reverie/knowledge/features/entrance.md",
        "---\nname: A fine entrance\ntype: feature\n---\n",
    )
    card(page, "Paint the gate").click()
    page.get_by_label("Add a sub-task").fill("Buy a brush")
    press(page, "Enter")
    until_file_has(state / "buy-a-brush.md", "parent_task: task_gate")
    assert "version: v2" in read(state / "buy-a-brush.md")
    page.get_by_label("Complete Buy a brush").check()
    until_file_has(state / "buy-a-brush.md", "status: completed")
    expect(card(page, "Paint the gate").get_by_title("Sub-tasks")).to_have_text("1/1")
    button(page, "Feature: none").click()
    choose(page, "A fine entrance")
    until_file_has(state / "paint-the-gate.md", "related_feature: entrance")
    until_file_has(feature, "paint-the-gate")
    button(page, "Buy a brush").click()
    button(page, "Open the parent").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("Paint the gate")


def test_custom_fields_are_set_grouped_and_filtered(page, state, root):
    write(root / "_reverie/overrides/task.md", CUSTOM_FIELDS)
    card(page, "Sort seeds").click()
    button(page, "Hours: none").click()
    pick(page, "3")
    expect(card(page, "Sort seeds")).to_contain_text("Hours: 3")
    button(page, "Close task").click()
    set_display(page, "Columns", "Bed")
    card(page, "Sort seeds").drag_to(column(page, "South"))
    until_file_has(state / "sort-seeds.md", "bed: South")
    button(page, "Filter").click()
    choose(page, "Hours")
    pick(page, "3")
    press(page, "Escape")
    button(page, "Save for everyone").click()
    until_file_has(root / "_reverie/overrides/board.json", "custom.hours")
    page.reload()
    expect(tab(page, "All Tasks").locator(".count")).to_have_text("1")
    expect(titles(page, "South")).to_have_text(["Sort seeds"])
