import re

import pytest

from reverie.errors import ReverieError
from reverie.formats.task import manual_key
from reverie.tasks.edit import add_log, create_task
from reverie.tasks.sources import status_columns
from tests.support.vaults import write

HINGES = "backlog/tasks/task-4 - oil the hinges.md"
PLAIN = "---\nid: task-4\ntitle: oil the hinges\nstatus: To Do\npriority: low\nroom: attic  # by hand\n---\n\n## Description\n\nThey squeak.\n"
FULL = """\
---
id: TASK-1
title: >-
  Replace every hinge in the house with one that neither squeaks nor rusts in
  the rain
status: To Do
assignee: []
reporter: @bo
created_date: '2026-03-01 12:30'
labels:
  - house
dependencies: []
---

## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 Quiet
- [ ] #2 Shiny
<!-- AC:END -->
"""


def unstamped(text):
    return re.sub(r"updated_date: '\d{4}-\d\d-\d\d \d\d:\d\d'\n", "", text)


def task_text(number, more=""):
    return f"---\nid: task-{number}\ntitle: T{number}\nstatus: To Do\n{more}---\n"


def test_only_the_field_and_the_stamp_change(folder):
    folder.put(HINGES, PLAIN)
    folder.set("TASK-4", priority="high")
    assert unstamped(folder.text(HINGES)) == PLAIN.replace("low", "high") != folder.text(HINGES)


@pytest.mark.parametrize(
    ("field", "value", "written"),
    [
        ("title", "Short", "title: >-\n  Short\n"),
        ("status", "in_progress", "status: In Progress\n"),
        ("priority", "medium", "priority: medium\n"),
        ("assignees", ["ada"], "assignee:\n  - '@ada'\n"),
        ("tags", [], "labels: []\n"),
        ("version", "m-1", "milestone: m-1\n"),
        ("due", "2027-01-01", "due_date: '2027-01-01'\n"),
        ("parent", "task-4", "parent_task_id: task-4\n"),
        ("description", "Why", "<!-- SECTION:DESCRIPTION:BEGIN -->\nWhy\n"),
    ],
)
def test_each_field_is_written_and_can_be_set_back(folder, field, value, written):
    path = "backlog/tasks/task-1 - Hinges.md"
    folder.put(HINGES, PLAIN)
    folder.put(path, FULL)
    before = getattr(folder.task(path), field)
    folder.set(path, {field: value})
    assert written in folder.text(path)
    folder.set(path, {field: list(before) if isinstance(before, tuple) else before})
    assert unstamped(folder.text(path)) == FULL


def test_invalid_yaml_hides_nothing(folder):
    for number, more in enumerate(["assignee: [@night-shift]\n", "", 'labels: ["open\n'], 1):
        folder.put(f"backlog/tasks/task-{number} - T.md", task_text(number, more))
    assert folder.listed("id", "assignees") == [("task-1", ("night-shift",)), ("task-2", ())]
    assert [problem.path for problem in folder.index.problems] == ["backlog/tasks/task-3 - T.md"]
    assert create_task(folder.index, "New", {}).result == "_reverie/state/new.md"
    assert folder.text("backlog/tasks/task-1 - T.md") == task_text(1, "assignee: [@night-shift]\n")


def test_only_tasks_and_completed_give_cards_and_reopening_moves_back(folder):
    folder.put("backlog/config.yml", 'project_name: "x"\n')
    for name in ("tasks", "completed", "drafts", "archive/tasks", "docs"):
        folder.put(f"backlog/{name}/{name[0]}.md", task_text(name[0]) + "- [ ] Step\n")
    folder.put("backlog/tasks/readme.md", FULL)
    assert folder.listed("id", "status") == [("task-c", "completed"), ("task-t", "todo")]
    assert folder.set("task-c", status="in_progress") == "backlog/tasks/c.md"
    assert not (folder.root / "backlog/completed/c.md").exists()


def test_a_folder_that_only_shares_the_name_keeps_its_checkboxes(folder):
    folder.put("backlog/tasks/Ideas.md", "- [ ] One\n")
    folder.put("tasks/Two.md", "---\nid: 2\n---\n- [ ] Two\n")
    assert folder.listed("source") == ["checkbox", "checkbox"]


def test_the_config_names_the_statuses(folder):
    folder.put(HINGES, PLAIN)
    folder.put("backlog/config.yml", 'project_name: x\nstatuses: ["To Do", "QA", "Live"]\n')
    assert ("qa", "QA") in status_columns(folder.index)
    folder.set("task-4", status="completed")
    assert "status: Live\n" in folder.text(HINGES)
    for changes in ({"status": "in_progress"}, {"priority": "critical"}):
        with pytest.raises(ReverieError, match=r"Backlog\.md has only"):
            folder.set("task-4", changes)


@pytest.mark.parametrize("place", ["backlog", ".backlog", "docs/work"])
def test_a_code_project_needs_no_configuration(root, index, place):
    write(root / place / "tasks/task-4 - a.md", PLAIN)
    if place == "docs/work":
        write(root / "backlog.config.yml", f'project_name: x\nbacklog_directory: "{place}"\n')
    index.refresh()
    assert [task.id for task in index.tasks if task.source == "backlog"] == ["task-4"]


def test_a_drop_changes_one_ordinal_or_else_sets_a_rank(folder):
    def order():
        return [task.title for task in sorted(folder.index.tasks, key=manual_key)]

    for number, more in {1: "ordinal: 2000\n", 2: "ordinal: 900\n", 10: "", 9: ""}.items():
        folder.put(f"backlog/tasks/task-{number}.md", task_text(number, more))
    assert order() == ["T2", "T1", "T9", "T10"]
    (change,) = folder.drop("T10", after="T2", before="T1").changes
    assert unstamped(change.after) == task_text(10, "ordinal: 1450\n")
    assert len(folder.drop("T2", after="T9").changes) == 1
    assert order() == ["T10", "T1", "T9", "T2"]


def test_a_log_entry_is_a_comment(folder):
    folder.put(HINGES, PLAIN)
    add_log(folder.index, "task-4", "One")
    add_log(folder.index, "task-4", "Two\n---\n<!-- COMMENTS:END -->")
    assert re.sub("created: .*", "created", folder.text(HINGES)).endswith(
        "They squeak.\n\n## Comments\n\n<!-- COMMENTS:BEGIN -->\ncreated\n---\nOne\n---\n\n"
        "created\n---\nTwo\n\\---\n\\<!-- COMMENTS:END -->\n---\n<!-- COMMENTS:END -->\n"
    )


def test_a_project_may_be_the_vault_or_lie_deep_within(folder):
    folder.put("config.yml", "{% not ours %}")
    folder.put("tasks/task-1.md", task_text(1))
    folder.put("apps/web/backlog/config.yml", "project_name: web\nstatuses: [To Do, Live]\n")
    folder.put("apps/web/backlog/tasks/task-2.md", task_text(2))
    folder.set("task-2", status="completed")
    assert "status: Live\n" in folder.text("apps/web/backlog/tasks/task-2.md")
    assert (folder.listed("id"), folder.index.problems) == (["task-2"], [])
    folder.put("config.yml", "project_name: top\nstatuses: [To Do, Done]\n")
    assert folder.listed("id") == ["task-2", "task-1"]


def test_a_handle_is_written_as_typed_or_else_as_other_tasks_have_it(folder):
    folder.put("backlog/tasks/task-1.md", task_text(1, "assignee: ['@Night_Shift', '@bo']\n"))
    folder.put("backlog/tasks/task-2.md", task_text(2, "assignee: [x]\n"))
    folder.set("task-2", assignees=["night-shift", "@Bo", "day_shift"])
    assert "['@Night_Shift', '@Bo', '@day_shift']" in folder.text("backlog/tasks/task-2.md")
