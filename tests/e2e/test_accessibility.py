"""axe-core finds nothing serious on any page of the sample project, in either theme."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.board import LAYOUTS, button, pick, press, set_layout, tab

AXE = Path(__file__).parents[2] / "webui/node_modules/axe-core/axe.min.js"
# Only colours differ between the themes, so the second pass checks only those.
AUDIT = """async () => {
  const found = [];
  for (const [theme, runOnly] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
    document.documentElement.dataset.theme = theme;
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    for (const { id, impact, nodes } of violations)
      if (["serious", "critical"].includes(impact))
        found.push(`${theme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }
  return found;
}"""
# Each page, with words that it shows once it has loaded.
PAGES = {
    "Notes": "Tech stack",
    "Graph": "Offline mode",
    "Memory": "Safety before delight",
    "Releases": "Release notes so far",
    "Context": "Project memory",
    "Sleep": "Bookmarks",
    "Dream": "Dream now",
    "Council": "What needs deciding?",
    "Settings": "Skill packs",
}


@pytest.fixture
def audit(page):
    """Checks what is on screen once `ready` is. The test fails at its end, with every finding."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    findings = []

    def check(name, ready):
        ready.first.wait_for()
        findings.extend(f"{name}, {it}" for it in page.evaluate(AUDIT))

    page.locator(".vault").click()
    page.get_by_text("Welcome page").click()
    check("Welcome", page.get_by_text("Try the sample"))
    page.get_by_text("Try the sample").click()
    tab(page, "This release").wait_for()
    yield check
    assert not findings, "\n".join(findings)


def test_the_board_its_layouts_and_its_panel(page, audit):
    audit("Board", page.get_by_role("article"))
    page.get_by_role("article", name="Offline tide tables").click()
    audit("Task panel", page.locator(".panel .markdown h2"))
    button(page, "Close task").click()
    for name, opened in (("Filter", ".menu-item"), ("Display", ".display")):
        button(page, name).click()
        audit(name, page.locator(opened))
        press(page, "Escape")
    for name, selector in LAYOUTS.items():
        set_layout(page, name)
        audit(name, page.locator(selector))


def test_the_other_pages_the_chat_and_the_palette(page, audit):
    rail = page.get_by_role("navigation", name="Pages")
    for name, words in PAGES.items():
        button(rail, name).click()
        audit(name, page.locator("main").get_by_text(words))
    press(page, "Control+k")
    page.keyboard.type("tide data")
    audit("Palette", page.locator(".palette mark"))
    page.locator(".palette").get_by_text("knowledge/tide-data.md").click()
    button(rail, "Chat").click()
    page.get_by_text("Ask the vault").wait_for()
    audit("A note and the chat", page.locator("main .markdown p"))
    button(page, "Edit").click()
    audit("Editor", page.locator(".cm-content"))
    button(page, "Keyboard shortcuts").click()
    audit("Shortcuts", page.locator(".shortcuts"))


def test_in_the_smallest_window_no_page_is_out_of_sight_and_no_message_hides_the_selection(page):
    page.set_viewport_size({"width": 760, "height": 480})
    expect(button(page, "Settings")).to_be_in_viewport(ratio=1)
    page.get_by_role("article").first.focus()
    press(page, "Control+a", "p")
    pick(page, "Critical")
    message, bar = (page.locator(it).first.bounding_box() for it in (".toast", ".selection-bar"))
    assert message["y"] + message["height"] <= bar["y"]
