import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from reverie.index.cache import cache_file
from reverie.vault.location import open_vault
from tests.support.processes import serving
from tests.support.vaults import write


def search(page, text):
    page.keyboard.press("Control+k")
    page.keyboard.type(text)


def rows(page):
    return page.get_by_role("listbox").get_by_role("option")


def test_it_finds_a_task_as_you_type_and_opens_it(page):
    search(page, "sort see")
    expect(rows(page).first.locator("mark").first).to_have_text("Sort")
    page.keyboard.press("Enter")
    expect(page.get_by_role("complementary")).to_contain_text("sort-seeds.md")


def test_it_runs_commands(page):
    search(page, ">dark th\n")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    search(page, "go settings\n")
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()


def test_results_are_text_and_can_be_filtered(page, root):
    write(
        root / "_reverie/knowledge/a.md",
        "---\ntags: [shed]\n---\n<img src=x onerror=alert(1)> seeds",
    )
    search(page, "seeds")
    expect(rows(page).filter(has_text="<img src=x")).to_have_count(1)
    page.get_by_label("Only this tag").select_option("shed")
    expect(rows(page)).to_have_count(1)
    page.get_by_role("dialog").get_by_role("button", name="Tasks").click()
    expect(page.get_by_text("Nothing was found")).to_be_visible()


def test_search_follows_atomic_saves(page, root):
    note = write(root / "_reverie/knowledge/Pantry.md", "barley")
    search(page, "barley millet quinoa")
    expect(rows(page)).to_have_text(["Pantry_reverie/knowledge/Pantry.mdbarley"])
    write(note.with_suffix(".md.tmp"), "millet").replace(note)
    expect(rows(page)).to_have_text(["Pantry_reverie/knowledge/Pantry.mdmillet"])
    note.rename(note.with_suffix(".bak"))
    write(note, "quinoa")
    expect(rows(page)).to_have_text(["Pantry_reverie/knowledge/Pantry.mdquinoa"])
    note.unlink()
    expect(rows(page)).to_have_count(0)


def test_a_changelog_hit_opens_the_changelog(reverie, visit, server):
    reverie("changelog", "add", "Oiled the wheelbarrow")
    page = visit(server.url)
    page.keyboard.press("Control+k")
    page.keyboard.type("wheelbarrow")
    page.get_by_role("option").filter(has_text="Oiled").click()
    expect(page.get_by_label("Search the changelog")).to_be_visible()


def test_results_come_while_indexing_and_grow_until_it_is_done(root, visit):
    for number in range(2500):
        write(root / f"_reverie/knowledge/{number:04}.md", "barley" if number == 1200 else "oats")
    with serving(root) as server:
        page = visit(server.url)
        # Another program writes to the cache, so the app cannot finish before it is asked.
        with closing(sqlite3.connect(cache_file(open_vault(root)), timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            other.execute("DROP TABLE IF EXISTS search_state")
            other.execute("CREATE TABLE search_state (version INT, fingerprint INT)")
            other.commit()
            other.execute("BEGIN IMMEDIATE")
            search(page, "barley")
            expect(page.get_by_text("Still indexing")).to_be_visible()
            expect(page.get_by_text("Nothing was found")).to_have_count(0)
        expect(rows(page)).to_contain_text(["1200"], timeout=60_000)
        expect(page.get_by_text("Still indexing")).to_have_count(0, timeout=60_000)


def test_it_says_when_it_found_only_a_similar_word(page):
    search(page, "pence")
    expect(page.get_by_text("No result has “pence”")).to_be_visible()
    expect(rows(page).first).to_contain_text("Mend the fence")
