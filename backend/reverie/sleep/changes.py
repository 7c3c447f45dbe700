"""What people changed in the app, net: A to B to C is A to C, and A to B to A is nothing."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from reverie.formats.text import one_line
from reverie.sleep.records import DashboardChange, FieldChange
from reverie.sleep.state import State
from reverie.vault.location import Vault

CONTENT = "content"


class NetChange(NamedTuple):
    path: str  # In the vault.
    text: str  # One line, such as: task “Paint the gate”: status todo → completed
    at: str


def _fields(entry: DashboardChange) -> list[FieldChange]:
    """dreamcontext names an edited text without values, or names nothing at all."""
    if entry.get("fields") or entry["action"] != "update" or "content" in entry:
        return entry.get("fields") or []
    return [
        {"field": name, "from": None, "to": None}
        for name in (entry.get("field") or CONTENT).split(", ")
    ]


def _fold(old: DashboardChange, new: DashboardChange) -> DashboardChange | None:
    """Two changes to one target as one. A deletion keeps the fields, as it may be undone."""
    existed, exists = old["action"] != "create", new["action"] != "delete"
    if not existed and not exists:
        return None
    fields = {change["field"]: change for change in _fields(old)}
    for change in _fields(new):
        name = change["field"]
        first = fields.get(name, change).get("from")
        fields[name] = {"field": name, "from": first, "to": change.get("to")}
        if first == change.get("to") and change.get("from") != change.get("to"):
            del fields[name]
    folded = old | new
    folded["action"] = "delete" if not exists else "update" if existed else "create"
    if old.get("content") and new.get("content"):
        first, last = folded["content"] = [old["content"][0], new["content"][-1]]
        if first == last:
            fields.pop(CONTENT, None)
    if old["action"] == "delete" and exists and old.get("deleted_as") != new.get("deleted_as"):
        fields[CONTENT] = {"field": CONTENT, "from": None, "to": None}
    folded["fields"] = list(fields.values())
    return folded if fields or folded["action"] != "update" else None


def net(entries: Sequence[DashboardChange]) -> list[DashboardChange]:
    """One entry for each target that differs from how it began. Both lists are newest first."""
    targets: dict[str, DashboardChange] = {}
    for entry in reversed(entries):
        earlier = targets.pop(entry["target"], None)
        if folded := _fold(earlier, entry) if earlier else entry:
            targets[entry["target"]] = folded
    return list(reversed(targets.values()))


def _shown(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {item}" for key, item in value.items()]
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value in (None, "") else one_line(str(value), 80)


def describe(entry: DashboardChange) -> str:
    name = entry.get("title") or posixpath.basename(entry["target"]).removesuffix(".md")
    subject = f"{entry['entity']} “{one_line(name, 100)}”"
    if entry["action"] == "delete":
        return f"{subject} deleted"
    parts = [
        f"{c['field']} edited"
        if c.get("from") == c.get("to")
        else f"{c['field']} {_shown(c.get('from'))} → {_shown(c.get('to'))}"
        for c in _fields(entry)
    ]
    return f"{subject}: {', '.join(['created'] * (entry['action'] == 'create') + parts)}"


def net_changes(vault: Vault, state: State) -> list[NetChange]:
    """Everything since the last sleep, newest first."""
    home = vault.home
    return [
        NetChange(
            posixpath.normpath(f"{home}/{entry['target']}"), describe(entry), entry["timestamp"]
        )
        for entry in net(state.changes)
    ]
