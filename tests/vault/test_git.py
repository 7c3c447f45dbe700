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
