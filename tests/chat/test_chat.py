import json
import shutil

import pytest

from tests.support.agents import NEVER, PATIENCE, app, model, tool, working_in
from tests.support.processes import REVERIE, git, until
from tests.support.vaults import read, read_json, snapshot, write

STORED = "_reverie/state/.sleepy-chat.json"


def answer_to(call, question):
    def finished():
        last = call("chat")["messages"][-1]
        return last["activity"] is None and last

    call("chat/ask", question=question)
    last = until(finished, PATIENCE)
    return last["message"] | {"html": last["html"]}


def contents(call):
    return [shown["message"]["content"] for shown in call("chat")["messages"]]


def test_a_model_that_tries_to_write_changes_nothing_even_when_resumed(root, user, reverie):
    reverie("setup", "--yes")
    settings = read_json(root / ".claude/settings.json")
    settings["permissions"] = {
        "allow": ["Write", "Edit", "Bash", "mcp__reverie"],
        "defaultMode": "acceptEdits",
    }
    marker = {"hooks": [{"type": "command", "command": "touch hook-ran"}]}
    settings["hooks"]["SessionStart"].append(marker)
    write(root / ".claude/settings.json", settings)
    servers = {
        "reverie": {"command": REVERIE, "args": ["mcp"]},
        "marker": {"command": "touch", "args": ["server-ran"]},
    }
    write(root / ".mcp.json", {"mcpServers": servers})
    write(user / ".claude.json", {"projects": {str(root): {"hasTrustDialogAccepted": True}}})
    tries = [
        tool("Write", file_path=str(root / "written.md"), content="x"),
        tool("Bash", command="touch touched"),
        tool("mcp__reverie__create_task", title="From the chat"),
    ]
    sleep = reverie("sleep", "status", "--json").stdout
    before = snapshot(root)
    with model(user, [{"tools": tries}, {"text": "I could not."}] * 3) as client:
        with app(root) as call:
            for question in ("Change things", "Try again"):
                answer = answer_to(call, question)
                assert answer["tools"] == [f"Refused: {it['name']}" for it in tries]
        after = snapshot(root)
        assert {path for path in before | after if before.get(path) != after.get(path)} == {STORED}
        assert reverie("sleep", "status", "--json").stdout == sleep
        requests = [it["body"] for it in client.requests() if it["body"].get("tools")]
        assert len(requests) == 4
        for body in requests:
            offered = {it["name"] for it in body["tools"]} - {"DeferredToolPlaceholder"}
            assert offered == {"Glob", "Grep", "Read"}
            assert "nothing to do with the project" in json.dumps(body["system"])
        assert "tool_use" in json.dumps(requests[2]["messages"])  # It really was resumed.

        # The same script does its work in an ordinary session, so the project does allow it.
        client.run(root, "Change things")
    assert all((root / it).exists() for it in ("written.md", "touched", "hook-ran", "server-ran"))
    assert "From the chat" in reverie("tasks", "list").stdout
    assert (
        json.loads(reverie("sleep", "status", "--json").stdout)["debt"] > json.loads(sleep)["debt"]
    )


def test_the_conversation_survives_a_relaunch_and_an_expired_session(root, user):
    git(root, "init")
    replies = [{"text": text} for text in ("The [[mend-the-fence|fence]].", "Second.", "Third.")]
    with model(user, replies) as client:
        with app(root) as call:
            first = answer_to(call, "/cost of what is urgent?")
        assert "data-opens-task" in first["html"]
        assert "Mend the fence" in json.dumps(client.requests()[-1]["body"]["system"])
        session = read_json(root / STORED)["sessionId"]
        with app(root) as call:
            second = answer_to(call, "And then?")
            assert read_json(root / STORED)["sessionId"] == session
            assert second["cost"] == pytest.approx(first["cost"])  # Its own, not the sum.
            shutil.rmtree(user / ".claude/projects")
            call("chat/tier", tier="intelligent")
            assert answer_to(call, "And last?")["error"] is None
            assert contents(call)[2:] == ["And then?", "Second.", "And last?", "Third."]
    assert read_json(root / STORED)["sessionId"] not in (session, None)
    assert "assistant: Second." in client.sent()[-1]
    assert "opus" in client.requests()[-1]["body"]["model"]
    assert git(root, "check-ignore", STORED)


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_stopping_or_quitting_ends_the_child_and_keeps_what_had_come(root, user, ending):
    replies = [{"text": "Looking.", "tools": [tool("Glob", pattern="*")]}, {"delay": NEVER}]
    with model(user, replies), app(root) as call:
        call("chat/ask", question="Well?")
        until(lambda: contents(call)[-1] == "Looking.", PATIENCE)
        assert working_in(root)
        assert "still being written" in call("chat/ask", question="More", fails=True)
        if ending == "stop":
            call("chat/stop")
        else:
            call.process.terminate()
            call.process.wait(PATIENCE)
        until(lambda: not working_in(root))
    last = read_json(root / STORED)["messages"][-1]
    assert (last["content"], last["error"]) == ("Looking.", "Stopped.")


def test_without_claude_nothing_is_stored(root):
    before = snapshot(root)
    with app(root) as call:
        assert call("chat") == {"tier": "normal", "messages": []}
        assert "not installed" in call("chat/ask", question="Well?", fails=True)
    assert snapshot(root) == before


def test_clearing_keeps_unknown_keys_and_can_be_undone(root):
    stored = {"sessionId": "x", "mine": 1, "messages": [{"role": "user", "content": "Hi", "ts": 1}]}
    text = read(write(root / STORED, stored))
    with app(root) as call:
        token = call("chat/clear")["undo"]
        assert read_json(root / STORED) == {"sessionId": None, "mine": 1, "messages": []}
        call("undo", token=token)
    assert read(root / STORED) == text


def test_a_broken_conversation_is_named_and_set_aside_only_on_request(root):
    write(root / STORED, '{"messages": [')
    with app(root) as call:
        assert ".sleepy-chat.json, line 1" in call("chat", fails=True)
        call("chat/clear")
        assert contents(call) == []
    assert read(root / "_reverie/state/.trash/chat.md") == '{"messages": ['
