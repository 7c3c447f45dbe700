"""A project after `reverie setup`, under the real Claude Code. The mock's log is what the model got."""

import os

import pytest

from tests.support.claude_code import claude_code
from tests.support.hooks import RULES
from tests.support.processes import BIN, git
from tests.support.vaults import read, write, write_project

IMPORTS = ["@secret.txt", "- @./secret.txt", "```", "**@secret.txt**", "``````", "@secret.txt"]


@pytest.fixture
def root(tmp_path):
    root = write_project(tmp_path / "Bee's Wax & Café")
    write(root / "pyproject.toml", "[tool.mypy]\n[tool.ruff]\n")
    (root / ".venv/bin").mkdir(parents=True)
    for tool in ("mypy", "ruff"):
        (root / ".venv/bin" / tool).symlink_to(BIN / tool)
    write(root / ".claude/settings.json", '\ufeff{"env": {"SHED": "open"}}')
    git(root, "init")
    return root


def call(name, **given):
    return {"tools": [{"name": name, "input": given}]}


def test_the_whole_snapshot_and_a_recalled_note_reach_the_model(root, reverie, user):
    rules = [f"- Rule {number}: water the beds on the north side first." for number in range(1150)]
    soul = ["The first line of the soul.", *IMPORTS, *rules, "The last line of the soul."]
    write(root / "_reverie/core/0.soul.md", "\n".join(soul))
    write(root / "_reverie/knowledge/slugs.md", "Pests.\n\nCopper tape keeps slugs off lettuce.\n")
    for folder in (root, (root / RULES).parent):
        write(folder / "secret.txt", "The shed key is under the pot.")
    write(root / ".claude/rules/own.md", "@open.txt\n")
    write(root / ".claude/rules/open.txt", "An ordinary rule can import.")
    reverie("setup", "--yes")
    # The hooks have only the link that setup made.
    with claude_code(user, [], path=[user / ".local/bin"]) as client:
        client.run(root, "How do we keep slugs off the lettuce?")
        sent = client.sent()[0]
    snapshot = read(root / RULES).splitlines()[3:-1]
    assert len("\n".join(snapshot)) > 60_000
    assert snapshot[0].startswith("# Project memory")
    assert "\n".join(snapshot) in sent
    assert "\n".join(soul) in sent
    assert "Copper tape keeps slugs off lettuce" in sent
    assert "An ordinary rule can import." in sent
    assert "shed key" not in sent
    assert "rules/reverie" not in git(root, "status", "--porcelain", "--untracked-files=all")


def test_explore_is_redirected_to_an_agent_that_knows_the_project(root, reverie, user):
    reverie("setup", "--yes")
    task = {"description": "Find", "prompt": "find the hose", "run_in_background": False}
    replies = [
        {"match": {"system": "You answer a question about this project"}, "text": "In the shed."},
        call("Agent", subagent_type="explore", **task),
        call("Agent", subagent_type="reverie-explore", **task),
    ]
    with claude_code(user, replies) as client:
        client.run(root, "Look around")
        sent = {
            it["reply"]: text for it, text in zip(client.requests(), client.sent(), strict=True)
        }
    assert "Send the same prompt to the reverie-explore agent" in sent[2]
    assert "keeps its memory in `_reverie/`" in sent[0]
    assert "Sort seeds" in sent[0]


def test_a_type_error_comes_back_after_an_edit(root, reverie, user):
    reverie("setup", "--yes")
    edit = call("Write", file_path=str(root / "beds.py"), content="count:int   =  'three'\n")
    with claude_code(user, [edit]) as client:
        client.run(root, "Count", "--allowedTools", "Write")
        sent = client.sent()[-1]
    assert read(root / "beds.py") == 'count: int = "three"\n'
    assert "beds.py:1: error: Incompatible types in assignment" in sent


def test_an_mcp_tool_call_changes_a_task_and_the_next_session_hears_of_it(root, reverie, user):
    reverie("setup", "--yes")
    update = call("mcp__reverie__update_task", task="Sort seeds", fields={"status": "in_review"})
    with claude_code(
        user, [update, {"text": "The seeds await your review."}], path=[user / ".local/bin"]
    ) as client:
        client.run(root, "Move it on", "--allowedTools", "mcp__reverie")
        assert "status: in_review" in read(root / "_reverie/state/sort-seeds.md")
        client.run(root, "Hello")
        sent = client.sent()[-1]
    assert "Sort seeds (in_review" in sent
    assert "It ended with: The seeds await your review." in sent


@pytest.mark.skipif(os.path.exists("/usr/bin/reverie"), reason="that install would be found")
def test_hooks_server_and_shell_find_an_install_that_is_not_on_path(root, reverie, user):
    reverie("setup", "--yes")
    replies = [
        call("Bash", command='reverie tasks create "Shed is $SHED"'),
        call("mcp__reverie__log_task", task="Shed is open", text="Seen from the server."),
    ]
    with claude_code(user, replies, path=()) as client:
        client.run(root, "Look", "--allowedTools", "Bash,mcp__reverie")
        assert "# Project memory" in client.sent()[0]
    assert "Seen from the server." in read(root / "_reverie/state/shed-is-open.md")
