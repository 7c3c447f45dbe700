import json

import pytest

from reverie.index.saving import revert
from reverie.notes.moving import move
from tests.support.processes import git
from tests.support.vaults import read, snapshot, write

NOTES = {"veg/a.md": "- [ ] Sow 📅 2027-03-01\n", "vegan/b.md": "", "2027/plan.txt": ""}
TASKNOTES = ".obsidian/plugins/tasknotes/data.json"
# Each @ is the folder that moves. Every other "veg" only looks like it.
SETTINGS = {
    "_reverie/overrides/board.json": '\ufeff{"views": [\r\n\t{"id": "veg", "config": {"filters": {'
    '"folder": {"inc": ["@","vegan"], "exc": ["./@/old/"]}, "tags": {"inc": ["veg"]}}}}]}',
    "_reverie/state/board.local.json": '{"overrides": {"veg": {"filters": {"note": {"inc": '
    '["@/a.md"]}}}}, "localViews": [{"id":"b", "config":{"filters":{"folder":{"exc":["@"]}}}}]}',
    "_reverie/overrides/config.json": '{"notes": "docs, @", "me": "veg", '
    '"dream_rules": {"merge": {"exclude": ["/@/", "x/veg"]}}}',
    "_reverie/state/config.local.json": '{"notes": ["."]}',
    ".obsidian/app.json": '{"attachmentFolderPath": "./veg", "newFileFolderPath": "@/in",\n'
    ' "userIgnoreFilters": ["@/", "vegan/", "/veg/"]}',
    ".obsidian/daily-notes.json": '{"folder": "@", "format": "veg"}',
    TASKNOTES: '{"excludedFolders": "vegan, @ ,x"}',
    "All.base": '\ufefffilters:\r\n  and:\r\n    - file.inFolder("@") # veg\r\n'
    '    - \'!file.inFolder("@/old")\'\r\n    - "file.folder == \\"@\\""\r\n'
    "    - file.path.startsWith('@/')\r\n    - file.hasTag(\"veg\")\r\n"
    '    - >\r\n      file.hasLink(link("@/a"))\r\n',
    "Plan.md": '```base\r\nfilters: file.inFolder("@")\r\n```\r\n`file.inFolder("veg")` [[@/a]]\n'
    '~~~base\nfilters: file.folder != "@"\n~~~\n```js\nfile.inFolder("veg")\n```',
}


def test_settings_views_and_bases_follow_a_folder_and_come_back(vault_of, root):
    index = vault_of(NOTES | {path: it.replace("@", "veg") for path, it in SETTINGS.items()})
    move(index, "veg", "veg")  # Completes the home.
    before = snapshot(root)
    saved = move(index, "veg", "2027/Légumes")
    for path, text in SETTINGS.items():
        assert read(root / path) == text.replace("@", "2027/Légumes")
    assert (saved.result.updated, saved.result.unchecked) == (len(SETTINGS) - 1, [])
    revert(index, saved.changes)
    assert snapshot(root) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: file.inFolder('VEG')", 'a: "file.inFolder(\\"Jo\'s, too\\")"'),
        ("a: '!file.inFolder(''veg'')'", "a: '!file.inFolder(\"Jo''s, too\")'"),
        ('a: [file.inFolder("veg")]', 'a: ["file.inFolder(\\"Jo\'s, too\\")"]'),
    ],
)
def test_a_name_is_quoted_as_its_place_in_a_base_needs(vault_of, root, before, after):
    move(vault_of(NOTES | {"All.base": before}), "veg", "Jo's, too")
    assert read(root / "All.base") == after


def test_what_was_kept_off_the_board_stays_off(vault_of, root):
    files = {"old/t.md": "---\ntags: [task]\n---\n", "Day.md": NOTES["veg/a.md"]}
    files |= {TASKNOTES: {"excludedFolders": "Old, old"}, "Day/x.md": ""}
    files |= {"Form.md": NOTES["veg/a.md"], ".obsidian/daily-notes.json": {"template": "Form"}}
    index = vault_of(files | {".obsidian/app.json": {"newFileFolderPath": "Day"}})
    assert [task.path for task in index.tasks] == ["Day.md"]
    for old, new in ("old", "older"), ("Form.md", "Mould"), ("Day.md", "Night"):
        move(index, old, new)
    assert [task.path for task in index.tasks] == ["Night.md"]
    assert json.loads(read(root / ".obsidian/app.json")) == {"newFileFolderPath": "Day"}


@pytest.mark.parametrize("rule", ["veg", "veg/\r\n", "/veg/\n", "veg/*\n", "veg/a.md", "x\nveg \n"])
@pytest.mark.parametrize("new", ["greens", "2027/veg", "2027/greens"])
def test_what_git_ignored_stays_ignored(vault_of, root, rule, new):
    index = vault_of(NOTES | {".gitignore": rule})
    git(root, "init")
    move(index, "veg", new)
    assert git(root, "ls-files", "--others", "--exclude-standard", "*.md") == "vegan/b.md\n"


def test_broken_settings_are_named_and_left_and_later_edits_survive_undo(vault_of, root):
    broken = {".obsidian/app.json": '{"newFileFolderPath": "veg",', "B.base": 'a: ["veg'}
    index = vault_of(NOTES | broken | {"All.base": 'a: file.inFolder("veg")\n\nb: 1\n'})
    saved = move(index, "veg", "greens")
    assert saved.result.unchecked == list(broken)
    assert {path: read(root / path) for path in broken} == broken
    write(root / "All.base", read(root / "All.base") + "c: 2\n")
    revert(index, saved.changes)
    assert read(root / "All.base") == 'a: file.inFolder("veg")\n\nb: 1\nc: 2\n'
