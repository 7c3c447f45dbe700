from reverie.vault import git as vault_git
from reverie.vault.location import open_vault
from tests.support.processes import git
from tests.support.vaults import write


def test_untracking_keeps_the_file_and_runs_nothing_that_the_repository_names(
    root, state, tmp_path
):
    personal = write(state / "board.local.json", {})
    write(root / ".gitattributes", "* filter=trap\n")
    git(root, "init")
    git(root, "add", "-A")
    trap = write(tmp_path / "trap", f"#!/bin/sh\ntouch '{tmp_path}/ran'\ncat\n")
    trap.chmod(0o755)
    for key in ("core.fsmonitor", "filter.trap.clean"):
        git(root, "config", key, str(trap))
    (root / ".git/hooks/post-index-change").symlink_to(trap)
    vault = open_vault(root)
    assert vault_git.tracked_personal_files(vault) == ["_reverie/state/board.local.json"]
    vault_git.untrack_personal_files(vault)
    assert vault_git.tracked_personal_files(vault) == []
    assert personal.exists()
    assert not (tmp_path / "ran").exists()


def test_a_git_too_old_to_list_the_repositorys_settings_reads_no_content(
    root, tmp_path, monkeypatch
):
    script = '#!/bin/sh\ncase "$*" in *--show-scope*) exit 129;; esac\necho ran\n'
    write(tmp_path / "old/git", script).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "old"))
    result = vault_git.run(open_vault(root), "status")
    assert (result.returncode, result.stdout) == (129, "")
    assert vault_git.run(open_vault(root), "rev-parse").stdout == "ran\n"
