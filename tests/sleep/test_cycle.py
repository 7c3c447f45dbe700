import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reverie.errors import ReverieError
from reverie.sleep import access, advice, bookmarks, cycle, review, triggers
from reverie.sleep.carrying import carry
from reverie.sleep.changes import net_changes
from reverie.sleep.ownership import owner_of
from reverie.sleep.recording import record
from reverie.sleep.records import timestamp
from reverie.sleep.state import read_state
from reverie.vault.writing import transact
from tests.support.hooks import hook
from tests.support.processes import git, until
from tests.support.sessions import Session, edits, prompt
from tests.support.vaults import day, read, read_json, snapshot, write

MEMORY = "_reverie/core/2.memory.md"
SEEDS = "_reverie/state/sort-seeds.md"
CHANGELOG = "_reverie/core/CHANGELOG.json"


def save_in_app(index, path, old, new):
    def work(files):
        files.edit(path, lambda text: text.replace(old, new))

    record(index.vault, transact(index.vault, work)[1])


def sleep(index, work):
    index.refresh()
    cycle.start(index)
    work()
    index.refresh()
    return cycle.finish(index, "Slept")


def test_the_brief_has_bookmarks_by_salience_then_sessions_then_changes(index, root):
    save_in_app(index, SEEDS, "low", "high")
    Session(root).add(prompt("Oil the hinge"), edits(1)).stop()
    for message, salience in (("Middling", 2), ("Vital", 3), ("Slight", 1)):
        bookmarks.add_bookmark(index.vault, message, salience)
    write(root / MEMORY, "word " * 1300)
    for name, pinned in (("stale", "false"), ("in-use", "false"), ("kept", "true")):
        text = f"---\ndate: {day(-200)}\npinned: {pinned}\n---\n"
        write(root / f"_reverie/knowledge/{name}.md", text)
    access.record_read(index.vault, "_reverie/knowledge/in-use.md")
    index.refresh()
    brief = cycle.start(index)
    wanted = ["Vital", "Middling", "Slight", "Oil the hinge", "priority low → high"]
    wanted += ["2.memory.md has 6,", "stale.md: no read recorded"]
    assert sorted(wanted, key=brief.text.index) == wanted
    assert ("in-use" in brief.text, "kept.md" in brief.text) == (False, False)
    assert read(root / brief.path) == brief.text


def test_done_clears_only_what_came_before_the_epoch(index, root):
    vault = index.vault
    Session(root, "over").add(edits(9)).stop()
    going_on = Session(root, "going-on").add(edits(4)).stop()
    bookmarks.add_bookmark(vault, "Early")
    save_in_app(index, SEEDS, "low", "high")
    triggers.add_trigger(vault, "spent", "Gone", 1)
    triggers.add_trigger(vault, "frost", "Cover the beds")
    advice.prompt_lines(index, {"session_id": "over", "prompt": "spent"})

    def meanwhile():
        going_on.add(edits(1)).stop()
        Session(root, "new").add(edits(1)).stop()
        bookmarks.add_bookmark(vault, "Late")
        save_in_app(index, SEEDS, "high", "critical")

    entry, state = sleep(index, meanwhile), read_state(vault)
    figures = "debt_before", "debt_after", "sessions_processed", "bookmarks_processed"
    assert [entry[name] for name in figures] == [5, 2, 2, 1]
    assert {s["session_id"]: s["change_count"] for s in state.sessions} == {"going-on": 1, "new": 1}
    assert [c.text for c in net_changes(vault, state)] == [
        "task “Sort seeds”: priority high → critical"
    ]
    assert (state.sessions_since_sleep, state.epoch, len(state.triggers)) == (0, None, 1)
    assert entry["files_changed"] == 0  # The person's edit is not the sleep's.
    shown = "\n".join(advice.snapshot_lines(index, state))
    for words in ("debt 2 (Alert)", "Late", "frost", f"{day(0)}: Slept"):
        assert words in shown
    assert "Early" not in shown


def test_a_session_that_goes_on_owes_only_for_new_work(index, root):
    session = Session(root).add(edits(9)).stop()
    sleep(index, session.stop)
    assert read_state(session.stop().vault).sessions == []
    assert read_state(session.add(edits(1)).stop().vault).debt == 1


def test_the_snapshot_shows_the_last_three_sleeps(index):
    for number in range(4):
        cycle.start(index)
        cycle.finish(index, f"Night {number}")
    lines = advice.snapshot_lines(index, read_state(index.vault))
    assert [line[-1] for line in lines if "Night" in line] == ["3", "2", "1"]


def test_an_abandoned_sleep_loses_nothing(index, root, state):
    Session(root).add(edits(4)).stop()
    bookmarks.add_bookmark(index.vault, "Oak lasts")
    cycle.start(index)
    with pytest.raises(ReverieError, match="under way"):
        cycle.start(index)
    file = state / ".sleep.json"
    write(file, read_json(file) | {"sleep_started_at": timestamp(3600)})
    assert "Oak lasts" in cycle.start(index).text
    write(root / MEMORY, "Half done")
    cycle.cancel(index)
    assert review.revert(index, None).result.reverted == [MEMORY]
    assert "Oak lasts" in cycle.start(index).text
    assert cycle.finish(index, "At last")["debt_before"] == 2


def test_nothing_of_a_sleep_s_own_reaches_git(index, root):
    git(root, "init")
    git(root, "add", ".")
    Session(root).add(edits(1)).stop()
    sleep(index, lambda: write(root / SEEDS, read(root / SEEDS) + "More.\n"))
    cycle.start(index)
    assert git(root, "ls-files", "-o", "--exclude-standard").split() == ["_reverie/.gitignore"]


def test_reverting_restores_every_byte(index, root):
    write(root / MEMORY, "\ufeff# Memory\r\n\r\n- One\r\n")
    old = write(root / "_reverie/knowledge/old.md", "Old")
    before = snapshot(root)

    def work():
        write(root / MEMORY, read(root / MEMORY) + "- Two\r\n")
        write(root / "_reverie/knowledge/new.md", "New\n")
        old.unlink()

    sleep(index, work)
    assert [(f.action, f.added, f.removed) for f in review.changed_files(index.vault, None)] == [
        ("edited", 1, 0),
        ("created", 1, 0),
        ("deleted", 0, 1),
    ]
    assert len(review.revert(index, None).result.reverted) == 3
    assert before.items() <= snapshot(root).items()
    assert not (root / "_reverie/knowledge/new.md").exists()


def test_reverting_keeps_later_edits(index, root, reverie):
    write(root / MEMORY, "# Memory\n\n- One\n")
    write(root / CHANGELOG, [{"description": "First"}])
    note = "_reverie/knowledge/new.md"

    def add_entry(text):
        write(root / CHANGELOG, [{"description": text}, *read_json(root / CHANGELOG)])

    def work():
        write(root / MEMORY, "# Memory\n\n- One\n- Slept\n")
        write(root / note, "New\n")
        add_entry("Slept")
        reverie("tasks", "set", "task_gate", "status=completed")
        reverie("tasks", "log", "task_gate", "By the sleep")

    sleep(index, work)
    write(root / MEMORY, read(root / MEMORY) + "- Later\n")
    write(root / note, "New, and mine now\n")
    add_entry("Later")
    reverie("tasks", "set", "task_gate", "priority=low")
    reverie("tasks", "log", "task_gate", "By me")
    reverie("sleep", "revert", "--file", MEMORY)
    assert read(root / MEMORY) == "# Memory\n\n- One\n- Later\n"
    assert "Slept" in read(root / CHANGELOG)
    assert note in reverie("sleep", "revert", fails=True).stderr
    assert read(root / note) == "New, and mine now\n"
    assert [it["description"] for it in read_json(root / CHANGELOG)] == ["Later", "First"]
    task = read(root / "_reverie/state/paint-the-gate.md")
    assert [it in task for it in ("status: todo", "priority: low", "By me")] == [True] * 3
    assert "By the sleep" not in task


@given(st.lists(st.sampled_from(["old", "slept", "later"]), max_size=12), st.booleans())
def test_additions_are_taken_back_from_among_later_ones(authors, is_json):
    assume(is_json or not re.search("slept(later)+slept", "".join(authors)))  # The same place.

    def text(*kept):
        items = [f"{who} {number}" for number, who in enumerate(authors) if who in kept]
        return json.dumps(items) if is_json else "".join(f"- {it}\n" for it in ["top", *items])

    after, now = text("old", "slept"), text("old", "slept", "later")
    parse = json.loads if is_json else str
    assert parse(carry(after, text("old"), now, is_json=is_json)) == parse(text("old", "later"))


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        (SEEDS, "sleep-tasks"),
        ("backlog/tasks/task-1 - A.md", "sleep-tasks"),
        (MEMORY, "sleep-state"),
        (CHANGELOG, "sleep-state"),
        ("_reverie/knowledge/from-core/a.md", "sleep-state"),
        ("_reverie/knowledge/features/a.md", "sleep-product"),
        ("_reverie/core/features/a.md", "sleep-product"),
        ("_reverie/state/.sleep.json", None),
        ("_reverie/overrides/config.json", None),
        ("src/state/a.md", None),
    ],
)
def test_each_file_has_one_owner(path, owner):
    assert owner_of("_reverie", path) == owner


def test_the_hook_judges_the_file_that_an_edit_really_reaches(root):
    def decision(agent, path):
        call = {"tool_name": "Edit", "tool_input": {"file_path": path}, "cwd": str(root)}
        return hook(root, "pre-tool-use", agent_type=agent, **call).get("permissionDecision")

    (root / "_reverie/state/link.md").symlink_to(write(root / "README.md", "Hello"))
    assert [decision("sleep-tasks", SEEDS), decision("other", MEMORY)] == [None, None]
    for path in ("_reverie/state/../core/2.memory.md", "_reverie/state/link.md", "../out.md"):
        assert decision("sleep-tasks", path) == "deny"


def test_the_app_s_saves_are_recorded_net(http, index):
    def heard():
        return [change.text for change in net_changes(index.vault, read_state(index.vault))]

    def set_priority(level):
        request = {"task": SEEDS, "changes": {"priority": level}}
        return http.post("api/tasks/set", json=request).raise_for_status().json()["undo"]

    tokens = [set_priority("medium"), set_priority("high")]
    until(lambda: heard() == ["task “Sort seeds”: priority low → high"])
    for token in reversed(tokens):
        http.post("api/undo", json={"token": token})
    until(lambda: heard() == [])


def test_a_save_is_not_refused_for_a_corrupt_state(http, server, state):
    write(state / ".sleep.json", "{")
    request = {"task": SEEDS, "changes": {"priority": "high"}}
    assert http.post("api/tasks/set", json=request).status_code == 200
    server.terminate()
    server.wait(30)
    assert read(state / ".sleep.json") == "{"
