"""While replies are held back, no typed text is lost and no field jumps back."""

import pytest
from playwright.sync_api import expect

from tests.support.board import button, card, press, until_file_has
from tests.support.vaults import read, write


class Gate:
    """Holds the page's calls to one address until they are let through."""

    def __init__(self, page, name):
        self._page, self._held, self._is_open = page, [], False
        page.route(
            f"**/api/{name}", lambda it: it.continue_() if self._is_open else self._held.append(it)
        )

    def wait(self):
        while not self._held:
            self._page.wait_for_timeout(20)

    def open(self):
        self._is_open = True
        for route in self._held:
            route.continue_()
        self._page.unroute_all()


def show(page, name):
    button(page.get_by_role("navigation", name="Pages"), name).click()


@pytest.fixture
def config(root):
    return root / "_reverie/overrides/config.json"


def test_a_setting_keeps_its_text_until_the_file_has_it(page, config):
    show(page, "Settings")
    field = page.get_by_label("Sessions between sleeps")
    field.wait_for()
    reading = Gate(page, "sleep/settings")
    field.fill("1")
    field.press("Enter")
    until_file_has(config, '"sleep_rhythm": 1')
    reading.wait()
    page.wait_for_timeout(200)
    assert field.input_value() == "1"
    field.press("End")
    field.press("2")
    reading.open()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert field.input_value() == "12"
    page.go_back()  # The field goes without losing the focus.
    until_file_has(config, '"sleep_rhythm": 12')


def test_a_switch_flipped_twice_ends_as_it_began(page, state):
    show(page, "Dream")
    switch, saving = page.get_by_role("checkbox"), Gate(page, "dream/schedule")
    switch.check()
    saving.wait()
    switch.uncheck()
    with page.expect_response(lambda it: it.request.post_data == '{"scheduled":false}'):
        saving.open()
    assert "dream_scheduled" not in read(state / "config.local.json")
    expect(switch).not_to_be_checked()


def test_a_slow_dialog_does_not_close_the_next_and_a_stray_click_drops_no_text(page, root):
    show(page, "Releases")
    saving = Gate(page, "releases/add")
    button(page, "New version").click()
    page.keyboard.type("v8\n")
    saving.wait()
    expect(page.get_by_role("dialog").locator("form")).to_have_attribute("aria-busy", "true")
    press(page, "Escape")
    button(page, "New version").click()
    page.keyboard.type("v9")
    saving.open()
    expect(page.get_by_role("heading", name="v8")).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.get_by_label("Name", exact=True)).to_have_value("v9")


def test_a_refusal_is_told_after_its_dialog_has_closed(page):
    show(page, "Notes")
    saving = Gate(page, "notes/create")
    button(page, "New note").click()
    page.get_by_label("Name", exact=True).fill("a|b")
    press(page, "Enter")
    saving.wait()
    press(page, "Escape")
    saving.open()
    expect(page.get_by_text("A name cannot hold")).to_be_visible()


def test_a_new_notes_name_can_be_typed_at_once(page, root):
    show(page, "Notes")
    button(page, "New note").wait_for()
    asking = Gate(page, "notes/new-folder")
    press(page, "n")
    page.locator("[name=name]:focus").wait_for()
    page.keyboard.type("Plan\n")
    asking.open()
    expect(page.locator(".note-title")).to_have_text("Plan")
    assert (root / "_reverie/knowledge/Plan.md").exists()


def test_half_typed_lines_wait_in_their_tasks_panel(page, state):
    card(page, "Sort seeds").click()
    for label in ("Add to the log", "Add a sub-task"):
        page.get_by_label(label).fill(f"{label}, half")
    button(page, "Close task").click()
    page.get_by_role("article").filter(has_not_text="Sort seeds").first.click()
    expect(page.get_by_label("Add to the log")).to_have_value("")
    card(page, "Sort seeds").click()
    for label in ("Add to the log", "Add a sub-task"):
        expect(page.get_by_label(label)).to_have_value(f"{label}, half")
    page.get_by_label("Add to the log").press("Enter")
    until_file_has(state / "sort-seeds.md", "Add to the log, half")
    button(page, "Close task").click()
    card(page, "Sort seeds").click()
    expect(page.get_by_label("Add to the log")).to_have_value("")


def test_a_tasks_fields_take_one_edit_after_another(page, state):
    card(page, "Sort seeds").click()
    title, saving = page.get_by_label("Title", exact=True), Gate(page, "tasks/set-many")
    for text in ("Sort bulbs", "Sort seeds"):
        title.fill(text)
        title.press("Enter")
    page.get_by_label("reach").click()
    press(page, "4", "Tab", "2", "Tab", "5", "0", "Tab", "1", "Tab")
    saving.open()
    until_file_has(state / "sort-seeds.md", "effort: 1")
    expect(title).to_have_value("Sort seeds")
    assert "reach: 4" in read(state / "sort-seeds.md")
    assert "bulbs" not in read(state / "sort-seeds.md")


def test_letters_typed_before_the_editor_has_loaded_are_no_commands(page, root):
    write(root / "_reverie/knowledge/plan.md", "Sow early.\n")
    loading = []
    page.route("**/editor-*.js", lambda it: loading.append(it))
    page.evaluate("() => (location.hash = 'notes?path=_reverie/knowledge/plan.md')")
    page.get_by_text("Sow early.").click()
    with page.expect_request("**/editor-*.js"):
        press(page, "Control+e")
    press(page, "p", "n")
    page.unroute_all()
    page.locator(".cm-content:focus").wait_for()
    page.keyboard.type("Do: ")
    until_file_has(root / "_reverie/knowledge/plan.md", "Do: ")
    assert read(root / "_reverie/knowledge/plan.md") == "Do: Sow early.\n"


def test_an_editor_that_does_not_load_says_so(page):
    page.route("**/assets/editor-*.js", lambda route: route.abort())
    page.get_by_role("article", name="Paint the gate").click()
    page.get_by_role("button", name="Edit", exact=True).click()
    expect(page.get_by_text("This part did not load")).to_be_visible()
