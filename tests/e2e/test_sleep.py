import pytest
from playwright.sync_api import expect

from reverie.sleep import cycle
from tests.support.processes import until
from tests.support.sessions import Session, edits, prompt
from tests.support.vaults import read, read_json, write


@pytest.fixture
def sleep_page(visit, server):
    return visit(f"{server.url}#sleep")


def part(page, name):
    return page.get_by_role("region", name=name)


def test_sessions_appear_as_they_stop(sleep_page, root):
    expect(part(sleep_page, "Debt").get_by_role("heading")).to_have_text("0 Alert")
    Session(root).add(prompt("<b>Oil</b> the hinge"), edits(9)).stop()
    Session(root, "two").add(edits(4)).stop()
    expect(part(sleep_page, "Debt").get_by_role("heading")).to_have_text("5 Drowsy")
    expect(part(sleep_page, "Sessions")).to_contain_text("<b>Oil</b> the hinge")


def test_bookmarks_and_triggers_are_added_removed_and_brought_back(sleep_page, state):
    page = sleep_page
    page.get_by_role("button", name="New trigger").click()
    page.get_by_label("When this comes up").fill("frost")
    page.get_by_label("Remind the agent").fill("Cover the beds")
    page.keyboard.press("Enter")
    expect(part(page, "Triggers")).to_contain_text("Fired 0 of 3")
    page.get_by_role("button", name="New bookmark").click()
    page.get_by_label("What should the next sleep not miss?").fill("Oak lasts")
    page.get_by_role("radio", name="Critical").check()
    page.keyboard.press("Enter")
    expect(part(page, "Debt")).to_contain_text("1 critical bookmark waiting")
    page.get_by_role("button", name="Remove bookmark").click()
    expect(part(page, "Bookmarks")).not_to_contain_text("Oak lasts")
    page.keyboard.press("Control+z")
    expect(part(page, "Bookmarks")).to_contain_text("Oak lasts")
    assert read_json(state / ".sleep.json")["bookmarks"][0]["salience"] == 3


def test_a_sleep_is_reviewed_and_reverted_by_file_then_whole(sleep_page, index, root):
    page, memory = sleep_page, write(root / "_reverie/core/2.memory.md", "- One\n")
    cycle.start(index)
    expect(page.get_by_text("Asleep since")).to_be_visible()
    write(memory, "- One\n- Oak lasts\n")
    note = write(root / "_reverie/knowledge/oak.md", "Oak\n")
    index.refresh()
    cycle.finish(index, "Learned about oak")
    write(memory, "- Mine\n- One\n- Oak lasts\n")
    page.get_by_role("button", name="Review 2 files").click()
    expect(part(page, "2.memory.md").locator(".added")).to_have_text("+- Oak lasts")
    part(page, "2.memory.md").get_by_role("button", name="Revert").click()
    expect(part(page, "2.memory.md")).to_contain_text("Reverted")
    assert (read(memory), note.exists()) == ("- Mine\n- One\n", True)
    page.get_by_role("button", name="Revert all").click()
    until(lambda: not note.exists())
    expect(page.get_by_role("button", name="Revert all")).to_be_disabled()


def test_a_corrupt_state_is_named_and_can_be_set_aside(sleep_page, state):
    write(state / ".sleep.json", '{"debt": ')
    problem = sleep_page.locator("main").get_by_role("alert")
    expect(problem).to_contain_text(".sleep.json, line 1")
    problem.get_by_role("button", name="Set it aside").click()
    expect(problem).to_have_count(0)
    assert [read(it) for it in state.glob(".local/sleep/*.sleep.json")] == ['{"debt": ']
