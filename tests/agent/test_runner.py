import os

import pytest

from reverie.agent.answer import Answer
from reverie.agent.finding import find_claude
from reverie.agent.runner import Request, Runner
from reverie.errors import ReverieError
from reverie.vault.location import open_vault
from tests.support.agents import model, tool
from tests.support.vaults import write


def program(file, script="exit 0"):
    write(file, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return str(file)


def run(root):
    answer = Answer(root)
    Runner(open_vault(root)).run(Request("Be brief.", "A question"), answer, lambda: None)
    return answer


def test_the_named_path_is_the_only_one_tried(tmp_path, monkeypatch):
    program(tmp_path / "bin/claude")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    with pytest.raises(ReverieError, match=r"not installed at .*no-claude, which REVERIE_CLAUDE"):
        find_claude()


@pytest.mark.parametrize("place", [".local/bin", ".nvm/versions/node/v22.1.0/bin"])
def test_it_is_found_where_only_a_shell_profile_would_look(user, monkeypatch, place):
    # The machine's own folders are left out, so that no real install can be found.
    monkeypatch.setattr("reverie.vault.programs._USUAL_FOLDERS", ("~/.local/bin",))
    monkeypatch.setenv("PATH", str(user / "empty"))
    monkeypatch.delenv("REVERIE_CLAUDE")
    with pytest.raises(ReverieError, match=r"not installed. Get it from"):
        find_claude()
    assert program(user / place / "claude") == find_claude()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo not json; echo Out of memory >&2; exit 3", r"exit code 3\): Out of memory. Try"),
        ("kill -9 $$", r"crashed before it answered \(signal 9\)"),
        ("echo \"error: unknown option '--restricted'\" >&2; exit 1", "Run `claude update`"),
    ],
)
def test_a_crash_says_what_to_do(root, tmp_path, monkeypatch, script, message):
    monkeypatch.setenv("REVERIE_CLAUDE", program(tmp_path / "claude", script))
    with pytest.raises(ReverieError, match=message):
        run(root)


def test_not_logged_in_says_how_to(root, user):
    with model(user, [], logged_in=False), pytest.raises(ReverieError, match="type /login"):
        run(root)


def test_an_api_error_is_no_answer(root, user):
    replies = [{"error": {"status": 400, "message": "The model is resting"}, "repeat": True}]
    with model(user, replies), pytest.raises(ReverieError, match=r"is resting. Try again"):
        run(root)


def test_secrets_and_what_the_user_forbade_stay_unread(root, user):
    write(root / ".claude/settings.json", {"permissions": {"deny": ["Read(/diary/**)"]}})
    names = ("open.md", ".env", "diary/monday.md", "../outside.md")
    for number, name in enumerate(names):
        write(root / name, f"content-{number}")
    tools = [tool("Read", file_path=os.path.normpath(root / name)) for name in names]
    tools.append(tool("Grep", pattern="content-.", output_mode="content"))
    with model(user, [{"thinking": "Look.", "tools": tools}, {"text": "Seen."}]) as client:
        answer = run(root)
    assert [f"content-{n}" in client.sent()[-1] for n in range(4)] == [True, False, False, False]
    assert answer.tools[:2] == ["Read open.md", "Read .env (failed)"]
    assert (answer.thinking, answer.text) == ("Look.", "Seen.")
    assert answer.cost > 0


def test_a_run_ends_after_40_turns(root, user):
    replies = [{"tools": [tool("Glob", pattern="*.txt")], "repeat": True}]
    with model(user, replies) as client, pytest.raises(ReverieError, match="searched too long"):
        run(root)
    assert len(client.sent()) == 40
