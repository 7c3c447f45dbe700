import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def notes(root):
    folder = root / "_reverie/knowledge"
    folder.mkdir(exist_ok=True)
    (folder / "hub.md").write_text("[[north]], [[South|below]], [[nowhere]] and [[hub]].\n")
    (folder / "north.md").write_text("Back to [the hub](hub.md), on to [[pole]].\n")
    (folder / "south.md").write_text("`[[pole]]` in code is no link.\n")
    (folder / "pole.md").write_text("The end.\n")
    return folder


def test_the_graph_follows_links_and_a_click_opens_the_note(notes, visit, server):
    page = visit(f"{server.url}#graph?around=_reverie/knowledge/hub.md&depth=1")
    canvas = page.locator("canvas")
    expect(canvas).to_have_accessible_name("Graph of 3 notes and 2 links")
    page.get_by_role("radio", name="2").check()
    expect(canvas).to_have_accessible_name("Graph of 4 notes and 3 links")
    (notes / "south.md").write_text("Now really [[pole]].\n")
    expect(canvas).to_have_accessible_name("Graph of 4 notes and 4 links")

    (notes / "alone.md").write_text("No links.\n")
    page.goto(f"{server.url}#graph?around=_reverie/knowledge/alone.md")
    expect(canvas).to_have_accessible_name("Graph of 1 notes and 0 links")
    expect(canvas).to_have_attribute("aria-busy", "false")
    canvas.hover()
    canvas.click()
    expect(page).to_have_url(re.compile(r"#notes\?path=.*alone\.md"))


def test_the_graph_can_be_narrowed_and_searched(notes, visit, server):
    page = visit(f"{server.url}#graph")
    page.get_by_label("Tasks").uncheck()
    page.get_by_label("Notes without links").uncheck()
    expect(page.locator("canvas")).to_have_accessible_name("Graph of 4 notes and 3 links")
    page.get_by_label("Highlight notes").fill("POLE")
    expect(page.locator(".graph-notes li")).to_have_text(["pole1"])


def test_all_the_sql_of_a_note_makes_one_diagram(notes, visit, server):
    (notes / "tables.md").write_text(
        '```sql\nCREATE TABLE beds (id INT PRIMARY KEY, "<img src=x>" TEXT)\n```\n\nAnd:\n\n'
        "```sql\nCREATE TABLE rows (bed INT, up INT REFERENCES rows,\n"
        "  FOREIGN KEY (bed) REFERENCES beds (id));\n```\n"
    )
    page = visit(f"{server.url}#notes?path=_reverie/knowledge/tables.md")
    expect(page.locator(".schema .name")).to_have_text(["beds", "rows"])
    expect(page.locator(".schema .relation")).to_have_count(2)
    expect(page.locator(".schema")).to_contain_text("<img src=x>")
    expect(page.locator("pre[data-language=sql]")).to_have_count(2)
