import os
import wave
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.board import button, choose, until_file_has
from tests.support.browser import app_window, close_window, window_titled
from tests.support.notes import row, show, start_editing, title
from tests.support.processes import until
from tests.support.vaults import read, write

FILLER = "Filler.\n\n" * 80
WITHOUT_AUTOSAVE = """() => {
  const real = setTimeout;
  window.setTimeout = (run, ms) => (ms > 200 ? 0 : real(run, ms));
}"""
FILM = """async () => {
  const canvas = document.createElement("canvas");
  const painter = setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 20);
  canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const parts = [];
  recorder.ondataavailable = ({ data }) => {
    parts.push(data);
    if (new Blob(parts).size > 400) recorder.stop();
  };
  recorder.start(50);
  await new Promise((done) => (recorder.onstop = done));
  clearInterval(painter);
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}"""
NOTES = {
    "Plan.md": "---\nup: '[[Beans]]'\n---\nSow [[Beans#Depth|deep]] and [[Peas]]. #year/spring\n",
    "veg/Beans.md": f"# Sow\nIn May.\n\n{FILLER}## Depth\nTwo inches.\n\n{FILLER}",
    "veg/Rich.md": "$x^2$\n\n```python\ndef f(): pass\n```\n\n```mermaid\ngraph LR\nA-->B\n```\n",
    "Map.canvas": "{}",
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    opener = write(tmp_path / "bin/xdg-open", f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", f"{opener.parent}{os.pathsep}{os.environ['PATH']}")
    for path, text in {**NOTES, ".obsidian/app.json": "{}"}.items():
        write(tmp_path / "shed" / path, text)
    return tmp_path / "shed"


def test_links_previews_backlinks_outline_and_history(page):
    link = show(page, "Plan.md").get_by_role("link", name="deep")
    link.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Two inches.")
    link.click()
    text = page.locator(".note-text")
    expect(text.get_by_text("Two inches.")).to_be_in_viewport()
    expect(row(page, "Beans")).to_have_attribute("aria-current", "page")
    button(page.get_by_label("Outline"), "Sow").click()
    expect(text.get_by_text("In May.")).to_be_in_viewport()
    page.get_by_role("button", name="Sow deep and Peas.").click()
    expect(title(page)).to_have_text("Plan")
    button(page, "Back").click()
    expect(title(page)).to_have_text("Beans")
    button(page, "Forward").click()
    page.get_by_role("link", name="#year/spring").click()
    expect(page.locator(".note-summary strong")).to_have_text(["Plan"])


def test_the_tree_works_from_the_keyboard(page):
    show(page, "Plan.md")
    row(page, "Plan").focus()
    for key, focused in (("Home", "veg"), ("ArrowRight", "veg"), ("ArrowDown", "Beans")):
        page.keyboard.press(key)
        expect(row(page, focused)).to_be_focused()
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Beans")
    page.keyboard.type("/pla")
    expect(page.locator(".notes-row")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Plan")


def test_code_math_and_diagrams_load_only_when_needed(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))

    def loaded():
        return {
            it for it in ("math", "highlight", "mermaid") for url in asked if url.startswith(it)
        }

    expect(show(page, "Plan.md")).to_contain_text("Sow")
    assert not loaded()
    note = show(page, "veg/Rich.md")
    for drawn in (".katex", ".hljs-keyword", ".diagram img"):
        expect(note.locator(drawn).first).to_be_visible()
    assert len(loaded()) == 3


def test_a_canvas_offers_obsidian(page, root, tmp_path):
    expect(show(page, "Map.canvas")).to_contain_text("does not draw")
    button(page, "Open in Obsidian").click()
    address = quote(str(root / "Map.canvas"), safe="")
    until_file_has(tmp_path / "opened", f"obsidian://open?path={address}")
    button(page, "Show in file manager").click()
    until_file_has(tmp_path / "opened", f"{root}\n")


def test_sounds_and_videos_play_and_what_cannot_opens_elsewhere(page, root, tmp_path):
    with wave.open(str(root / "bell.wav"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    (root / "clip.webm").write_bytes(bytes(page.evaluate(FILM)))
    (root / "odd.mp4").write_bytes(b"\0\0\0\x18ftypnone")
    (root / "fake.mp4").write_text("[Desktop Entry]")
    (root / "deed.pdf").write_text("%PDF-1.4")
    write(root / "All.md", "![[bell.wav]] ![[clip.webm]] ![[odd.mp4]] ![[deed.pdf]]")
    note = show(page, "All.md")
    expect(note.locator("audio")).to_have_js_property("duration", 1)
    expect(note.locator("video").first).to_have_js_property("videoWidth", 300)
    button(note, "Open in player").click()
    until_file_has(tmp_path / "opened", "odd.mp4")
    note.get_by_role("link", name="deed.pdf").click()
    button(page, "Open in PDF viewer").click()
    until_file_has(tmp_path / "opened", "deed.pdf")

    expect(show(page, "bell.wav").locator("audio")).to_have_js_property("duration", 1)
    button(show(page, "fake.mp4"), "Open in player").click()
    expect(page.get_by_text("is not the PDF, sound or video")).to_be_visible()
    assert "fake" not in read(tmp_path / "opened")


def test_an_unresolved_link_becomes_a_note_written_with_completion(page, root):
    show(page, "Plan.md")
    button(page.get_by_role("list", name="Unresolved links"), "Peas").click()
    button(page, "Create this note").click()
    expect(page.get_by_label("Markdown body")).to_be_focused()
    for typed, offered in (("Like [[bea", "Beans"), (" #spr", "year/spring")):
        page.keyboard.type(typed)
        expect(page.get_by_role("option")).to_contain_text([offered])
        expect(page.get_by_role("option")).to_have_count(1)
        expect(page.locator(".cm-tooltip-autocomplete-disabled")).to_have_count(0)
        page.keyboard.press("Enter")
    until_file_has(root / "Peas.md", "Like [[Beans]] #year/spring")


def test_create_pin_delete_and_undo(page, root):
    show(page, "Plan.md")
    page.keyboard.press("n")
    page.locator("input[name=name]").fill("Kale")
    page.get_by_label("Folder").fill("leaves")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Markdown body")).to_be_focused()
    page.keyboard.type("Hardy")
    button(page, "More").click()
    choose(page, "Pin note")
    expect(page.locator(".notes-row.is-pinned")).to_have_text("Kale")
    button(page, "More").click()
    choose(page, "Move note to trash")
    expect(row(page, "Kale")).to_have_count(0)
    button(page, "Undo").click()
    until_file_has(root / "leaves/Kale.md", "---\npinned: true\n---\nHardy")


def test_rename_while_typing_then_undo_then_drag(page, root):
    show(page, "veg/Beans.md")
    start_editing(page)
    page.keyboard.type("New ")
    page.keyboard.press("F2")
    page.locator("input[name=name]").fill("Runners")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Runners")
    assert read(root / "Plan.md") == NOTES["Plan.md"].replace("Beans", "Runners")
    assert read(root / "veg/Runners.md").startswith("New # Sow")
    button(page, "Undo").click()
    expect(title(page)).to_have_text("Beans")
    assert read(root / "Plan.md") == NOTES["Plan.md"]
    row(page, "Plan").drag_to(row(page, "veg"))
    until((root / "veg/Plan.md").exists)


def test_an_outside_edit_merges_with_typing_and_leaving_saves(page, root):
    show(page, "veg/Beans.md")
    editor = start_editing(page)
    held = []
    page.route("**/notes/save", lambda route: held.append(route), times=1)
    page.keyboard.insert_text("Mine ")
    until(lambda: page.wait_for_timeout(20) or held)
    write(root / "veg/Beans.md", NOTES["veg/Beans.md"].replace("May", "June"))
    held[0].continue_()
    expect(editor).to_contain_text("In June.")
    page.keyboard.type("too ")
    row(page, "Plan").click()
    until_file_has(root / "veg/Beans.md", "Mine too # Sow\nIn June.")


def test_a_tick_changes_one_mark_but_a_dated_task_recurs(page, root):
    file = write(root / "Jobs.md", "- [ ] Twine\r\n- [ ] Water 🔁 every day 📅 2030-01-01\r\n")
    show(page, "Plan.md")
    expect(row(page, "Jobs")).to_be_visible()
    note = show(page, "Jobs.md")
    note.get_by_label("Twine").check()
    until_file_has(file, "- [x] Twine\r\n")
    note.get_by_label("Water").click()
    until_file_has(file, "- [ ] Water 🔁 every day 📅 2030-01-02\r\n")


def test_editing_starts_and_ends_where_the_reader_is(page):
    show(page, "veg/Beans.md", anchor="Depth")
    expect(page.get_by_text("Two inches.")).to_be_in_viewport()
    page.keyboard.press("Control+e")
    expect(page.get_by_label("Markdown body").get_by_text("Two inches.")).to_be_in_viewport()
    page.keyboard.press("Control+e")
    expect(page.locator(".note-text").get_by_text("Two inches.")).to_be_in_viewport()


def test_closing_the_window_keeps_what_was_typed(playwright, display, root):
    with app_window(playwright, root) as app:
        show(app.page, "Plan.md")
        start_editing(app.page)
        window = window_titled("shed . Reverie")
        app.page.evaluate(WITHOUT_AUTOSAVE)
        app.page.keyboard.insert_text("Last words ")
        close_window(window)
        assert app.wait(30) == 0
    assert "Last words Sow" in read(root / "Plan.md")


def test_a_folder_and_a_picture_are_renamed_moved_and_put_back(page, root):
    write(root / "beds/North.md", "![[plan.svg]]")
    write(root / "beds/plan.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write(root / "old/Index.md", "[north](../beds/North.md)")
    show(page, "beds/North.md")
    place = page.locator(".notes-bar > .spacer")

    for old, new in (("plan.svg", "layout"), ("beds", "plots")):
        row(page, old).press("F2")
        page.locator("input[name=name]").fill(new)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(place).to_have_attribute("title", "plots/North")
    expect(row(page, "layout.svg")).to_be_visible()
    assert read(root / "plots/North.md") == "![[layout.svg]]"

    row(page, "plots").drag_to(row(page, "old"))
    expect(place).to_have_attribute("title", "old/plots/North")
    assert read(root / "old/Index.md") == "[north](./plots/North.md)"

    for folder in ("plots", "beds"):
        page.keyboard.press("Control+z")
        expect(place).to_have_attribute("title", f"{folder}/North")
    assert read(root / "old/Index.md") == "[north](../beds/North.md)"
