import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.errors import ReverieError
from reverie.index.saving import revert
from reverie.notes.links import links_of
from reverie.notes.moving import move_note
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
    move_note(index, "veg/Beans.md", "pods/Bo's peas")
    assert read(root / "Plan.md") == (after or before)
    assert read(root / "pods/Bo's peas.md") == "# Sow\n"
    assert not (root / "veg/Beans.md").exists()


def test_a_moved_notes_own_links_follow_it(vault_of, root):
    own = "[b](b.md) ![p](p.png) [c](../src/c.py) [[a#Top]] [[#Top]] [web](https://x.example/a.md)"
    files = {"_reverie/knowledge/a.md": own.replace("../", "../../"), "src/c.py": ""}
    files |= {"_reverie/knowledge/b.md": "[a](a.md)", "_reverie/knowledge/p.png": ""}
    move_note(
        vault_of(files, obsidian=False), "_reverie/knowledge/a.md", "_reverie/knowledge/old/z"
    )
    assert read(root / "_reverie/knowledge/old/z.md") == (
        "[b](../b.md) ![p](../p.png) [c](../../../src/c.py) [[z#Top]] [[#Top]]"
        " [web](https://x.example/a.md)"
    )
    assert read(root / "_reverie/knowledge/b.md") == "[a](old/z.md)"


def test_a_new_name_does_not_capture_links_to_its_namesake(vault_of, root):
    index = vault_of({"a.md": "", "deep/b.md": "", "Plan.md": "[[a]] [[b]]"})
    move_note(index, "a.md", "b")
    assert read(root / "Plan.md") == "[[b]] [[deep/b]]"


def test_canvases_follow_and_unreadable_files_are_named(vault_of, root):
    index = vault_of({"a.md": "", "Map.canvas": {"nodes": [{"file": "a.md", "text": "a.md"}]}})
    (root / "Latin.md").write_bytes(b"\xe9 [[a]]")
    moved = move_note(index, "a.md", "é").result
    assert json.loads(read(root / "Map.canvas")) == {"nodes": [{"file": "é.md", "text": "a.md"}]}
    assert (moved.updated, moved.unchecked) == (1, ["Latin.md"])


def test_undo_restores_every_byte_and_the_mode(vault_of, root):
    index = vault_of({"a.md": "\ufeffx\r\n", "b.md": "[[a]]"})
    (root / "a.md").chmod(0o600)
    saved = move_note(index, "a.md", "A2")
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
    move_note(index, "a.md", "a")  # Creates the home.
    before = snapshot(root)
    with pytest.raises(ReverieError):
        move_note(index, "a.md", name)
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
    move_note(index, old, new)
    for source, targets in before.items():
        after = targets_in(new if source == old else source)
        for was, now in zip(targets, after, strict=True):
            assert was is None or now == (new if was == old else was)
