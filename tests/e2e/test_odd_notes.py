"""Notes from a stranger, huge ones, and ones in other scripts."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.board import button, until_file_has
from tests.support.notes import show, start_editing, title
from tests.support.processes import until
from tests.support.vaults import read, write

RUN = "top.owned=1"
SVG = f"""<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{RUN}">
<script>{RUN}</script><image href="https://tracker.example/svg.png"/></svg>"""
HOSTILE = f"""---
title: <img src=x onerror={RUN}>
url: javascript:{RUN}
tags: ['"><img src=x onerror={RUN}>']
---
# <img src=x onerror={RUN}> Head

<script>{RUN}</script>

<img src=x onerror={RUN}> <svg onload={RUN}></svg> <iframe src="https://tracker.example/f"></iframe>

<style>main {{ display: none }}</style><meta http-equiv=refresh content="0;https://tracker.example">

<p style="background:url(https://tracker.example/s)" class="popover">Styled</p>

[one](javascript:{RUN}) <a href=" jAvascript:{RUN}">two</a> [three](file:///nowhere)

![[bad.svg|picture]] ![far](https://tracker.example/a.png) <img srcset="https://tracker.example/b 1x">

$\\href{{javascript:{RUN}}}{{x}} \\includegraphics{{https://tracker.example/m}}$

```mermaid
%%{{init: {{"securityLevel": "loose"}}}}%%
graph LR
A["<img src='https://tracker.example/d' onerror='{RUN}'>"] --> B
click B "javascript:{RUN}"
```
"""


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "shed/Start.md", "")
    return tmp_path / "shed"


@pytest.fixture
def remote(page):
    """The addresses outside this computer that the page tried to load. None gets through."""
    tried = []
    page.context.route(
        re.compile("^https:"), lambda route: (tried.append(route.request.url), route.abort())
    )
    return tried


def test_a_hostile_note_runs_nothing_and_loads_nothing(page, root, remote):
    write(root / "bad.svg", SVG)
    write(root / "Bad.md", HOSTILE)
    note = show(page, "Bad.md")
    picture = note.get_by_alt_text("picture")
    expect(picture).to_have_js_property("naturalWidth", 9)
    expect(button(note, "Load image from tracker.example")).to_be_visible()
    expect(note.locator(".katex")).to_be_visible()
    note.locator(".diagram img").click()
    for link in ("one", "two", "three"):
        note.get_by_text(link, exact=True).click()
    expect(title(page)).to_have_text(f"<img src=x onerror={RUN}>")
    expect(note.locator("script, iframe, style, meta, .popover, [href*=script]")).to_have_count(0)
    assert (page.evaluate("() => window.owned"), remote) == (None, [])
    alone = page.context.new_page()
    alone.goto(picture.evaluate("image => image.src"))
    assert (alone.evaluate("() => window.owned"), remote) == (None, [])


def test_nothing_outside_the_vault_is_shown_and_cycles_end(page, root, tmp_path):
    secret = write(tmp_path / "secret.md", "Swordfish")
    (root / "link.md").symlink_to(secret)
    (root / "link.svg").symlink_to(write(tmp_path / "secret.svg", SVG))
    (root / "up").symlink_to(tmp_path)
    write(root / "B.md", "In B ![[A]]")
    outside = (
        f"![[link]] ![[up/secret]] ![[../secret]] ![]({secret}) ![[link.svg|pic]] [[../secret|out]]"
    )
    write(root / "A.md", f"![[B]]\n\n{outside}")
    note = show(page, "A.md")
    expect(note).to_contain_text("A is already shown here")
    expect(note).to_contain_text("link cannot be read")
    expect(note).not_to_contain_text("Swordfish")
    assert page.request.get(note.get_by_alt_text("pic").evaluate("it => it.src")).status >= 400
    note.get_by_role("link", name="out", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("leads out of the vault")
    show(page, "link.md")
    expect(page.get_by_role("alert")).to_contain_text("leads out of the vault")


def test_a_10_mb_note_is_drawn_a_part_at_a_time_and_can_be_edited(page, root):
    section = "Some **words** and then `more` and more of the same kind. " * 18 + "[[Start]]"
    text = "".join(f"## Part {n}\n\n{section}\n\n" for n in range(10_000))
    file = write(root / "Big.md", text)
    assert len(text) > 10_000_000
    note = show(page, "Big.md", anchor="Part 9000")
    expect(note.get_by_text("Part 9000", exact=True)).to_be_in_viewport(timeout=60_000)
    assert note.locator("h2").count() < 300
    start_editing(page)
    page.keyboard.insert_text("Typed ")
    until(lambda: page.wait_for_timeout(200) or file.stat().st_size > len(text), 60)
    assert read(file).index("Typed ") == text.index("## Part 9000")


def find(page, query):
    page.keyboard.press("Control+k")
    page.get_by_role("dialog").get_by_role("combobox").first.fill(query)
    page.keyboard.press("Enter")


def test_chinese_and_japanese_words_lead_to_their_notes(visit, root, request):
    write(root / "One.md", "周末去图书馆归还三本小说")
    write(root / "Two.md", "来週は倉庫でbackup作業を行う")
    page = visit(request.getfixturevalue("server").url)
    for query, name in (("图书馆", "One"), ("倉庫", "Two"), ("小说", "One"), ("backup", "Two")):
        find(page, query)
        expect(title(page)).to_have_text(name)


def test_a_decomposed_name_is_linked_found_and_edited_in_place(visit, root, request):
    file = write(root / "Cre\u0300me bru\u0302le\u0301e.md", "Custard")
    write(root / "Menu.md", "[[Cr\u00e8me br\u00fbl\u00e9e|pudding]]")
    page = visit(request.getfixturevalue("server").url)
    show(page, "Menu.md").get_by_role("link", name="pudding").click()
    expect(title(page)).to_have_text(file.stem)
    show(page, "Start.md")
    find(page, "cr\u00e8me")
    expect(title(page)).to_have_text(file.stem)
    start_editing(page)
    page.keyboard.type("Burnt ")
    until_file_has(file, "Burnt Custard")
    assert {it.name for it in root.glob("*.md")} == {file.name, "Menu.md", "Start.md"}


def test_every_note_of_the_sample_renders_with_no_console_error(visit, root, request):
    shutil.copytree(Path(__file__).parents[2] / "assets/sample", root, dirs_exist_ok=True)
    page, errors = visit(request.getfixturevalue("server").url), []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    for file in root.rglob("*.md"):
        expect(show(page, file.relative_to(root).as_posix()).get_by_role("article")).to_be_visible()
    assert errors == []
