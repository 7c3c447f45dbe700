"""A vault that counts as very large, of which the older files are slow to read."""

import os
import threading

import pytest
from playwright.sync_api import expect

from reverie.api.rpc import call_named
from reverie.api.server import Server
from reverie.api.while_reading import CALLS
from reverie.index import first_reading
from reverie.index.readers import Reader
from reverie.vault.location import open_vault
from tests.support.processes import until
from tests.support.vaults import read, task_text, write


@pytest.fixture
def halfway(root, state, user, visit, monkeypatch):
    """The page, and what lets the reading go on."""
    for number in range(30):
        old = write(state / f"old-{number}.md", task_text(f"Old {number}") + "See [[Pantry]].\n")
        os.utime(old, (number, number))
    for name in ("Pantry", "Shed", "Cellar", "Attic"):
        write(root / f"_reverie/knowledge/{name}.md", "Barley.\n")
    go_on, read_now = threading.Event(), Reader.read

    def read_slowly(reader, path):
        if "/old-" in path:
            assert go_on.wait(120)
        return read_now(reader, path)

    monkeypatch.setattr(first_reading, "FEWEST_FILES", 20)
    monkeypatch.setattr(first_reading, "FIRST_ROUND", 8)  # The 4 newest tasks and notes.
    monkeypatch.setattr(Reader, "read", read_slowly)
    server = Server()
    server.start(open_vault(root), None, lambda: None)
    yield visit(server.url), go_on.set
    go_on.set()
    server.stop()


def test_the_newest_files_can_be_used_and_the_rest_follow(halfway, state):
    page, go_on = halfway
    expect(page.get_by_text("Still reading the vault")).to_be_visible()
    expect(page.get_by_role("article", name="Old 1", exact=True)).to_have_count(0)
    page.get_by_role("article", name="Paint the gate").click()
    title = page.get_by_role("complementary").get_by_label("Title")
    title.fill("Oil the gate")
    title.press("Enter")
    until(lambda: "Oil the gate" in read(state / "paint-the-gate.md"))
    page.keyboard.press("Control+k")
    page.keyboard.type("barley")
    page.get_by_role("option").filter(has_text="Pantry").click()
    expect(page.get_by_role("main")).to_contain_text("Barley.")
    page.get_by_role("button", name="Releases").click()
    expect(page.get_by_role("heading", name="Opening the vault")).to_be_visible()

    go_on()
    expect(page.get_by_role("heading", name="v2")).to_be_visible()
    page.get_by_role("button", name="Board", exact=True).click()
    expect(page.get_by_role("article", name="Old 1", exact=True)).to_be_visible()
    expect(page.get_by_role("tab").first).to_contain_text("34")
    expect(page.get_by_text("Still reading the vault")).to_have_count(0)


def test_a_rename_waits_so_that_it_misses_no_link(halfway, root, state):
    page, go_on = halfway
    expect(page.get_by_text("Still reading the vault")).to_be_visible()
    vault = {"X-Vault": page.request.post(f"{page.url.split('#')[0]}api/app").json()["vault_id"]}

    def post(name, **request):
        url = f"{page.url.split('#')[0]}api/{name}"
        return page.request.post(url, data=request, headers=vault)

    before = set(root.rglob("*.md"))
    move = {"path": "_reverie/knowledge/Pantry.md", "to": "_reverie/knowledge/Larder.md"}
    for refused in (
        post("notes/move", **move),
        post("board/sub-task", title="Sand it", parent="task_gate"),
    ):
        assert "until the whole vault has been read" in refused.json()["error"]
    assert set(root.rglob("*.md")) == before
    go_on()
    until(lambda: post("notes/move", **move).ok)
    assert all("[[Larder]]" in read(file) for file in state.glob("old-*"))


def test_each_early_call_exists():
    assert not any(call_named(name).needs_whole_index for name in CALLS)
