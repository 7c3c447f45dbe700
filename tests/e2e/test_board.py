import json
import shutil

from playwright.sync_api import expect

from tests.support.board import button, card, choose, column, set_display, tab, until_file_has
from tests.support.make_vault import make_vault
from tests.support.processes import serving, until
from tests.support.vaults import day, read, snapshot, task_text, write


def test_dragging_a_card_changes_its_status_and_undo_takes_it_back(page, state):
    file = state / "mend-the-fence.md"
    before = read(file)
    card(page, "Mend the fence").drag_to(column(page, "Completed"))
    until(lambda: read(file) == before.replace("in_progress", "completed"))
    page.keyboard.press("Control+z")
    until(lambda: read(file) == before)
    expect(card(column(page, "In progress"), "Mend the fence")).to_be_visible()
    page.keyboard.press("Control+Shift+z")
    until_file_has(file, "status: completed")


def test_dragging_across_lanes_sets_both_fields_and_keeps_other_assignees(page, state):
    set_display(page, "Swimlanes", "Assignee")
    card(page, "Paint the gate").drag_to(column(page, "In review, Bo Finch"))
    until_file_has(state / "paint-the-gate.md", "tags: [outdoor, 'person:bo']")
    assert "status: in_review" in read(state / "paint-the-gate.md")
    expect(card(page, "Mend the fence")).to_have_count(2)


def test_the_keyboard_moves_edits_and_deletes(page, state):
    file = state / "sort-seeds.md"
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    until_file_has(file, "status: in_review")
    expect(card(column(page, "In review"), "Sort seeds")).to_be_focused()
    for key, text in (("p", "crit"), ("d", "+3d"), ("s", "compl")):
        page.keyboard.press(key)
        page.keyboard.type(text)
        page.keyboard.press("Enter")
    until_file_has(file, "status: completed")
    assert f"due_date: '{day(3)}'" in read(file)
    assert "priority: critical" in read(file)
    before = read(file)
    expect(card(column(page, "Completed"), "Sort seeds")).to_be_focused()
    page.keyboard.press("Delete")
    until(lambda: not file.exists())
    button(page, "Undo").click()
    until(lambda: file.exists() and read(file) == before)


def test_quick_add_inherits_the_column_and_the_view(page, reverie):
    tab(page, "Sprint").click()
    expect(page.get_by_role("article")).to_have_count(2)
    button(page, "Add a task to In review").click()
    for title in ("給花浇水", "Rake"):
        page.keyboard.type(title)
        page.keyboard.press("Enter")
        expect(card(column(page, "In review"), title)).to_be_visible()
    assert json.loads(reverie("tasks", "show", "給花浇水.md", "--json").stdout)["version"] == "v2"


def test_filters_and_search_narrow_the_board(page):
    cards = page.get_by_role("article")
    button(page, "Filter").click()
    choose(page, "Assignee")
    choose(page, "Me")
    expect(cards).to_have_count(2)
    page.get_by_label("Exclude Bo Finch").click()
    expect(cards).to_have_count(1)
    page.keyboard.press("Escape")
    page.get_by_label("Search tasks").fill("creme")
    expect(page.get_by_text("No task fits this view")).to_be_visible()
    button(page, "Clear the Assignee filter").click()
    expect(cards).to_contain_text(["Sort seeds"])


def test_a_refused_edit_rolls_back_with_a_message(page, state):
    file = write(state / "anchor.md", "---\nstatus: &s todo\nwas: *s\n---\n")
    card(page, "anchor").drag_to(column(page, "Completed"))
    expect(page.get_by_role("alert")).to_contain_text("cannot be changed safely")
    expect(card(column(page, "To do"), "anchor")).to_be_visible()
    assert read(file) == "---\nstatus: &s todo\nwas: *s\n---\n"


def test_problems_show_and_clear_while_the_rest_works(page, root, state):
    write(state / "bulbs.md", '---\nname: "Bulbs\n---\n')
    write(root / "_reverie/overrides/board.json", '{\n"views": [')
    button(page, "2 problems").click()
    expect(page.locator(".problems li")).to_contain_text(
        ["board.json line 2Its JSON is cut off", "bulbs.md line 2Its YAML"]
    )
    expect(page.locator(".card")).to_have_count(4)
    write(state / "bulbs.md", task_text("Bulbs"))
    expect(page.locator(".problems li")).to_have_count(1)
    expect(page.locator(".card")).to_have_count(5)


def test_a_vault_that_goes_and_returns(page, root, tmp_path):
    root.rename(tmp_path / "away")
    expect(page.get_by_role("alert")).to_contain_text("folder is gone")
    shutil.copytree(tmp_path / "away", root)
    expect(page.get_by_role("article")).to_have_count(4)


def test_a_dropped_connection_recovers_and_catches_up(visit, server, state):
    page = visit(server.url)
    page.route("**/events", lambda route: route.abort())
    page.reload()
    expect(page.get_by_text("Lost the connection")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(4)
    write(state / "new.md", task_text("While away"))
    page.unroute("**/events")
    expect(card(page, "While away")).to_be_visible()
    expect(page.get_by_text("Lost the connection")).to_be_hidden()


def test_5000_tasks_draw_a_screenful_and_hold_still_through_outside_edits(visit, tmp_path):
    home = make_vault(tmp_path / "large", 5000, 0)
    with serving(home) as server:
        page = visit(server.url)
        todo = column(page, "To do")
        todo.locator(".column-cards").evaluate("list => list.scrollTop = 40000")
        page.wait_for_function(
            "() => document.elementFromPoint(150, 500).closest('li')?.querySelector('[data-task]')"
        )
        middle = "() => { const c = document.elementFromPoint(150, 500).closest('li'); return [c.dataset.key, Math.round(c.getBoundingClientRect().top)] }"
        before = until(lambda: (seen := page.evaluate(middle))[0] and seen)
        page.locator(f"[data-task='{before[0]}']").focus()
        write(home / "state/a-new-one.md", task_text("Above the screen"))
        expect(tab(page, "All Tasks")).to_contain_text("5001")
        assert page.evaluate(middle) == before
        expect(page.locator(f"[data-task='{before[0]}']")).to_be_focused()
        assert page.get_by_role("article").count() < 80
        todo.locator(".column-cards").evaluate("list => list.scrollTop = 0")
        expect(card(page, "Above the screen")).to_be_in_viewport()


def test_an_empty_folder_is_untouched_until_its_first_task(visit, tmp_path):
    folder = write(tmp_path / "plain/note.md", "x").parent
    with serving(folder) as server:
        page = visit(server.url)
        tab(page, "At Risk").click()
        expect(page.get_by_text("No task fits this view")).to_be_visible()
        tab(page, "All Tasks").click()
        expect(page.get_by_text("No tasks yet")).to_be_visible()
        button(page, "Add a task").click()
        assert list(snapshot(folder)) == ["note.md"]
        page.keyboard.type("First")
        page.keyboard.press("Enter")
        expect(card(column(page, "To do"), "First")).to_be_visible()
        write(folder / "_reverie/state/second.md", task_text("Second"))
        expect(card(page, "Second")).to_be_visible()
