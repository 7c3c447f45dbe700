import json

from playwright.sync_api import expect

from tests.dream.test_dream import MERGED, notes  # noqa: F401
from tests.support.processes import until


def test_a_result_can_be_dismissed_and_brought_back(root, notes, visit, server):  # noqa: F811
    page = visit(f"{server.url}#dream")
    page.get_by_role("button", name="Dream now").click()
    merged = page.get_by_role("region", name="Merged notes")
    expect(merged).to_contain_text("heap-consolidated.md")
    expect(page.get_by_role("region", name="Runs")).to_contain_text("Finished. 1 new result.")
    merged.get_by_role("button", name="Dismiss").click()
    expect(merged).to_have_count(0)
    assert not (root / MERGED).exists()
    page.get_by_role("button", name="Undo").click()
    expect(merged).to_contain_text("heap-consolidated.md")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Dream now")).to_be_disabled()


def test_the_app_dreams_once_the_user_turns_that_on(root, state, notes, visit, server):  # noqa: F811
    visit(f"{server.url}#dream").get_by_role("checkbox").click()
    until((root / MERGED).exists, 30)
    assert json.loads((state / "config.local.json").read_text())["dream_scheduled"] is True
