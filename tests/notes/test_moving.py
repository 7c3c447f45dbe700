import json
import shutil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reverie.errors import ReverieError
from reverie.index.saving import revert
from reverie.notes.links import links_of
from reverie.notes.moving import move
from reverie.vault.writing import after_move
from tests.support.vaults import read, snapshot


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[Beans]] [[beans#Sow|label]]", "[[Bo's peas]] [[Bo's peas#Sow|label]]"),
        ("![[Beans#^id]] [[ Beans.md ]]", "![[Bo's peas#^id]] [[ Bo's peas.md ]]"),
        ("| [[Beans\\|b]] |", "| [[Bo's peas\\|b]] |"),
        ("[[veg/Beans]] [[/veg/Beans]]", "[[pods/Bo's peas]] [[/pods/Bo's peas]]"),
        ("[[./veg/Beans]]", "[[./pods/Bo's peas]]"),
        ('[a](veg/Beans.md#Sow "t")', '[a](pods/Bo\'s%20peas.md#Sow "t")'),
        ("[a](<veg/Beans.md>)", "[a](<pods/Bo's peas.md>)"),
        ("[a]: veg/Beans.md\n", "[a]: pods/Bo's%20peas.md\n"),
        ("---\nup: '[[Beans]]'\n---\n", "---\nup: '[[Bo''s peas]]'\n---\n"),
        ("---\nup: 'see [[Beans]]'\n---\n", "---\nup: 'see [[Bo''s peas]]'\n---\n"),
        ("---\nup: \"'[[Beans]]'\"\n---\n", "---\nup: \"'[[Bo's peas]]'\"\n---\n"),
        ('---\nup: "[[Beans]]" # c\n---\n', '---\nup: "[[Bo\'s peas]]" # c\n---\n'),
        ('---\nup: "open\n---\n[[Beans]]', "---\nup: \"open\n---\n[[Bo's peas]]"),
        ("\ufeffa\r\n[[Beans]]\r\nb\n", "\ufeffa\r\n[[Bo's peas]]\r\nb\n"),
        ("`[[Beans]]`\n```\n[[Beans]]\n```\n[[Beans 2]] Beans", None),
    ],
)
def test_only_the_address_of_a_link_changes(vault_of, root, before, after):
    index = vault_of({"veg/Beans.md": "# Sow\n", "Plan.md": before})
    move(index, "veg/Beans.md", "pods/Bo's peas")
    assert read(root / "Plan.md") == (after or before)
    assert read(root / "pods/Bo's peas.md") == "# Sow\n"
    assert not (root / "veg/Beans.md").exists()


def test_a_moved_notes_own_links_follow_it(vault_of, root):
    own = "[b](b.md) ![p](p.png) [c](../src/c.py) [[a#Top]] [[#Top]] [web](https://x.example/a.md)"
    files = {"_reverie/knowledge/a.md": own.replace("../", "../../"), "src/c.py": ""}
    files |= {"_reverie/knowledge/b.md": "[a](a.md)", "_reverie/knowledge/p.png": ""}
    move(vault_of(files, obsidian=False), "_reverie/knowledge/a.md", "_reverie/knowledge/old/z")
    assert read(root / "_reverie/knowledge/old/z.md") == (
        "[b](../b.md) ![p](../p.png) [c](../../../src/c.py) [[z#Top]] [[#Top]]"
        " [web](https://x.example/a.md)"
    )
    assert read(root / "_reverie/knowledge/b.md") == "[a](old/z.md)"


def test_a_new_name_does_not_capture_links_to_its_namesake(vault_of, root):
    index = vault_of({"a.md": "", "deep/b.md": "", "Plan.md": "[[a]] [[b]]"})
    move(index, "a.md", "b")
    assert read(root / "Plan.md") == "[[b]] [[deep/b]]"


def test_canvases_follow_and_unreadable_files_are_named(vault_of, root):
    index = vault_of({"a.md": "", "Map.canvas": {"nodes": [{"file": "a.md", "text": "a.md"}]}})
    (root / "Latin.md").write_bytes(b"\xe9 [[a]]")
    moved = move(index, "a.md", "é").result
    assert json.loads(read(root / "Map.canvas")) == {"nodes": [{"file": "é.md", "text": "a.md"}]}
    assert (moved.updated, moved.unchecked) == (1, ["Latin.md"])


def test_undo_restores_every_byte_and_the_mode(vault_of, root):
    index = vault_of({"a.md": "\ufeffx\r\n", "b.md": "[[a]]"})
    (root / "a.md").chmod(0o600)
    saved = move(index, "a.md", "A2")
    assert (root / "A2.md").stat().st_mode & 0o777 == 0o600
    revert(index, saved.changes)
    assert {it.name: read(it) for it in root.glob("*.md")} == {
        "a.md": "\ufeffx\r\n",
        "b.md": "[[a]]",
    }


@pytest.mark.parametrize(
    "name", ["B", "Cr\u00e8me", "../out", ".git/x", "a|b", "a#b", "con", "", "x" * 300, "b.md/c"]
)
def test_a_bad_or_taken_name_changes_nothing(vault_of, root, name):
    index = vault_of({"a.md": "mine", "b.md": "[[a]]", "Cre\u0300me.md": ""})
    move(index, "a.md", "a")  # Creates the home.
    before = snapshot(root)
    with pytest.raises(ReverieError):
        move(index, "a.md", name)
    assert snapshot(root) == before


PATHS = [f"{folder}{name}.md" for folder in ("", "x/", "x/y/", "z z/") for name in ("a", "b (1)")]
LINKS = "[[a]] [[b (1)]] [[y/a]] [[../a]] [[/x/a]] [l](a.md) [l](<./b (1).md>) [l](z%20z/a.md)"


@settings(max_examples=40)
@given(st.permutations(PATHS), st.integers(2, 7), st.booleans())
def test_every_link_leads_where_it_did(vault_of, root, paths, count, obsidian):
    shutil.rmtree(root, ignore_errors=True)
    index = vault_of(dict.fromkeys(paths[:count], LINKS), obsidian)
    old, new = paths[0], paths[count]

    def targets_in(path):
        return [to for source, _, to in links_of(index).everything() if source == path]

    before = {it: targets_in(it) for it in paths[:count]}
    assert all(before.values())
    move(index, old, new)
    for source, targets in before.items():
        after = targets_in(new if source == old else source)
        for was, now in zip(targets, after, strict=True):
            assert was is None or now == (new if was == old else was)


@settings(max_examples=40)
@given(st.sampled_from(["x", "x/y", "z z"]), st.sampled_from(["n", "z z/y", "n/x"]), st.booleans())
def test_every_link_leads_where_it_did_once_a_folder_moves(vault_of, root, old, new, obsidian):
    assume(not new.startswith(f"{old}/"))
    shutil.rmtree(root, ignore_errors=True)
    index = vault_of(dict.fromkeys(PATHS, LINKS), obsidian)
    before = targets(index)
    saved = move(index, old, new)
    after = targets(index)
    for (source, place), was in before.items():
        now = after[after_move(source, old, new), place]
        assert was is None or now == after_move(was, old, new)
    revert(index, saved.changes)
    assert {path: read(root / path) for path in index.paths} == dict.fromkeys(PATHS, LINKS)


def targets(index):
    """Where each link leads, by its file and its place among the eight of LINKS."""
    return {(it[0], n % 8): it[2] for n, it in enumerate(links_of(index).everything())}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("![[bed.png|300]] ![[art/bed.png]]", "![[Bo's plot.png|300]] ![[maps/Bo's plot.png]]"),
        ("![a](art/bed.png)", "![a](maps/Bo's%20plot.png)"),
        ('---\ncover: "[[bed.png]]"\n---\n', '---\ncover: "[[Bo\'s plot.png]]"\n---\n'),
        ("<IMG width=9 src='art/bed.png'>", "<IMG width=9 src='maps/Bo%27s%20plot.png'>"),
        ('`<img src="art/bed.png">`\r\n```\r\n<img src="art/bed.png">\r\n```\r\n[[bed]]', None),
    ],
)
def test_an_attachment_keeps_its_bytes_ending_and_links(vault_of, root, before, after):
    index = vault_of({"art/bed.png": "", "Plan.md": before})
    (root / "art/bed.png").write_bytes(b"\x89\xff\0")
    saved = move(index, "art/bed.png", "maps/Bo's plot")
    assert read(root / "Plan.md") == (after or before)
    assert (root / "maps/Bo's plot.png").read_bytes() == b"\x89\xff\0"
    undone = revert(index, saved.changes)
    assert (read(root / "Plan.md"), "art/bed.png" in index.attachments) == (before, True)
    revert(index, undone.changes)
    assert "maps/Bo's plot.png" in index.attachments


def test_a_link_that_gives_the_last_folders_keeps_its_length(vault_of, root):
    index = vault_of({"garden/veg/a.md": "", "Plan.md": "[[veg/a]] [[garden/veg/a]]"})
    move(index, "garden/veg", "farm/pods")
    assert read(root / "Plan.md") == "[[pods/a]] [[farm/pods/a]]"


def test_a_folder_takes_along_all_it_holds(vault_of, root):
    files = {"veg/a.md": "[up](../Plan.md) [e](./.env)", "veg/.env": "", "vegan/b.md": ""}
    files |= {"Plan.md": "[all](veg/) [e](/veg/.env) [[vegan/b]]"}
    files |= {"veg/Map.canvas": {"nodes": [{"file": "veg/a.md"}, {"file": "vegan/b.md"}]}}
    index = vault_of(files, obsidian=False)
    saved = move(index, "veg", "2027/v1.0")
    new = root / "2027/v1.0"
    assert not (root / "veg").exists()
    assert read(root / "Plan.md") == "[all](2027/v1.0/) [e](/2027/v1.0/.env) [[vegan/b]]"
    assert read(new / "a.md") == "[up](../../Plan.md) [e](./.env)"
    nodes = json.loads(read(new / "Map.canvas"))["nodes"]
    assert nodes == [{"file": "2027/v1.0/a.md"}, {"file": "vegan/b.md"}]

    (new / "later.md").write_text("Written since")
    (root / "veg").mkdir()
    with pytest.raises(ReverieError, match="already"):
        revert(index, saved.changes)
    (root / "veg").rmdir()
    revert(index, saved.changes)
    assert read(root / "veg/later.md") == "Written since"
    assert read(root / "veg/a.md") == files["veg/a.md"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("veg", "veg/inner", "into itself"),
        ("veg", "FORMS", "already"),
        ("veg", "node_modules", "does not look"),
        ("veg", "../out", "does not look"),
        ("veg", "Plan.md/veg", "Could not save"),
        ("veg/p.png", "veg/Q", "already"),
        ("", "all", "not among"),
        (".obsidian", "seen", "not among"),
        ("Forms", "Moulds", "has to stay"),
        ("_reverie", "home", "has to stay"),
        ("_reverie/state", "tasks", "has to stay"),
        ("backlog/tasks", "backlog/work", "has to stay"),
    ],
)
def test_a_refused_folder_or_attachment_changes_nothing(vault_of, root, old, new, cause):
    files = dict.fromkeys(
        ["veg/a.md", "veg/p.png", "veg/q.png", "Forms/f.md", "backlog/tasks/t.md"], ""
    )
    index = vault_of(
        files | {"Plan.md": "[[veg/a]]", ".obsidian/templates.json": {"folder": "Forms"}}
    )
    move(index, "veg", "veg")  # Creates the home.
    before = snapshot(root)
    with pytest.raises(ReverieError, match=cause):
        move(index, old, new)
    assert snapshot(root) == before
