import json

from playwright.sync_api import expect

from tests.support.board import button, card, choose, create_view, set_display, tab, until_file_has
from tests.support.processes import git, serving, until
from tests.support.vaults import read, read_json, write

STORED = """async () => [
  localStorage.length, sessionStorage.length, document.cookie,
  (await indexedDB.databases()).length, (await caches.keys()).length,
]"""


def view_menu(page, item):
    button(page, "View options").click()
    choose(page, item)


def commit(root):
    git(root, "add", "-A")
    git(root, "commit", "-m", "Work")


def test_unsaved_then_mine_then_reset(page, root, state):
    shared = read(root / "_reverie/overrides/board.json")
    tab(page, "Sprint").click()
    set_display(page, "Columns", "Priority")
    expect(tab(page, "Sprint").get_by_label("Unsaved changes")).to_be_visible()
    button(page, "Save for me").click()
    expect(tab(page, "Sprint")).to_contain_text("yours")
    expect(page.get_by_label("Unsaved changes")).to_have_count(0)
    assert read_json(state / "board.local.json")["overrides"]["vsprint"]["overridden"] == [
        "groupBy"
    ]
    button(page, "Reset to the team’s").click()
    expect(page.get_by_role("region", name="To do")).to_be_visible()
    assert read(root / "_reverie/overrides/board.json") == shared


def test_duplicate_rename_reorder_delete_and_undo(page):
    names = page.locator(".tab-name")
    create_view(page, "One", "Only me")
    view_menu(page, "Duplicate…")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", selected=True)).to_contain_text("One copy")
    view_menu(page, "Rename…")
    page.keyboard.type("Two")
    page.keyboard.press("Enter")
    view_menu(page, "Move left")
    expect(names).to_have_text(["All Tasks", "Sprint", "Two", "One"])
    tab(page, "Sprint").drag_to(tab(page, "All Tasks"))
    view_menu(page, "Delete")
    expect(names).to_have_text(["Sprint", "All Tasks", "One"])
    button(page, "Undo").click()
    expect(names).to_have_text(["Sprint", "All Tasks", "Two", "One"])


def test_view_card_properties_and_theme_survive_a_relaunch_without_browser_storage(
    visit, root, state, reverie
):
    with serving(root) as first:
        page = visit(first.url)
        tab(page, "Sprint").click()
        button(page, "Display").click()
        button(page, "RICE").click()
        until_file_has(state / "board.local.json", '"rice": true')
        page.keyboard.press("Escape")
        button(page, "Settings").click()
        with page.expect_response("**/app/look"):
            page.get_by_label("Dark").check()
        assert page.evaluate(STORED) == [0, 0, "", 0, 0]
        assert page.context.cookies() == []
    with serving(root) as second:
        page = visit(second.url)
        expect(page.get_by_role("tab", selected=True)).to_contain_text("Sprint")
        expect(card(page, "Mend the fence")).to_contain_text("RICE 3")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        listed = json.loads(reverie("tasks", "list", "--view", "Sprint", "--json").stdout)
        assert sorted(page.locator(".card h3").all_inner_texts()) == sorted(
            task["title"] for task in listed
        )


def test_two_people_with_two_clones(visit, root, tmp_path):
    git(root, "init")
    commit(root)
    bos = tmp_path / "bos"
    git(tmp_path, "clone", root, bos)
    git(bos, "config", "user.email", "bo@garden.example")
    with serving(root) as adas_server, serving(bos) as bos_server:
        ada, bo = visit(adas_server.url), visit(bos_server.url)
        tab(bo, "Sprint").click()
        set_display(bo, "Columns", "Priority")
        button(ada, "Filter").click()
        choose(ada, "Assignee")
        choose(ada, "Me")
        ada.keyboard.press("Escape")
        create_view(ada, "Assigned to me", "Everyone")
        create_view(ada, "Secret plans", "Only me")
        commit(root)
        git(bos, "pull")

        tab(bo, "Assigned to me").click()
        expect(bo.locator(".card h3")).to_have_text(["Sort seeds", "Mend the fence"])
        expect(ada.locator(".card h3")).to_have_text(["Paint the gate", "Mend the fence"])
        expect(tab(bo, "Secret plans")).to_have_count(0)
        tab(bo, "Sprint").click()
        button(bo, "Save for everyone").click()
        until(lambda: git(bos, "status", "--short") == " M _reverie/overrides/board.json\n")
        views = read_json(bos / "_reverie/overrides/board.json")["views"]
        assert [(view["name"], view["config"]["groupBy"]) for view in views[1:]] == [
            ("Sprint", "priority"),
            ("Assigned to me", "status"),
        ]


def test_a_tracked_personal_file_is_offered_for_untracking(visit, root, state):
    write(state / "board.local.json", {"schema": 1})
    git(root, "init")
    commit(root)
    with serving(root) as server:
        page = visit(server.url)
        button(page, "Untrack").click()
        expect(page.get_by_text("Untracked, and kept on disk")).to_be_visible()
    assert "board.local" not in git(root, "ls-files", "--cached", "--others", "--exclude-standard")
    assert (state / "board.local.json").exists()
