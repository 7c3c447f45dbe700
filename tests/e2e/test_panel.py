import re

import pytest
from playwright.sync_api import expect

from tests.support.board import button, card, choose, set_layout, until_file_has
from tests.support.processes import until
from tests.support.vaults import day, read, task_text, write


@pytest.fixture
def gate(page, state):
    card(page, "Paint the gate").click()
    return state / "paint-the-gate.md"


def start_editing(page):
    button(page, "Edit").click()
    editor = page.get_by_label("Markdown body")
    expect(editor).to_be_focused()
    return editor


def test_fields_checklist_and_log(page, gate):
    page.get_by_label("Title", exact=True).fill("Paint: the gate")
    page.get_by_label("reach").fill("7")
    button(page, "Urgency: Medium").click()
    choose(page, "Low")
    button(page, "Start: none").click()
    button(page, "Today").click()
    button(page, "Tags: outdoor").click()
    page.keyboard.type("shed")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    page.get_by_label("Sand it").check()
    page.get_by_label("Add to the log").fill("First coat")
    page.keyboard.press("Enter")
    expect(page.locator(".log > li")).to_contain_text(["First coat", "Task created."])
    for text in (
        "name: 'Paint: the gate'",
        "reach: 7",
        "urgency: low",
        f"start_date: '{day(0)}'",
        "shed]",
        "- [x] Sand it",
    ):
        until_file_has(gate, text)
    expect(card(page, "Paint: the gate")).to_contain_text("2/2")


def test_an_outside_edit_does_not_disturb_a_field_being_typed(page, gate, reverie):
    description = page.get_by_label("Description", exact=True)
    description.press_sequentially("Half a ")
    reverie("tasks", "set", "task_gate", "priority=low", "description=Theirs")
    expect(button(page, "Priority: Low")).to_be_visible()
    page.keyboard.type("thought")
    expect(description).to_have_value("Half a thought")
    page.keyboard.press("Enter")
    until_file_has(gate, "description: Half a thought")


def test_typing_in_the_body_merges_with_an_outside_edit(page, gate, reverie):
    editor = start_editing(page)
    page.keyboard.type("Use green")
    reverie("tasks", "log", "task_gate", "From the shell")
    expect(editor).to_contain_text("From the shell")
    page.keyboard.type(" paint.")
    until_file_has(gate, "Use green paint.")
    assert "From the shell" in read(gate)


def test_a_conflict_keeps_both_texts_until_the_user_chooses(page, gate):
    editor = start_editing(page)
    held = []
    page.route("**/body/save", lambda route: held.append(route), times=1)
    page.keyboard.insert_text("Mine")
    until(lambda: page.wait_for_timeout(20) or held)
    write(gate, read(gate).replace("---\n\n## Steps", "---\nTheirs\n## Steps"))
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("Theirs")
    expect(editor).to_contain_text("Mine")
    assert "Mine" not in read(gate)
    button(page, "Keep mine").click()
    until_file_has(gate, "Mine\n")


def test_text_typed_while_the_file_is_away_is_kept(page, gate, tmp_path):
    start_editing(page)
    gate.rename(tmp_path / "away.md")
    page.keyboard.type("Precious")
    expect(page.get_by_text("Not saved")).to_be_visible()
    (tmp_path / "away.md").rename(gate)
    expect(card(page, "Paint the gate")).to_be_visible()
    button(page, "Try again").click()
    until_file_has(gate, "Precious")


def test_a_strangers_task_runs_nothing_and_loads_nothing_unasked(page, root, state):
    remote = []
    page.route(
        re.compile("^https:"), lambda route: (remote.append(route.request.url), route.abort())
    )
    write(
        root / "_reverie/my pic.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    )
    title = "<img src=x onerror=window.owned=1>"
    body = f"<script>window.owned=1</script>\n\n{title}\n\n[go](javascript:window.owned=1) ![a](https://tracker.example/a.png) ![local](../my%20pic.svg)\n"
    write(state / "hostile.md", task_text(title, body))
    card(page, title).click()
    expect(page.get_by_alt_text("local")).to_have_js_property("naturalWidth", 9)
    page.get_by_text("go", exact=True).click()
    assert (page.evaluate("() => window.owned"), remote) == (None, [])
    button(page, "Load image from tracker.example").click()
    until(lambda: page.wait_for_timeout(20) or remote)


def test_in_a_small_window_the_panel_covers_the_headings_of_the_list(page):
    page.set_viewport_size({"width": 900, "height": 600})
    set_layout(page, "List")
    page.get_by_text("Sort seeds").click()
    button(page, "Close task").click()
    expect(page.locator(".panel")).to_have_count(0)
