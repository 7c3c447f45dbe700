import json
import shlex

from tests.support.installs import run
from tests.support.processes import REVERIE, git


def contents(root):
    return {it: it.read_bytes() for it in root.rglob("*") if it.is_file()}


def test_a_sound_vault_passes_and_is_not_written_to(reverie, root):
    before = contents(root)
    findings = json.loads(reverie("doctor", "--json").stdout)
    assert {"program", "vault", "git"} <= {it["subject"] for it in findings if it["level"] == "ok"}
    assert all(it["fix"] for it in findings if it["level"] != "ok")
    assert "there is no display" in next(it["text"] for it in findings if it["subject"] == "window")
    assert contents(root) == before


def test_each_problem_comes_with_a_fix_that_works(reverie, root, state):
    (state / "broken.md").write_text("---\ntitle: [unclosed\n---\n")
    (state / "board.local.json").write_text("{}")
    git(root, "init")
    git(root, "add", "--force", ".")
    result = reverie("doctor", fails=True)
    assert "_reverie/state/broken.md, line " in result.stdout
    assert result.stderr == "reverie: Found 2 problems.\n"
    (state / "broken.md").unlink()
    run(*shlex.split(result.stdout.partition("then commit: ")[2].splitlines()[0]), cwd=root)
    reverie("doctor")
    assert (state / "board.local.json").exists()


def test_folders_that_cannot_be_written_are_named(root, state, user, as_plain_user):
    (user / "cache").write_text("a file in the way")
    state.chmod(0o555)
    report = run(*as_plain_user, REVERIE, "-C", root, "doctor", fails=True).stdout
    assert f"{state} is read-only" in report
    assert f"Make {user / 'cache'} a folder" in report


def test_a_note_folder_that_is_not_there_is_named(reverie, root):
    (root / "docs").mkdir()
    (root / "_reverie/overrides/config.json").write_text('{"notes": ["docs/", ".", "dcos"]}')
    assert reverie("doctor").stdout.count("is no folder of the vault") == 1
