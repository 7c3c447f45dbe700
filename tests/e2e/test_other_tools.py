"""Tasks that other tools own, on the board."""

from playwright.sync_api import expect

from tests.support.board import (
    button,
    card,
    choose,
    column,
    pick,
    press,
    set_layout,
    titles,
    until_file_has,
)
from tests.support.processes import serving, until
from tests.support.vaults import read, write

KANBAN = """---
kanban-plugin: board
---

## Ideas

- [ ] Pond
- [ ] Bench

## Doing

## Waiting on Bo

## Done

- [x] Gravel
"""


def test_tasks_of_other_tools_show_their_lanes_their_limits_and_their_line(visit, tmp_path):
    kanban = write(tmp_path / "vault/plans/Yard.md", KANBAN)
    write(tmp_path / "vault/daily/2030/Monday.md", "# Monday\n\n- [ ] Call the quarry\n")
    with serving(tmp_path / "vault") as server:
        page = visit(server.url)
        button(page, "Filter").click()
        choose(page, "Folder")
        choose(page, "plans")
        press(page, "Escape")
        lanes = ["Ideas", "Doing", "Waiting on Bo", "Done"]
        expect(page.locator(".group-name")).to_have_text(lanes)
        expect(titles(page, "Ideas")).to_have_text(["Pond", "Bench"])
        card(page, "Bench").focus()
        press(page, "Alt+ArrowUp")
        until_file_has(kanban, "- [ ] Bench\n- [ ] Pond\n")
        expect(card(page, "Bench")).to_be_focused()
        card(page, "Pond").drag_to(column(page, "Waiting on Bo"))
        until(lambda: read(kanban).index("Pond") > read(kanban).index("Waiting"))

        button(page, "Clear the Folder filter").click()
        card(page, "Call the quarry").click()
        expect(page.get_by_text("Checkbox tasks have no place for")).to_contain_text("RICE")
        card(page, "Call the quarry").get_by_role("button", name="Monday").click()
        until(lambda: page.evaluate("location.hash").endswith("Monday.md&line=3"))


def test_the_panel_and_the_selection_follow_a_checkbox_that_is_renamed(visit, tmp_path):
    note = write(tmp_path / "vault/Monday.md", "- [ ] Call the quarry\n- [ ] Rake\n")
    with serving(tmp_path / "vault") as server:
        page = visit(server.url)
        card(page, "Call the quarry").click(modifiers=["Control"])
        card(page, "Call the quarry").click()
        expect(page.get_by_text("This task is line 1 of a note.")).to_be_visible()
        page.get_by_label("Title", exact=True).fill("Visit the quarry")
        press(page, "Enter")
        expect(card(page, "Visit the quarry")).to_have_attribute("aria-current", "true")
        expect(page.get_by_text("1 selected")).to_be_visible()
        button(page, "Priority: none").click()
        pick(page, "high")
        until_file_has(note, "- [ ] Visit the quarry ⏫\n- [ ] Rake\n")
        expect(page.get_by_role("alert")).to_have_count(0)
        card(page, "Visit the quarry").focus()
        press(page, "Control+z", "Control+z")
        expect(card(page, "Call the quarry")).to_have_attribute("aria-current", "true")
        press(page, "Control+Shift+z")
        expect(card(page, "Visit the quarry")).to_have_attribute("aria-current", "true")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_cancelled_task_is_not_overdue(visit, tmp_path):
    write(tmp_path / "vault/Monday.md", "- [-] Pond 📅 2020-01-01\n- [ ] Rake 📅 2020-01-01\n")
    with serving(tmp_path / "vault") as server:
        page = visit(server.url)
        expect(card(page, "Rake")).to_contain_text("overdue")
        expect(card(page, "Pond")).to_contain_text("Jan 1, 2020")


def test_a_bulk_edit_names_the_tasks_that_cannot_hold_the_field(visit, root, state):
    (root / ".obsidian").mkdir()
    note = write(root / "Monday.md", "- [ ] Call the quarry\n")
    with serving(root) as server:
        page = visit(server.url)
        card(page, "Call the quarry").click(modifiers=["Control"])
        card(page, "Sort seeds").click(modifiers=["Control"])
        press(page, "r")
        expect(page.get_by_role("note")).to_contain_text("so 1 task will not change")
        page.get_by_label("reach", exact=True).fill("7")
        press(page, "Enter")
        until_file_has(state / "sort-seeds.md", "reach: 7")
        assert read(note) == "- [ ] Call the quarry\n"


def test_a_title_shows_without_markup_and_a_drop_sets_what_the_format_can_hold(visit, tmp_path):
    written = "Ask [[Bo Finch|Bo]] about **gravel**"
    note = write(tmp_path / "vault/Monday.md", f"- [ ] {written} 🔽\n")
    with serving(tmp_path / "vault") as server:
        page = visit(server.url)
        card(page, "Ask Bo about gravel").click()
        expect(page.get_by_label("Title", exact=True)).to_have_value(written)
        expect(page.get_by_text("Checkbox tasks have no place for")).to_contain_text("Urgency")
        button(page, "Close task").click()
        set_layout(page, "Eisenhower")
        card(column(page, "Leave for later"), "Ask Bo about gravel").drag_to(column(page, "Do now"))
        expect(page.get_by_text("Checkbox tasks have no place for urgency")).to_be_visible()
        until(lambda: read(note) == f"- [ ] {written} ⏫\n")
        expect(card(column(page, "Schedule"), "Ask Bo about gravel")).to_be_visible()
