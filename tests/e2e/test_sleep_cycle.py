"""A whole cycle in the real Claude Code. The model's side is a script."""

import json

from tests.support.claude_code import claude_code
from tests.support.vaults import read

ALLOWED = ("--permission-mode", "acceptEdits", "--allowedTools", "Bash(reverie:*)", "mcp__reverie")
SPECIALISTS = ("sleep-tasks", "sleep-state", "sleep-product")
SUMMARY = "Learned that oak outlasts pine"


def calling(name, **arguments):
    return {"name": name, "input": arguments}


def running(command):
    return calling("Bash", command=f"reverie {command}")


def test_work_debt_reminder_specialists_and_a_session_that_remembers(user, root, reverie):
    def status():
        return json.loads(reverie("sleep", "status", "--json").stdout)

    def writing(path):
        return calling("Write", file_path=str(root / path), content="Oak outlasts pine.\n")

    def session(prompt, *replies):
        with claude_code(user, list(replies)) as client:
            client.run(root, prompt, *ALLOWED, timeout=300)
            return client.sent()

    reverie("setup", "--yes")
    work = [
        *(writing(f"plank-{n}.txt") for n in range(9)),
        calling("mcp__reverie__add_bookmark", message="Never use pine outdoors", salience=3),
        calling("mcp__reverie__add_trigger", when="timber", remind="Ask for oak"),
    ]
    session("Cut nine planks", {"tools": work}, {"text": "The planks are cut."})
    before = status()
    [worked], [bookmark] = before["sessions"], before["bookmarks"]
    assert (before["debt"], worked["change_count"], worked["tool_count"]) == (3, 9, 11)
    assert bookmark["session_id"] == worked["session_id"]

    jobs = {
        "You make the tasks say": [
            running(f"transcript distill {worked['session_id']}"),
            running("tasks create 'Sand the planks'"),
            writing("_reverie/core/9.stray.md"),
        ],
        "You keep what every session": [running("core add memory Decisions 'Oak only'")],
        "You keep what took effort": [writing("_reverie/knowledge/oak.md")],
    }
    team = [
        calling("Agent", subagent_type=it, description=it, prompt="Go", run_in_background=False)
        for it in SPECIALISTS
    ]
    main = {"first": "You lead the sleep"}
    sent = session(
        "/reverie-sleep",
        *({"match": {"system": words}, "tools": tools} for words, tools in jobs.items()),
        {"match": main, "tools": [running("sleep start")]},
        {"match": main, "tools": team},
        {"match": main, "tools": [running(f"sleep done '{SUMMARY}'")]},
    )
    assert "1 critical bookmark waiting. Suggest sleep" in sent[0]
    for words in ("# Sleep brief", "User: Cut nine planks", "9.stray.md belongs to sleep-state"):
        assert words in "\n".join(sent)
    assert not (root / "_reverie/core/9.stray.md").exists()
    assert "Oak only" in read(root / "_reverie/core/2.memory.md")
    assert [it["path"] for it in json.loads(reverie("sleep", "show", "--json").stdout)] == [
        "_reverie/core/2.memory.md",
        "_reverie/knowledge/oak.md",
        "_reverie/state/sand-the-planks.md",
    ]
    after = status()
    assert (after["debt"], after["bookmarks"], after["sessions_since_last_sleep"]) == (0, [], 0)

    [first, *_] = session("Order more timber")
    for words in (SUMMARY, "Sleep debt 0 (Alert)", "Reminder for “timber”: Ask for oak"):
        assert words in first
