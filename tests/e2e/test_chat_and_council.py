from playwright.sync_api import expect

from tests.support.agents import (
    NEVER,
    PATIENCE,
    model,
    tool,
    turn,
    whole_debate,
    working_in,
)
from tests.support.browser import app_window, close_window, window_titled
from tests.support.processes import serving, until
from tests.support.vaults import read

SLOW = PATIENCE * 1000


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.keyboard.press("Enter")


def test_an_answer_streams_and_is_there_after_a_relaunch(visit, root, user):
    looking = {
        "thinking": "The fence is late.",
        "text": 'See [[mend-the-fence|the fence]].<img src="x" onerror="window.ran = 1">',
        "tools": [tool("Read", file_path=str(root / "_reverie/state/mend-the-fence.md"))],
    }
    with model(user, [looking, {"delay": NEVER}, {"text": "Then **the gate**."}]) as client:
        with serving(root) as server:
            page = visit(server.url)
            page.keyboard.press("Control+j")
            ask(page, "What is <b>urgent</b>?")
            log = page.get_by_role("log")
            expect(log.get_by_role("link", name="the fence")).to_be_visible(timeout=SLOW)
            expect(log.get_by_text("The fence is late.")).to_be_visible()
            expect(log.locator("li")).to_have_text("Read _reverie/state/mend-the-fence.md")
            until(lambda: any(it["reply"] == 1 for it in client.requests()), PATIENCE)
            assert working_in(root)
            press(page, "Stop")
            expect(log).to_contain_text("Stopped.")
            ask(page, "And then?")
            expect(log.get_by_title("What this answer cost")).to_contain_text("$0.", timeout=SLOW)
            assert page.locator("[onerror]").count() == 0
        with serving(root) as server:
            page = visit(server.url)
            press(page, "Chat")
            log = page.get_by_role("log")
            expect(log).to_contain_text("What is <b>urgent</b>?")
            expect(log.locator("strong")).to_have_text("the gate")
            log.get_by_role("link", name="the fence").click()
            expect(page.get_by_role("complementary", name="Task")).to_contain_text("mend-the-fence")
            press(page, "New chat")
            expect(log).not_to_contain_text("the gate")
            press(page, "Undo")
            expect(log).to_contain_text("the gate")


def test_closing_the_window_ends_claude(playwright, display, root, user):
    with model(user, [{"delay": NEVER}]) as client, app_window(playwright, root) as app:
        press(app.page, "Chat")
        ask(app.page, "Anyone there?")
        until(lambda: any(it["reply"] == 0 for it in client.requests()), PATIENCE)
        assert working_in(root)
        close_window(window_titled("garden"))
        assert app.wait(PATIENCE) == 0
        until(lambda: not working_in(root))


def test_without_claude_the_question_stays_and_the_panel_says_why(page):
    press(page, "Chat")
    ask(page, "Anyone there?")
    expect(page.get_by_role("alert")).to_contain_text("Claude Code is not installed")
    expect(page.get_by_label("Question")).to_have_value("Anyone there?")


def test_a_debate_from_question_to_knowledge_note(visit, root, user):
    replies = [turn("Gardener", 2, delay=NEVER), *whole_debate()]
    with model(user, replies) as client, serving(root) as server:
        page = visit(server.url)
        press(page, "Council")
        page.get_by_label("What needs deciding?").fill("Oak or wire?")
        page.keyboard.press("Enter")
        brief = page.get_by_role("group", name="Seat 1").get_by_label("Brief")
        brief.fill("You dread splinters.", timeout=SLOW)
        page.get_by_role("group", name="Seat 1").get_by_label("Concerns").fill("rot,moles")
        press(page, "Start the debate")

        matrix = page.get_by_role("table", name="Positions by round")
        expect(matrix).to_contain_text("Treasurer in round 2", timeout=SLOW)
        expect(matrix).to_contain_text("Thinking…")
        until(lambda: any(it["reply"] == 0 for it in client.requests()), PATIENCE)
        press(page, "Stop")
        press(page, "Resume")
        verdict = page.get_by_role("region", name="Verdict")
        expect(verdict).to_contain_text("Build it of oak.", timeout=SLOW)
        assert any("splinters.\nYour concerns: rot, moles." in text for text in client.sent())

        headings = page.locator("main :is(h2, h3)")
        expect(headings).to_have_text(["Oak or wire?", "Verdict", "Planting plan", "Minority view"])
        assert page.locator("main script").count() == 0
        page.get_by_role("radio", name="Rounds").check()
        cell = matrix.get_by_role("cell").filter(has_text="Treasurer in round 1")
        expect(cell).to_contain_text("Wire")
        cell.locator("summary").press("Enter")
        expect(cell.get_by_text("Treasurer-1-argument")).to_be_visible()

        press(page, "Promote to knowledge")
        expect(page.get_by_role("button", name="Open the note")).to_be_visible()
        assert "Build it of **oak**." in read(root / "_reverie/knowledge/decision-oak-or-wire.md")
        press(page, "All debates")
        expect(page.locator(".debates")).to_contain_text("Decided")


def test_personas_of_ones_own_are_saved_as_they_are_typed(page, root):
    press(page, "Council")
    page.get_by_label("What needs deciding?").fill("Oak or wire?")
    press(page, "Write my own")
    for number, name in enumerate(("Neighbour", "Fox", "Hen"), 1):
        press(page, "Add a persona")
        page.get_by_role("group", name=f"Seat {number}").get_by_label("Name").fill(name)
    press(page, "Remove Fox")
    folder = next((root / "_reverie/council").glob("council_*"))
    until(lambda: {it.name for it in folder.iterdir()} == {"debate.md", "neighbour", "hen"})
    press(page, "Start the debate")
    expect(page.get_by_text("Claude Code is not installed")).to_be_visible()


def test_packs_are_ticked_in_the_settings(page, root):
    press(page, "Settings")
    packs, skill = page.get_by_role("region", name="Skill packs"), root / ".claude/skills/product"
    expect(packs).to_contain_text("4 sub-skills")
    product = packs.get_by_role("checkbox", name="product")
    product.click()
    expect(packs.get_by_role("status")).to_contain_text("The product pack needs")
    assert (skill / "SKILL.md").is_file()
    press(page, "Undo")
    expect(product).not_to_be_checked()
    assert not (skill / "SKILL.md").exists()
