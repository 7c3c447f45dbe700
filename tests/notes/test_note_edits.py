import pytest

from reverie.errors import ReverieError
from reverie.index.saving import revert
from reverie.notes import edit, page
from reverie.notes.text import TextEdit, save_text
from tests.support.vaults import read, write


def test_a_save_keeps_the_mark_and_line_ends_and_merges(vault_of, root):
    index = vault_of({"a.md": "\ufeffone\r\ntwo\nthree\r\n"})
    base = page.show(index, "a.md").body
    write(root / "a.md", "\ufeffone\r\ntwo\n3\r\n")
    save_text(index, "a.md", TextEdit("1\nnew\ntwo\nthree\n", base.hash, base.text))
    assert read(root / "a.md") == "\ufeff1\r\nnew\r\ntwo\n3\r\n"


@pytest.mark.parametrize(
    ("keep", "text"), [(None, "theirs\n"), ("mine", "mine\n"), ("both", "mine\ntheirs\n")]
)
def test_a_conflict_waits_for_a_choice(vault_of, root, keep, text):
    index = vault_of({"a.md": "theirs\n"})
    saved = save_text(index, "a.md", TextEdit("mine\n", "old", "base\n", keep)).result
    assert (saved.outcome, read(root / "a.md")) == ("saved" if keep else "conflict", text)


def test_broken_properties_can_be_read_and_mended_but_not_pinned(vault_of, root):
    index = vault_of({"a.md": '---\nname: "open\n---\nBody\n'})
    shown = page.show(index, "a.md")
    assert "Body" in shown.html
    assert shown.problem.startswith("Line ")
    with pytest.raises(ReverieError):
        edit.pin_note(index, "a.md", True)
    save_text(index, "a.md", TextEdit("---\nname: shut\n---\nBody\n", shown.body.hash))
    edit.pin_note(index, "a.md", True)
    assert read(root / "a.md") == "---\nname: shut\npinned: true\n---\nBody\n"


def test_a_deleted_note_is_in_the_trash_and_comes_back(vault_of, root):
    index = vault_of({"a.md": "x\r\n"})
    saved = edit.delete_note(index, "a.md")
    assert (read(root / saved.result), index.paths) == ("x\r\n", [])
    revert(index, saved.changes)
    assert (read(root / "a.md"), index.paths) == ("x\r\n", ["a.md"])


def test_a_new_note_joins_a_folder_however_it_is_spelled(vault_of):
    index = vault_of({"Caf\u0065\u0301/a.md": ""})
    assert edit.create_note(index, "caf\u00e9/b").result == "Caf\u0065\u0301/b.md"
    with pytest.raises(ReverieError, match="already"):
        edit.create_note(index, "caf\u00e9/A")


@pytest.mark.parametrize("path", ["../secret.md", "out.md", "d.excalidraw.md", "x.json"])
def test_only_the_vaults_notes_can_be_saved(vault_of, root, path):
    secret = write(root.parent / "secret.md", "")
    index = vault_of({"d.excalidraw.md": "", "x.json": ""})
    (root / "out.md").symlink_to(secret)
    with pytest.raises(ReverieError):
        save_text(index, path, TextEdit("new", "", ""))
    assert read(root / path) == ""
