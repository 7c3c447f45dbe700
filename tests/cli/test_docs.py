import os
import re
import subprocess
from pathlib import Path

import click
import pytest

from reverie.cli.main import cli
from reverie.install.new_vault import sample_vault
from tests.cli.reference import FILE, reference
from tests.support.processes import BIN, git

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
AGENT_TEXTS = sorted(PROJECT.glob("assets/claude/**/*.md"))
AN_AGENT_SLEEPS = (
    "reverie sleep start; reverie core add memory Tides Neap; reverie sleep done Tides"
)


def test_the_command_reference_is_current():
    assert FILE.read_text("utf-8") == reference(), "Run: make docs"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def fences(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def examples(page):
    lines = "".join(fences(page, "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith(("reverie ", "claude "))]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_on_the_sample_project(page):
    root = sample_vault().root
    git(root, "init", "-q")
    for declared in fences(page, "yaml"):
        (root / "_reverie/overrides/task.md").write_text(declared)
    for line in examples(page):
        done = subprocess.run(
            [
                "/bin/sh",
                "-ec",
                AN_AGENT_SLEEPS if line.startswith("claude /reverie-sleep") else line,
            ],
            cwd=root,
            env=os.environ | {"PATH": f"{BIN}:{os.defpath}"},
            input="y\n",
            capture_output=True,
            text=True,
        )
        if line.startswith("reverie council run"):  # It gets as far as looking for the model.
            assert "Claude Code is not installed" in done.stderr
        else:
            assert done.returncode == 0, f"{line}: {done.stderr}"


@pytest.mark.parametrize("page", PAGES + AGENT_TEXTS, ids=lambda page: page.parent.name + page.name)
def test_the_commands_and_options_named_in_prose_exist(page):
    for mention in re.findall(r"`reverie ([a-z][^`]*)`", page.read_text("utf-8")):
        command, words = cli, mention.split()
        while isinstance(command, click.Group) and words and re.fullmatch("[a-z][a-z-]*", words[0]):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, mention
        known = {name for it in command.params for name in (*it.opts, *it.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", mention)) <= {*known, "--help"}, mention


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]
