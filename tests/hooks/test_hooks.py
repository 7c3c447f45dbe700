import json
import shutil

import pytest

from reverie.hooks.door import EVENTS
from reverie.index.cache import cache_file
from reverie.snapshot import delivery
from reverie.snapshot.hints import relevant_hits
from reverie.vault.hook_log import recent_failures
from reverie.vault.location import open_vault
from reverie.vault.writing import locked
from tests.support.hooks import RULES, context_of, hook, run_hook
from tests.support.processes import git
from tests.support.vaults import read, snapshot, write

QUESTION = "How do we keep slugs off the lettuce?"
EVERY_FIELD = {
    "session_id": "one",
    "prompt": QUESTION,
    "tool_name": "Read",
    "tool_input": {"file_path": "_reverie/knowledge/slugs.md"},
}


@pytest.fixture(autouse=True)
def notes(root, reverie):
    write(root / "_reverie/core/0.soul.md", "Compost feeds the rhubarb.")
    write(root / "_reverie/knowledge/slugs.md", "Copper tape keeps slugs off lettuce.")
    chat = "Thanks to Bo, go on: run the tests again, repeat, skip and commit. 周末去图书馆归还小说"
    write(root / "_reverie/knowledge/chat.md", chat)
    reverie("prepare")  # Or a loaded machine could make a hook give up on the index.


def prompt(root, text, session_id="one"):
    return context_of(root, "user-prompt-submit", prompt=text, session_id=session_id)


def test_a_hit_is_given_once_in_a_session(root):
    assert "`_reverie/knowledge/slugs.md`: Copper tape" in prompt(root, QUESTION)
    assert prompt(root, "Copper tape for slugs?") == ""
    assert "slugs.md" in prompt(root, QUESTION, "two")


def test_what_the_snapshot_holds_in_full_is_not_recalled(root):
    hook(root, "session-start")
    assert prompt(root, "compost for the rhubarb") == ""
    assert "0.soul.md" in prompt(root, "compost for the rhubarb", "two")


@pytest.mark.parametrize(
    "text",
    [
        "thanks, go on",
        "run the tests again and commit",
        "nah, skip it",
        "what is the boiling point of copper sulphate in Mongolia",
    ],
)
def test_an_idle_or_unrelated_prompt_recalls_nothing(index, text):
    assert relevant_hits(index, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "lettuce?",
        "fix the slugs",
        "slugs ate my hostas and dahlias overnight",
        "tell me about copper",
        "图书馆的小说",
    ],
)
def test_a_prompt_with_a_subject_recalls(index, text):
    assert relevant_hits(index, text)


def test_recall_is_off_for_short_prompts_notifications_and_on_request(root, monkeypatch):
    assert prompt(root, " slugs  ") == ""
    assert prompt(root, "<task-notification>slugs lettuce copper tape") == ""
    monkeypatch.setenv("REVERIE_MEMORY_HOOK", "0")
    assert prompt(root, QUESTION) == ""


def test_a_fitting_skill_points_to_the_whole_catalogue(root):
    skill = "---\r\ndescription: >\r\n  Plan database migrations\r\n  and schemas.\r\n---\r\n"
    write(root / ".claude/skills/movers/SKILL.md", skill)
    assert prompt(root, "Draw a picture of a database") == ""
    hint = prompt(root, "Write the migration for the new schema")
    assert "whole skill catalogue" in hint
    assert "movers" not in hint
    assert prompt(root, "Another migration of the schema") == ""


def test_only_the_built_in_explore_is_denied(root):
    def decision(name):
        given = {"subagent_type": name}
        return hook(root, "pre-tool-use", tool_name="Agent", tool_input=given)

    assert decision("EXPLORE")["permissionDecision"] == "deny"
    assert decision("reverie-explore") == {}
    write(root / ".claude/agents/mine.md", "---\nname: Explore\ndescription: Mine\n---\n")
    assert decision("Explore") == {}


def test_a_sub_agent_is_briefed(root):
    briefing = context_of(root, "subagent-start")
    assert "Mend the fence" in briefing
    assert len(briefing) < 1000


def test_a_session_that_cannot_wait_for_the_index_still_gets_the_core(root, monkeypatch):
    started, vault = [], open_vault(root)
    monkeypatch.setattr(delivery.background, "start", started.append)
    write(root / "_reverie/knowledge/new.md", "Not indexed yet.")
    assert "still being indexed" in delivery.at_session_start(vault, {}, -1)
    assert "Compost feeds the rhubarb." in read(root / RULES)
    assert delivery.with_prompt(vault, {}, QUESTION, -1) == ""
    assert started == [vault, vault]


def test_the_snapshot_comes_as_output_if_its_file_cannot_be_written(root, reverie):
    write(root / "src/.gitignore", "mine")
    (root / ".claude/rules").mkdir(parents=True)
    (root / ".claude/rules/reverie").symlink_to(root / "src")
    assert "Compost feeds the rhubarb." in context_of(root, "session-start")
    assert snapshot(root / "src") == {".gitignore": b"mine"}
    assert "could not write" in reverie("doctor").stdout


def test_a_session_leaves_git_clean(root, reverie):
    reverie("setup", "--yes")
    git(root, "init")
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    for event in EVENTS:
        hook(root, event, **EVERY_FIELD, last_assistant_message="Private words.")
    assert git(root, "status", "--porcelain") == ""
    assert recent_failures() == []


def test_hooks_do_nothing_without_a_home(tmp_path):
    folder = write(tmp_path / "plain/note.md", "Slugs on lettuce.").parent
    assert [hook(folder, event, **EVERY_FIELD) for event in EVENTS] == [{}] * len(EVENTS)
    assert list(snapshot(folder)) == ["note.md"]


def harmless(root, stdin):
    answers = {event: run_hook(root, event, stdin) for event in EVENTS}
    assert "permissionDecision" not in json.dumps(answers)
    return answers


@pytest.mark.parametrize("stdin", ["", "{oops", "[1]", '{"prompt": 1, "tool_input": []}'])
def test_bad_input_blocks_nothing(root, stdin):
    harmless(root, stdin)


def test_a_missing_vault_blocks_nothing(root):
    shutil.rmtree(root)
    assert not any(harmless(root, json.dumps(EVERY_FIELD)).values())
    assert not root.exists()


def test_junk_in_every_cache_costs_only_time(root):
    hook(root, "session-start")
    for file in filter(lambda it: it.is_file(), cache_file(open_vault(root)).parent.rglob("*")):
        file.write_bytes(b"\xff junk" * 999)
    harmless(root, json.dumps(EVERY_FIELD))
    assert "Compost feeds the rhubarb." in read(root / RULES)
    assert recent_failures() == []


def test_a_held_lock_costs_no_memory(root, state):
    with locked(state / ".lock"):
        hook(root, "session-start")
        assert "Copper tape" in prompt(root, QUESTION)
        hook(root, "post-tool-use", **EVERY_FIELD)
    assert "Mend the fence" in read(root / RULES)
    assert "Another program has held" in recent_failures()[0]


def test_memory_calls_no_model_and_stays_small(root, reverie, tmp_path, monkeypatch):
    stub = write(tmp_path / "bin/claude", f"#!/bin/sh\necho called >> '{tmp_path}/calls'\n")
    stub.chmod(0o755)
    monkeypatch.setenv("PATH", str(stub.parent), prepend=":")
    monkeypatch.setenv("REVERIE_CLAUDE", str(stub))
    for number in range(2000):
        write(root / f"_reverie/knowledge/{number}.md", f"Row {number} grows kale.")
    write(root / "_reverie/knowledge/huge.md", "Asparagus crowns need trenches. " * 33_000)
    reverie("prepare")
    hook(root, "session-start")
    vault, payload = open_vault(root), {"session_id": "one"}
    first = prompt(root, "Where do asparagus crowns go?")
    rest = [delivery.with_prompt(vault, payload, "asparagus crowns", 60) for _ in range(49)]
    hook(root, "stop")
    assert len(read(root / RULES)) < 8000
    assert sum("huge.md" in it for it in (first, *rest)) == 1
    assert len(first + "".join(rest)) < 1000
    assert not (tmp_path / "calls").exists()
