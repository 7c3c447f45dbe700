import sys

from playwright.sync_api import expect

from tests.support.processes import until
from tests.support.vaults import read_json, write


def open_context(page):
    page.get_by_role("navigation").get_by_role("button", name="Context").click()
    expect(page.locator("details[data-layer=pulse]")).to_be_visible()


def test_the_page_shows_exactly_the_snapshot_and_follows_the_files(root, page, reverie):
    open_context(page)
    write(root / "_reverie/core/0.soul.md", "## Rules\n<b>No peat.</b>")
    expect(page.locator("details[data-layer=core]")).to_contain_text("<b>No peat.</b>")
    assert "".join(page.locator(".layer pre").all_text_contents()) == reverie("snapshot").stdout
    expect(page.locator("details[data-layer=pulse] summary")).to_contain_text("KB of 10.0 KB")


def test_one_button_shows_the_changes_and_sets_up(root, page):
    open_context(page)
    page.get_by_role("button", name="Set up…").click()
    page.get_by_label("in AGENTS.md").check()
    expect(page.get_by_role("list", name="Changes")).to_contain_text("AGENTS.md")
    assert not (root / ".claude").exists()
    page.get_by_role("button", name="Set up", exact=True).click()
    expect(page.get_by_text("Claude Code is set up.")).to_be_visible()
    assert "SessionStart" in read_json(root / ".claude/settings.json")["hooks"]
    page.get_by_role("button", name="Disconnect…").click()
    expect(page.get_by_role("list", name="Changes")).to_contain_text("remove")
    page.get_by_role("button", name="Disconnect", exact=True).click()
    expect(page.get_by_text("Claude Code is not set up here.")).to_be_visible()
    assert not (root / ".claude").exists()


def test_settings_choose_the_view_and_allow_a_status_command(root, page):
    page.get_by_role("navigation").get_by_role("button", name="Settings").click()
    page.get_by_label("Tasks in the pulse").select_option(label="Sprint")
    until((root / "_reverie/overrides/config.json").exists)
    page.get_by_role("button", name="Add a command").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Build")
    dialog.get_by_label("Command").fill(f"'{sys.executable}' -c 'print(6 * 7, \"pass\")'")
    dialog.get_by_role("button", name="Add").click()
    page.get_by_role("button", name="Allow to run").click()
    expect(page.get_by_role("button", name="Stop running")).to_be_visible()
    open_context(page)
    expect(page.locator("details[data-layer=pulse]")).to_contain_text("42 pass")
    expect(page.locator("details[data-layer=pulse]")).to_contain_text("Tasks in “Sprint”")
