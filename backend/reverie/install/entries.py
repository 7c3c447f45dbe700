"""Our entries in files that are the user's: the hooks, the MCP server and the AGENTS.md pointer."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from reverie.errors import FormatError
from reverie.formats import json_text
from reverie.formats.text import BOM, newline_of, with_lf

SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"
MCP_CONFIG = ".mcp.json"
AGENTS = "AGENTS.md"

_EDITS = "Edit|Write|MultiEdit"
# Claude Code's name for each event, with ours, the tools that it is about, and a timeout.
HOOKS = {
    "SessionStart": ("session-start", "", 15),
    "UserPromptSubmit": ("user-prompt-submit", "", 10),
    "PreToolUse": ("pre-tool-use", f"Agent|Task|{_EDITS}|NotebookEdit", 10),
    "PostToolUse": ("post-tool-use", f"Read|mcp__reverie__read|{_EDITS}", 60),
    "SubagentStart": ("subagent-start", "", 10),
    "Stop": ("stop", "", 30),
    "PreCompact": ("pre-compact", "", 30),
    "SessionEnd": ("session-end", "", 30),
}
# It names no path of this machine, and does nothing for a teammate without Reverie.
_LOOKUP = 'PATH="$PATH:$HOME/.local/bin"; command -v reverie >/dev/null && '
_CALLS_US = re.compile(r"\breverie hook [a-z-]+")
_VARIABLES = r"(?:\w+=\S* )*"
_CALLS_ONLY_US = re.compile(
    rf"{_VARIABLES}(?:{re.escape(_LOOKUP)})?{_VARIABLES}\S*reverie hook [a-z-]+(?:; exit 0)?"
)
# Windows splits at `;` and the others at `:`. Each finds one whole copy of PATH, in its order.
_ANY_SYSTEMS_PATH = "${PATH};:${PATH}:${HOME:-~}/.local/bin"
_SERVER = {"command": "reverie", "args": ["mcp"], "env": {"PATH": _ANY_SYSTEMS_PATH}}
_POINTER = """<!-- reverie -->
## Project memory

This project keeps its tasks, decisions and notes in `{home}/`. Start with `reverie snapshot`.
Search with `reverie recall QUERY` before you explore the code, and keep tasks current with
`reverie tasks`. `reverie mcp` offers the same as MCP tools.
<!-- /reverie -->
"""
_POINTER_BLOCK = re.compile(r"(?s)<!-- reverie -->.*?<!-- /reverie -->(?:\r?\n)?")


class Entries(NamedTuple):
    """`recorded` is each entry as it was last shipped, and is brought up to date."""

    recorded: dict[str, Any]
    restore: bool  # Whether to put back an entry that the user removed.

    def chosen(self, name: str, now: Any, shipped: Any) -> Any:
        """An entry that the user changed stays as it is."""
        base, self.recorded[name] = self.recorded.get(name), shipped
        if now is None:
            return shipped if self.restore or base is None else None
        return shipped if now == base else now


def _object(text: str | None, key: str) -> tuple[dict[str, Any], dict[str, Any]]:
    data = json_text.parse(text) if text and text.strip(f"{BOM} \r\n\t") else {}
    if not isinstance(data, dict) or not isinstance(inner := data.get(key) or {}, dict):
        raise FormatError(f"it, and “{key}” in it, must be JSON objects")
    return data, dict(inner)


def _with(text: str | None, data: dict[str, Any], key: str, inner: dict[str, Any]) -> str | None:
    if inner == (data.get(key) or {}):
        return text
    changed = {k: v for k, v in (data | {key: inner}).items() if k != key or inner}
    return json_text.rewrite(text if data else None, changed) if changed else None


def _commands(group: object) -> list[Any]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    return hooks if isinstance(hooks, list) else []


def _command(hook: object) -> str:
    return str(hook.get("command")) if isinstance(hook, dict) else ""


def _our_group(groups: object) -> Any:
    for group in groups if isinstance(groups, list) else ():
        if any(_CALLS_US.search(_command(hook)) for hook in _commands(group)):
            return group
    return None


def hooked_events(text: str | None) -> list[str]:
    return [event for event, groups in _object(text, "hooks")[1].items() if _our_group(groups)]


def with_hooks(text: str | None, entries: Entries) -> str | None:
    data, hooks = _object(text, "hooks")
    for event, (name, matcher, timeout) in HOOKS.items():
        groups = hooks.get(event) or []
        if not isinstance(groups, list):
            raise FormatError(f"its {event} hooks must be a list")
        command = f"{_LOOKUP}reverie hook {name}; exit 0"
        shipped: dict[str, Any] = {"matcher": matcher} if matcher else {}
        shipped["hooks"] = [{"type": "command", "command": command, "timeout": timeout}]
        now = _our_group(groups)
        if chosen := entries.chosen(event, now, shipped):
            hooks[event] = (
                [chosen if it is now else it for it in groups] if now else [*groups, chosen]
            )
    return _with(text, data, "hooks", hooks)


def without_hooks(text: str | None) -> str | None:
    """A command that also does something of the user's stays."""
    data, hooks = _object(text, "hooks")
    for event in hooked_events(text):
        groups = []
        for group in hooks[event]:
            kept = [it for it in _commands(group) if not _CALLS_ONLY_US.fullmatch(_command(it))]
            if kept == _commands(group):
                groups.append(group)
            elif kept:
                groups.append(group | {"hooks": kept})
        hooks[event] = groups
        if not groups:
            del hooks[event]
    return _with(text, data, "hooks", hooks)


def with_server(text: str | None, entries: Entries) -> str | None:
    data, servers = _object(text, "mcpServers")
    if chosen := entries.chosen("mcp", servers.get("reverie"), _SERVER):
        servers["reverie"] = chosen
    return _with(text, data, "mcpServers", servers)


def without_server(text: str | None) -> str | None:
    data, servers = _object(text, "mcpServers")
    servers.pop("reverie", None)
    if data.keys() - {"mcpServers"} and data.get("mcpServers"):  # The client requires the key.
        return json_text.rewrite(text, data | {"mcpServers": servers})
    return _with(text, data, "mcpServers", servers)


def with_pointer(text: str | None, entries: Entries, home: str) -> str | None:
    block, newline = _POINTER_BLOCK.search(text or ""), newline_of(text or "")
    now = block and with_lf(block[0])
    chosen = entries.chosen("pointer", now, _POINTER.format(home=home))
    if chosen == now:
        return text
    ours: str = chosen.replace("\n", newline)
    if text and block:
        return text[: block.start()] + ours + text[block.end() :]
    return f"{text}{'' if text.endswith(newline) else newline}{newline}{ours}" if text else ours


def without_pointer(text: str | None) -> str | None:
    if not text or not (block := _POINTER_BLOCK.search(text)):
        return text
    return text[: block.start()].removesuffix(newline_of(text)) + text[block.end() :] or None


REMOVERS: dict[str, Callable[[str | None], str | None]] = {
    SETTINGS: without_hooks,
    LOCAL_SETTINGS: without_hooks,
    MCP_CONFIG: without_server,
    AGENTS: without_pointer,
}
