"""Checking that the sleep files hold what we expect. Hooks cannot afford to import pydantic."""

from typing import Any

from reverie.errors import FormatError
from reverie.formats import json_text

# A type, a list of one shape, or a shape for each key. "*" stands for every key, and a key
# that ends in "!" must be there. Any other may be absent or null.
Shape = type | list[Any] | dict[str, Any]

HISTORY: Shape = [
    {"files_changed": int}
    | dict.fromkeys(("id", "date", "consolidated_at", "summary"), str)
    | dict.fromkeys(("debt_before", "debt_after", "sessions_processed", "bookmarks_processed"), int)
]
STATE: Shape = {
    "last_sleep": str,
    "sleep_started_at": str,
    "sessions_since_last_sleep": int,
    "debt_at_epoch": int,
    "sessions": [
        {"session_id!": str, "task_slugs": [str]}
        | dict.fromkeys(("transcript_path", "stopped_at"), str)
        | dict.fromkeys(("last_assistant_message", "first_prompt"), str)
        | dict.fromkeys(("change_count", "tool_count", "score"), int)
    ],
    "open_sessions": [
        dict.fromkeys(("session_id!", "transcript_path!", "started_at!", "seen_at!"), str)
    ],
    "bookmarks": [
        {"salience!": int}
        | dict.fromkeys(("id!", "message!", "created_at!", "session_id", "task_slug"), str)
    ],
    "triggers": [
        {"fired_count": int, "max_fires": int, "fired_in": [str]}
        | dict.fromkeys(("id!", "when!", "remind!", "source"), str)
    ],
    "knowledge_access": {"*": {"last_accessed!": str, "count!": int}},
    "dashboard_changes": [
        {"fields": [{"field!": str}], "content": list}
        | dict.fromkeys(("timestamp!", "entity!", "action!", "target!", "field", "title"), str)
    ],
    "compaction_log": [{"timestamp": str, "trigger": str, "debt_at_compaction": int}],
    "sleep_history": HISTORY,
}
_NAMES: dict[object, str] = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def _fault(value: Any, shape: Shape) -> tuple[list[str | int], object] | None:
    """Where the first value of the wrong type is, and the type that belongs there."""
    wanted: object = shape if isinstance(shape, type) else type(shape)
    if type(value) is not wanted:
        return [], wanted
    members: list[tuple[Any, Any, Shape]] = []
    if isinstance(shape, list):
        members = [(number, item, shape[0]) for number, item in enumerate(value)]
    elif isinstance(shape, dict) and "*" in shape:
        members = [(key, item, shape["*"]) for key, item in value.items()]
    elif isinstance(shape, dict):
        for name, inner in shape.items():
            item = value.get(key := name.rstrip("!"))
            if type(item) is not inner and (item is not None or key != name):
                members.append((key, item, inner))
    for key, item, inner in members:
        if fault := _fault(item, inner):
            return [key, *fault[0]], fault[1]
    return None


def parse(text: str, shape: Shape) -> Any:
    data = json_text.parse(text)
    if fault := _fault(data, shape):
        keys, wanted = fault
        name = "“" + ".".join(map(str, keys)) + "”" if keys else "its JSON"
        raise FormatError(f"{name} must be {_NAMES[wanted]}", json_text.line_of(text, keys))
    return data
