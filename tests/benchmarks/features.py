"""Each feature as the command line, HTTP and MCP offer it. `{n}` is never the same, and
`{run}` counts the runs of one row.

Chat and council are timed only as far as their lists: the rest is the model's time.
"""

from typing import NamedTuple

_IN = "_dream_context/knowledge/"
_NOTE, _TASK = _IN + "note-3.md", "_dream_context/state/task-2.md"
_QUERY = "retry the billing webhook"
_ENTRY = dict.fromkeys(("scope", "summary", "supersedes"), "") | {
    "date": "2026-01-01",
    "type": "fix",
    "description": "Change {n}",
}


class Doors(NamedTuple):
    command: str | None = None
    http: tuple[str, dict] | None = None
    mcp: tuple[str, dict] | None = None


FEATURES = {
    "list tasks": Doors("tasks list --json", ("board", {}), ("list_tasks", {})),
    "show a task": Doors(
        "tasks show task_2", ("body/show", {"task": _TASK}), ("read", {"note": _TASK})
    ),
    "create a task": Doors(
        "tasks create 'Task {n}'",
        ("tasks/create", {"title": "Task {n}", "view": "all", "draft": {}, "cell": {}}),
        ("create_task", {"title": "Task {n}"}),
    ),
    "set a field": Doors(
        "tasks set task_2 description={n}",
        ("tasks/set", {"task": _TASK, "changes": {"description": "{n}"}}),
        ("update_task", {"task": "task_2", "fields": {"description": "{n}"}}),
    ),
    "log in a task": Doors(
        "tasks log task_2 Done",
        ("tasks/log", {"task": _TASK, "text": "Done"}),
        ("log_task", {"task": "task_2", "text": "Done"}),
    ),
    "filter menus": Doors(http=("board/options", {})),
    "list views": Doors("views list --json"),
    "save a view": Doors(
        "views save atrisk --personal --filter search={n}",
        ("views/save", {"view": "atrisk", "scope": "personal", "changes": {"search": "{n}"}}),
    ),
    "search": Doors(
        f"recall {_QUERY}", ("search", {"query": _QUERY}), ("recall", {"query": _QUERY})
    ),
    "list notes": Doors("knowledge list --json", ("notes/files", {})),
    "latest notes": Doors(http=("notes/list", {"tag": None})),
    "tags": Doors(http=("notes/tags", {})),
    "show a note": Doors(None, ("notes/show", {"path": _NOTE}), ("read", {"note": _NOTE})),
    "backlinks": Doors(http=("notes/connections", {"path": _NOTE})),
    "suggest links": Doors(http=("notes/suggest-links", {"path": _NOTE, "typed": "bill"})),
    "create a note": Doors(
        "knowledge create 'Note {n}'",
        ("notes/create", {"path": _IN + "box{run}/New {n}"}),
        ("create_note", {"title": "Note {n}", "body": "Text."}),
    ),
    "add to a note": Doors(
        f"knowledge add {_NOTE} Later Text",
        mcp=("add_to_note", {"note": _NOTE, "section": "Later", "text": "Text"}),
    ),
    "rename a note": Doors(
        http=(
            "notes/move",
            {
                "path": _IN + "note-1{run}.md",
                "to": _IN + "moved-{n}.md",
            },
        )
    ),
    "rename a folder": Doors(
        http=("notes/move", {"path": _IN + "box{run}", "to": "_dream_context/knowledge/crate{n}"})
    ),
    "the graph": Doors(http=("graph", {})),
    "a note's graph": Doors(http=("graph", {"around": _NOTE})),
    "core memory": Doors("core list --json", ("core/list", {})),
    "list features": Doors("features list --json", ("features/list", {})),
    "create a feature": Doors(
        "features create 'Feature {n}'", ("features/create", {"title": "Feature {n}"})
    ),
    "list changes": Doors(
        "changelog list --json", ("changelog/list", {"search": "", "kind": "", "top": 50})
    ),
    "add a change": Doors("changelog add 'Change {n}'", ("changelog/add", {"entry": _ENTRY})),
    "add a version": Doors("releases add v{n}", ("releases/add", {"version": "v{n}"})),
    "list versions": Doors("releases list --json", ("releases/list", {})),
    "snapshot": Doors("snapshot", ("context", {}), ("snapshot", {})),
    "pulse": Doors("pulse"),
    "sleep status": Doors("sleep status --json", ("sleep/overview", {}), ("sleep_status", {})),
    "add a bookmark": Doors(
        "bookmark add 'Mark {n}'",
        ("sleep/add-bookmark", {"message": "Mark {n}", "salience": 2, "task": None}),
        ("add_bookmark", {"message": "Mark {n}"}),
    ),
    "add a trigger": Doors(
        "trigger add 'topic {n}' Remember",
        ("sleep/add-trigger", {"when": "topic {n}", "remind": "Remember", "max_fires": 3}),
        ("add_trigger", {"when": "topic {n}", "remind": "Remember"}),
    ),
    "list dream results": Doors("dream list --json", ("dream", {})),
    "list debates": Doors("council list --json", ("council", {})),
    "open the chat": Doors(http=("chat", {})),
    "list packs": Doors("packs list --json", ("packs", {})),
    "set up for the agent": Doors(
        "setup --yes", ("context/setup", {"action": "update", "preview": True})
    ),
    "doctor": Doors("doctor --json"),
}
