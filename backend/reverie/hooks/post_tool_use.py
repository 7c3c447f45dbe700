"""PostToolUse: note which notes were read, and check a file that was edited."""

from reverie.hooks.call import Call

TIME_LIMIT = 50


def _note_read(call: Call, path: str | None) -> None:
    if path:
        from reverie.snapshot.reading import note_read

        # What a sub-agent reads, its parent has not seen.
        note_read(call.vault, path, "" if call.text("agent_id") else call.text("session_id"))


def handle(call: Call) -> str | None:
    tool = call.text("tool_name")
    named = call.text("tool_input", "file_path") or call.text("tool_input", "note")
    if named.lower().endswith(".md"):
        if tool in ("Read", "mcp__reverie__read"):
            _note_read(call, call.file if tool == "Read" else named)
    elif tool in ("Edit", "Write", "MultiEdit") and (path := call.file):
        from reverie.install.code_checks import check_file

        return check_file(call.vault, path)
    return None
