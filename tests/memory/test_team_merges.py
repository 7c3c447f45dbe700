"""Real merges of two clones, with the merge driver and without."""

import json

import pytest

from tests.support.clones import clone_of, commit, pull
from tests.support.processes import git
from tests.support.vaults import read, read_json, write

BOARD, LOG = "_reverie/overrides/board.json", "_reverie/core/CHANGELOG.json"
RELEASES = "_reverie/core/RELEASES.json"


@pytest.fixture
def other(root, reverie):
    reverie("changelog", "add", "Dug the bed", "--date", "2020-01-01")
    return clone_of(root)


def each_adds(reverie, root, other):
    for clone, name, date in ((root, "Ours", "2020-02-01"), (other, "Theirs", "2020-03-01")):
        reverie("views", "save", name, "--shared", "--group-by", "priority", cwd=clone)
        reverie("changelog", "add", name, "--date", date, cwd=clone)
        reverie("releases", "add", name, cwd=clone)


def assert_has_both(root):
    names = [view["name"] for view in read_json(root / BOARD)["views"]]
    assert (names[:2], sorted(names[2:])) == (["All Tasks", "Sprint"], ["Ours", "Theirs"])
    assert [it["description"] for it in read_json(root / LOG)] == ["Theirs", "Ours", "Dug the bed"]
    versions = sorted(it["version"] for it in read_json(root / RELEASES))
    assert versions == ["Ours", "Theirs", "v1", "v2"]


def test_with_the_driver_git_merges_by_itself(root, other, reverie):
    reverie("init", "--merge-driver")
    each_adds(reverie, root, other)
    assert pull(root, other)
    assert_has_both(root)
    assert git(root, "status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("setting", "options"),
    [
        (("merge.conflictStyle", "merge"), ()),
        (("merge.conflictStyle", "diff3"), ("--rebase",)),
        (("core.autocrlf", "true"), ()),
    ],
)
def test_without_it_resolve_makes_the_same_merge(root, other, reverie, setting, options):
    git(root, "config", *setting)
    each_adds(reverie, root, other)
    assert not pull(root, other, *options)
    assert "conflict markers" in reverie("changelog", "list", fails=True).stderr
    had_crlf = "\r\n" in read(root / LOG)
    assert reverie("resolve").stdout.count("Merged") == 3
    assert_has_both(root)
    assert read(root / LOG).count("\r\n") == read(root / LOG).count("\n") * had_crlf


def test_markers_that_were_committed_still_merge(root, other, reverie):
    each_adds(reverie, root, other)
    assert not pull(root, other)
    commit(root)
    reverie("resolve")
    assert_has_both(root)


@pytest.mark.parametrize("has_driver", [True, False])
def test_only_a_field_that_both_changed_is_asked_about(root, other, reverie, has_driver):
    if has_driver:
        reverie("merge-driver", "install")
    save = ("views", "save", "Sprint", "--shared")
    reverie(*save, "--group-by", "priority", "--sort", "due")
    reverie(*save, "--group-by", "assignee", "--layout", "list", cwd=other)
    assert not pull(root, other)
    marked = read(root / BOARD)
    asked = reverie("resolve", fails=True).stderr
    assert asked.count("Both sides changed") == 1
    assert "Sprint > Group by" in asked
    assert read(root / BOARD) == marked
    reverie("resolve", "--prefer", "theirs")
    config = read_json(root / BOARD)["views"][1]["config"]
    assert (config["groupBy"], config["sortBy"], config["layout"]) == ("assignee", "due", "list")


def test_two_first_saves_share_the_default_views(root, reverie):
    (root / BOARD).unlink()
    other = clone_of(root)
    reverie("merge-driver", "install")
    reverie("views", "save", "All Tasks", "--shared", "--sort", "due")
    reverie("views", "save", "Theirs", "--shared", cwd=other)
    assert pull(root, other)
    views = read_json(root / BOARD)["views"]
    assert [view["name"] for view in views] == ["All Tasks", "At Risk", "Theirs"]
    assert views[0]["config"]["sortBy"] == "due"


def test_what_was_typed_after_the_conflict_is_kept(root, other, reverie):
    each_adds(reverie, root, other)
    assert not pull(root, other)
    write(root / LOG, read(root / LOG).replace("Dug the bed", "Dug the long bed"))
    reverie("resolve")
    descriptions = [it["description"] for it in read_json(root / LOG)]
    assert descriptions == ["Theirs", "Ours", "Dug the long bed"]


def test_a_broken_side_is_merged_as_text_and_never_replaced(root, other, reverie):
    reverie("merge-driver", "install")
    reverie("changelog", "add", "Ours")
    write(other / LOG, '[{"description": "Cut o')
    assert not pull(root, other)
    marked = read(root / LOG)
    assert "Cut o" in marked
    assert "Ours" in marked
    assert "not valid JSON" in reverie("resolve", fails=True).stderr
    assert read(root / LOG) == marked


def test_once_reverie_is_gone_git_leaves_its_usual_markers(root, other, reverie):
    reverie("merge-driver", "install")
    command = git(root, "config", "merge.reverie.driver").strip()
    git(root, "config", "merge.reverie.driver", command.replace("test -x ", "test -x /gone"))
    assert reverie("merge-driver", "status").stdout == "stale\n"
    each_adds(reverie, root, other)
    assert not pull(root, other)
    assert "<<<<<<<" in read(root / LOG)


def test_init_offers_the_driver_and_installs_nothing_unasked(root, other, reverie):
    attributes = write(root / "_reverie/.gitattributes", "*.md text\r\n")
    assert "reverie merge-driver install" in reverie("init").stdout
    assert reverie("merge-driver", "status").stdout == "off\n"
    for _ in range(2):
        reverie("merge-driver", "install")
    assert read(attributes).startswith("*.md text\r\n")
    assert read(attributes).count("CHANGELOG.json merge=reverie\r\n") == 1
    reverie("merge-driver", "uninstall")
    assert "reverie" not in read(root / ".git/config")
    assert json.loads(reverie("changelog", "list", "--json", cwd=other).stdout)
