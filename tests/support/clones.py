"""Two people's clones of one project."""

import subprocess

from tests.support.processes import git


def commit(root):
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "Work")


def clone_of(root):
    """Make `root` a repository, and return a teammate's clone of it."""
    git(root, "init")
    commit(root)
    other = root.with_name("bo's clone")
    git(root, "clone", ".", str(other))
    return other


def pull(root, other, *options):
    """Commit both sides' work and merge `other` into `root`. True if git managed by itself."""
    commit(root)
    commit(other)
    command = ["git", "pull", *(options or ["--no-rebase", "--no-edit"]), str(other), "main"]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    assert result.returncode == 0 or "CONFLICT" in result.stdout, result.stderr
    return result.returncode == 0
