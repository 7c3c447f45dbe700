"""The Memory and Releases pages, and merging from the Problems panel."""

from playwright.sync_api import expect

from tests.support.board import button, choose, column, until_file_has
from tests.support.clones import clone_of, pull
from tests.support.processes import git, serving, until
from tests.support.vaults import read, read_json


def test_core_files_are_created_and_edited(page, root):
    button(page, "Memory").click()
    button(page, "Create the core files").click()
    expect(page.get_by_role("heading", name="Soul")).to_be_visible()
    expect(page.get_by_text("Nothing is written here yet")).to_be_visible()
    button(page, "Edit").click()
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.press("Control+End")
    page.keyboard.type("No slugs.")
    page.get_by_role("navigation", name="Project memory").get_by_text("User").click()
    until_file_has(root / "_reverie/core/0.soul.md", "No slugs.")
    assert "No slugs." not in read(root / "_reverie/core/1.user.md")
    page.get_by_role("navigation", name="Project memory").get_by_text("Soul").click()
    expect(page.get_by_text("No slugs.")).to_be_visible()
    expect(page.get_by_text("Nothing is written here yet")).to_have_count(0)


def test_a_feature_follows_its_tasks(page, root, reverie):
    button(page, "Memory").click()
    button(page, "New feature").click()
    page.get_by_label("Title").fill("Front gate")
    button(page, "Create feature").click()
    button(page, "Planning").click()
    choose(page, "In review")
    until_file_has(root / "_reverie/knowledge/features/front-gate.md", "status: in_review")
    for task in ("task_gate", "task_jars"):
        reverie("tasks", "set", task, "feature=front-gate")
    expect(column(page, "Tasks")).to_contain_text("1 of 2 done")
    button(page, "Show on the board").click()
    expect(page.get_by_role("article")).to_have_count(2)


def test_a_version_ships_and_undo_takes_it_back(page, root):
    releases = root / "_reverie/core/RELEASES.json"
    before = read(releases)
    button(page, "Releases").click()
    expect(column(page, "Still open")).to_contain_text("2 tasks before it can ship")
    button(page, "Release…").click()
    page.get_by_role("textbox", name="Later version").fill("v1")
    button(page, "Release").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot move to v1")
    page.get_by_role("textbox", name="Later version").fill("v3")
    button(page, "Release").click()
    expect(page.get_by_role("navigation", name="Versions")).to_contain_text("v30/2")
    button(page, "Undo").click()
    until(lambda: read(releases) == before)


def test_a_version_is_planned_renamed_and_made_active(page, state):
    button(page, "Releases").click()
    button(page, "New version").click()
    page.get_by_role("textbox", name="Name").fill("v3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="v3")).to_be_visible()
    button(page, "Version actions").click()
    choose(page, "Edit…")
    page.get_by_role("textbox", name="Name").fill("Spring")
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Spring")).to_be_visible()
    button(page, "Version actions").click()
    choose(page, "Active version")
    until_file_has(state / ".active-version.json", "Spring")


def test_a_changelog_entry_is_added_changed_and_deleted(page, root):
    log = root / "_reverie/core/CHANGELOG.json"
    button(page, "Releases").click()
    button(page, "Changelog").click()
    button(page, "Add entry").click()
    page.get_by_label("What changed").fill("<img src=x> shuts")
    page.get_by_label("References").fill("task:Paint the gate")
    button(page, "Add").click()
    entry = page.get_by_role("article")
    expect(entry).to_contain_text("<img src=x> shuts")
    expect(button(entry, "Paint the gate")).to_be_visible()
    button(entry, "Edit entry").click()
    page.get_by_role("combobox", name="Type", exact=True).select_option("fix")
    button(page, "Save").click()
    expect(entry).to_contain_text("fix")
    expect(page.get_by_role("dialog")).to_have_count(0)  # The page behind it takes no typing.
    page.get_by_label("Search the changelog").fill("opens")
    expect(page.get_by_text("No entry matches.")).to_be_visible()
    page.get_by_label("Search the changelog").fill("SHUTS")
    button(entry, "Delete entry").click()
    until(lambda: read_json(log) == [])


def test_problems_merges_in_one_click_and_asks_only_about_a_clash(visit, root, reverie):
    other = clone_of(root)
    for clone, field in ((root, "priority"), (other, "assignee")):
        reverie("changelog", "add", field, cwd=clone)
        reverie("views", "save", "Sprint", "--shared", "--group-by", field, cwd=clone)
    assert not pull(root, other)
    with serving(root) as server:
        page = visit(server.url)
        button(page, "2 problems").click()
        problem = page.get_by_role("dialog").get_by_role("listitem")
        button(problem.filter(has_text="CHANGELOG"), "Merge both sides").click()
        expect(problem).to_have_count(1)
        button(problem, "Merge both sides").click()
        expect(problem.get_by_role("radio")).to_have_count(2)
        problem.get_by_role("radio", name="assignee").check()
        button(problem, "Merge with these choices").click()
        expect(page.get_by_text("Every file reads well now.")).to_be_visible()
    assert len(read_json(root / "_reverie/core/CHANGELOG.json")) == 2
    view = read_json(root / "_reverie/overrides/board.json")["views"][1]
    assert view["config"]["groupBy"] == "assignee"


def test_settings_turns_the_merge_driver_on(page, root):
    git(root, "init")
    button(page, "Settings").click()
    button(column(page, "Team"), "Turn on").click()
    expect(button(column(page, "Team"), "Turn off")).to_be_visible()
    assert "merge-driver run" in git(root, "config", "merge.reverie.driver")
