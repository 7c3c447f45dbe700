"""What docs/architecture.md says to add, added to a copy of the package."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import reverie
from tests.support.processes import serving, until
from tests.support.vaults import read, write

RULE = """
from reverie.dream.night import Finding, RuleOptions, Step

Options = RuleOptions


def run(night, options):
    yield Step("", [Finding("weeds", "weeds", "Nettles", "They spread.")])
"""
SOURCE = """
from reverie.formats.sources.property_notes import PropertyNotes


class Chores(PropertyNotes):
    name, label, fields = "chore", "Chore", frozenset({"title", "status"})
    keys = {"title": ("chore",), "status": ("stage",)}

    def read(self, path, block):
        return self.task_of(path, block) if block.has("chore") else None
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "copy"))
    return shutil.copytree(Path(reverie.__file__).parent, tmp_path / "copy/reverie")


def test_a_dream_rule_is_one_file(package, root, user, visit):
    write(package / "dream/rules/weeds.py", RULE)
    with serving(root) as server:
        page = visit(f"{server.url}#dream")
        page.get_by_role("button", name="Dream now").click()
        expect(page.get_by_role("region", name="Weeds")).to_contain_text("They spread.")


def test_a_task_source_is_one_file_and_one_line(package, root, user, visit):
    write(package / "formats/sources/chores.py", SOURCE)
    registry, own = package / "formats/sources/registry.py", '    "own.OwnTasks": (),\n'
    write(registry, read(registry).replace(own, f'{own}    "chores.Chores": (),\n'))
    (root / ".obsidian").mkdir()
    chore = write(root / "a.md", "---\nchore: Rake\nstage: todo\n---\n")
    with serving(root) as server:
        page = visit(server.url)
        page.get_by_role("article", name="Rake").drag_to(
            page.get_by_role("region", name="In review")
        )
        expect(page.get_by_role("region", name="In review")).to_contain_text("Rake")
        until(lambda: "stage: in_review" in read(chore))
