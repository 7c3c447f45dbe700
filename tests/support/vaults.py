"""A small made-up project, and ways to look at a folder."""

import json
from datetime import date, timedelta


def day(offset):
    return (date.today() + timedelta(offset)).isoformat()


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, indent=2) + "\n"
    file.write_bytes(text.encode())
    return file


def read(file):
    return file.read_bytes().decode()


def read_json(file):
    return json.loads(file.read_bytes())


def snapshot(folder):
    return {
        str(file.relative_to(folder)): file.is_file() and file.read_bytes()
        for file in folder.rglob("*")
    }


def task_text(title, body="\n## Why\n\nBecause.\n", **fields):
    lines = [
        f"{key}: {value}" for key, value in {"name": title, "status": "todo", **fields}.items()
    ]
    return "\n".join(["---", *lines, "---", body])


def view_config(filters=(), **settings):
    """A whole config, as dreamcontext writes one."""
    fields = ("status", "priority", "urgency", "tags", "version", "assignee")
    every = {**{name: {"inc": [], "exc": []} for name in fields}, "due": "all", "minRice": 0}
    usual = {
        "groupBy": "status",
        "subGroupBy": "none",
        "layout": "board",
        "sortBy": "manual",
        "sortDir": "desc",
        "search": "",
    }
    return {"filters": every | dict(filters), **usual, **settings}


SPRINT = {"version": {"inc": ["@current"], "exc": []}}
CHECKLIST = "\n## Steps\n\n- [x] Buy paint\n- [ ] Sand it\n\n## Changelog\n<!-- newest first -->\n\n### 2020-01-01 - Created\n- Task created.\n"


def write_project(root):
    home = root / "_reverie"
    tasks = {
        "paint-the-gate": task_text(
            "Paint the gate",
            CHECKLIST,
            id="task_gate",
            priority="high",
            version="v2",
            due_date=f"'{day(3)}'",
            tags="[outdoor, 'person:ada']",
            updated_at="'2020-01-01'",
        ),
        "mend-the-fence": task_text(
            "Mend the fence",
            id="task_fence",
            status="in_progress",
            priority="critical",
            version="v2",
            due_date=day(-2),
            tags="[outdoor, 'person:ada', 'person:bo']",
            rice="{reach: 4, impact: 3, confidence: 50, effort: 2}",
        ),
        "sort-seeds": task_text(
            "Sort seeds",
            id="task_seeds",
            priority="low",
            description="Crème de la crème",
            assignee="bo",
        ),
        "wash-jars": task_text(
            "Wash jars", id="task_jars", status="completed", version="v1", due_date=day(-9)
        ),
    }
    for name, text in tasks.items():
        write(home / f"state/{name}.md", text)
    people = {
        "ada": {"name": "Ada Wren", "emails": ["ada@garden.example"]},
        "bo": {"name": "Bo Finch", "emails": ["bo@garden.example"]},
    }
    write(home / "people/people.json", {"version": 1, "people": people})
    write(
        home / "core/RELEASES.json",
        [{"id": "rel_2", "version": "v2", "status": "planning"}, {"id": "rel_1", "version": "v1"}],
    )
    write(home / "state/.active-version.json", {"active_planning_version": "v2"})
    views = [
        {"id": "all", "name": "All Tasks", "removable": False, "config": view_config()},
        {"id": "vsprint", "name": "Sprint", "removable": True, "config": view_config(SPRINT)},
    ]
    write(
        home / "overrides/board.json",
        {"schema": 1, "views": views, "versions": [], "cardProps": {"rice": False}},
    )
    return root
