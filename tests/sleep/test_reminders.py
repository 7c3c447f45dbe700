import json

import pytest

from reverie.formats.text import fold
from reverie.sleep import advice, bookmarks, triggers
from reverie.sleep.state import read_state
from tests.support.sessions import Session, tool


@pytest.mark.parametrize(
    ("when", "text", "expected"),
    [
        ("migration", "Write the MIGRATIONS", True),
        ("caching", "clear the cache", True),
        ("when touching the café", "the Cafe menu", True),
        ("when touching the café", "when touching the gate", False),
        ("auth, log in", "fix auth.", True),
        ("auth", "the author", False),
        ("api", "rapid", False),
        ("C++", "port it to c++", True),
        ("C++", "plan c", False),
        ("数据库", "修改数据库结构", True),
        ("payment provider webhook retry", "retry the build", False),
    ],
)
def test_what_a_trigger_matches(when, text, expected):
    assert triggers.matches(when, fold(text)) == expected


def test_a_trigger_fires_once_in_a_session_and_expires(index):
    triggers.add_trigger(index.vault, "schema", "Back up first", 2)

    def heard(session, prompt="Alter the schema"):
        return advice.prompt_lines(index, {"session_id": session, "prompt": prompt})

    reminder = ["Reminder for “schema”: Back up first"]
    assert heard("a", "Hello") == []
    assert [heard(name) for name in "aabc"] == [reminder, [], reminder, []]


def test_an_open_task_or_a_bookmark_brings_a_trigger_up(index):
    for when in ("fence", "jars", "compost"):
        triggers.add_trigger(index.vault, when, f"Mind the {when}", 2)
    shown = "\n".join(advice.snapshot_lines(index, read_state(index.vault)))
    assert "Mind the fence" in shown
    assert "Mind the jars" not in shown  # That task is completed.
    advice.fire_standing_triggers(index, {"session_id": "a"})
    added, _ = bookmarks.add_bookmark(index.vault, "The compost is too wet")
    assert added.reminders == ["Reminder for “compost”: Mind the compost"]
    assert [t["fired_count"] for t in read_state(index.vault).triggers] == [1, 0, 1]


def test_a_bookmark_joins_its_session_and_that_session_s_task(root):
    session = Session(root).start()
    session.add(tool("Edit", file_path=f"{root}/_reverie/state/sort-seeds.md"))
    bookmarks.add_bookmark(session.vault, "From the agent")
    bookmarks.add_bookmark(session.vault, "From a person", from_app=True)
    found = read_state(session.stop().vault).bookmarks
    assert [(b["session_id"], b["task_slug"]) for b in found] == [
        (None, None),
        ("one", "sort-seeds"),
    ]


def test_the_commands(reverie):
    def listed(noun):
        return json.loads(reverie(noun, "list", "--json").stdout)

    reverie("bookmark", "add", "Oak lasts", "--salience", "3", "--task", "Paint the gate")
    reverie("bookmark", "add", "Pine is cheap")
    assert [(b["message"], b["salience"], b["task_slug"]) for b in listed("bookmark")] == [
        ("Oak lasts", 3, "paint-the-gate"),
        ("Pine is cheap", 2, None),
    ]
    reverie("trigger", "add", "paint", "Prime first")
    reverie("trigger", "remove", listed("trigger")[0]["id"])
    reverie("bookmark", "remove", listed("bookmark")[0]["id"])
    assert (len(listed("bookmark")), listed("trigger")) == (1, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bookmark", "add", " "], "needs some text"),
        (["bookmark", "add", "x", "-s", "4"], "Salience is"),
        (["bookmark", "add", "x", "--task", "Nothing"], "No task"),
        (["trigger", "add", "?!", "x"], "no word"),
        (["trigger", "remove", "trg_0"], "No trigger"),
        (["sleep", "done", "Nothing"], "No sleep is under way"),
        (["sleep", "revert"], "no sleep yet"),
        (["transcript", "distill", "nobody"], "No session"),
    ],
)
def test_bad_input_is_refused_with_its_cause(reverie, state, arguments, cause):
    assert cause in reverie(*arguments, fails=True).stderr
    assert not (state / ".sleep.json").exists()
