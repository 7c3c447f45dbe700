import os
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from reverie.errors import ReverieError
from reverie.formats import frontmatter
from tests.support.processes import REVERIE
from tests.support.vaults import day

NOTE = "---\nstatus: open\npriority: normal\ndue: 2027-03-01T09:30\ntags:\n  - task\n  - home\n---\nBody\n"


def test_only_the_whole_tag_or_its_child_marks_a_task(folder):
    tags = [
        "[task]",
        "[multitasking]",
        "[old-task]",
        "[taskforce]",
        "a, #Task/home",
        "[task, archived]",
    ]
    for number, listed in enumerate(tags):
        folder.put(f"{number}.md", f"---\nstatus: open\ntags: {listed.replace(' #', ' ')}\n---\n")
    assert folder.listed("path", "source") == [("0.md", "tasknotes"), ("4.md", "tasknotes")]
    assert len(folder.index.notes) == len(tags)


@pytest.mark.parametrize(
    ("field", "value", "old", "new"),
    [
        ("status", "in_progress", "open", "in-progress"),
        ("priority", "high", "normal", "high"),
        ("due", "2027-04-02", "2027-03-01", "2027-04-02"),
        ("tags", "shed", "home", "shed"),
        ("start", "2027-01-01", "---\nBody", "scheduled: 2027-01-01\n---\nBody"),
        ("title", "Other", "---\nBody", "title: Other\n---\nBody"),
        ("status", "completed", "open", "done"),
    ],
)
def test_an_edit_is_spelled_as_the_plugin_does_and_can_be_set_back(folder, field, value, old, new):
    folder.put("Mow.md", NOTE)
    before = getattr(folder.task("Mow"), field)
    folder.set("Mow.md", {field: value})
    stamp = f"completedDate: {day(0)}\n" * (value == "completed")
    assert folder.text("Mow.md") == NOTE.replace(old, new).replace("---\nBody", f"{stamp}---\nBody")
    folder.set("Mow.md", {field: list(before) if field == "tags" else before})
    assert folder.text("Mow.md") == NOTE


@pytest.mark.parametrize("hours", [-12, 14])  # At any time, one of these is not on UTC's day.
def test_the_completion_date_is_the_local_day(folder, hours):
    def local_day():
        return (datetime.now(UTC) + timedelta(hours=hours)).date().isoformat()

    folder.put("Mow.md", NOTE.replace("tags:", "dateModified: 2020-01-01T00:00:00.000Z\ntags:"))
    command = [REVERIE, "-C", folder.root, "tasks", "set", "Mow", "status=completed"]
    earlier = local_day()
    subprocess.run(command, env=os.environ | {"TZ": f"LOCAL{-hours:+}"}, check=True)
    block = frontmatter.read(folder.text("Mow.md"))
    assert block.string("completedDate") in (earlier, local_day())
    assert block.string("dateModified").endswith(f"{hours:+}:00")


def test_the_plugins_settings_are_followed(folder):
    statuses = [{"value": "new"}, {"value": "shipped", "isCompleted": True}]
    priorities = [{"value": f"p{n}", "weight": 9 - n} for n in (3, 1, 2, 4)]
    marking = {"taskIdentificationMethod": "property", "taskPropertyName": "kind"}
    folder.plugin(
        "tasknotes",
        marking | {"taskPropertyValue": "chore", "excludedFolders": "Old, Older"}
        | {"fieldMapping": {"status": "state"}, "customStatuses": statuses, "customPriorities": priorities},
    )  # fmt: skip
    text = "---\nkind: [chore]\nstate: new\npriority: p1\n---\n"
    for path, content in {"A.md": text, "Old/B.md": text, "C.md": NOTE}.items():
        folder.put(path, content)
    assert folder.listed("title", "status", "priority") == [("A", "new", "critical")]
    with pytest.raises(ReverieError, match="only new, completed"):
        folder.set("A", status="in_review")
    folder.set("A", status="completed", priority="low")
    assert "state: shipped\npriority: p4\n" in folder.text("A.md")


def test_completing_a_recurring_task_moves_it_on(folder):
    head = "---\ntags: [task]\nstatus: open\nrecurrence: DTSTART:20270301;FREQ=WEEKLY;COUNT=3\n"
    head += "skipped_instances: [2027-03-08]\n"
    folder.put("Bins.md", f"{head}scheduled: 2027-03-01T07:00\n---\n")
    folder.set("Bins", status="completed")
    assert folder.text("Bins.md") == (
        f"{head}scheduled: 2027-03-15T07:00\ncomplete_instances:\n  - '2027-03-01'\n---\n"
    )
    folder.set("Bins", status="completed")
    assert folder.listed("status") == ["completed"]


def test_a_typed_note_keeps_its_own_way_of_writing(folder):
    text = '---\nType: Task\nstatus:\n  - "[[To Do]]"\npriority: High\ndeadline: 2027-01-01\n---\n'
    folder.put("A.md", text)
    assert folder.listed("source", "status", "priority", "due") == [
        ("note", "todo", "high", "2027-01-01")
    ]
    folder.set("A", status="completed", priority="low", due="2027-01-02", assignees="bo", reach="2")
    assert folder.text("A.md").startswith(
        '---\nType: Task\nstatus:\n  - "[[Done]]"\npriority: Low\ndeadline: 2027-01-02\nassignees:\n  - bo\n'
    )
    folder.set("A", status="todo", priority="high", due="2027-01-01", assignees="", reach="")
    assert folder.text("A.md") == text


def test_a_typed_note_copies_the_spelling_of_its_fellows(folder):
    folder.put("A.md", "---\ntype: task\nstatus: Waiting on Bo\n---\n")
    folder.put("B.md", "---\ntype: [task]\nstatus: open\n---\n")
    folder.set("B", status="waiting_on_bo")
    assert folder.text("B.md") == "---\ntype: [task]\nstatus: Waiting on Bo\n---\n"
