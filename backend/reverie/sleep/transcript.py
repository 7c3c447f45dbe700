"""Claude Code's transcripts as a stream of events, in bounded memory however large they are."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from reverie.sleep.ownership import SPECIALISTS

SKILL = "reverie-sleep"
_LONGEST_ROW = 2 * 1024 * 1024
_LONGEST_STRING = 4096  # Within a row that is longer than the above.
_NOT_TYPED = ("<task-notification>", "<command-", "<local-command-", "[Request interrupted")


class Event(NamedTuple):
    kind: Literal["prompt", "reply", "call", "result", "error"]
    text: str  # For a call, the tool's name.
    at: str
    call_id: str = ""
    arguments: dict[str, Any] = {}  # noqa: RUF012

    def argument(self, *names: str) -> str:
        values = map(self.arguments.get, names)
        return next((value for value in values if isinstance(value, str)), "")

    @property
    def file(self) -> str:
        return self.argument("file_path", "notebook_path")


def agent_type(file: Path) -> str:
    """What kind of sub-agent wrote this transcript."""
    try:
        return str(json.loads(file.with_suffix(".meta.json").read_bytes())["agentType"])
    except (OSError, ValueError, LookupError, TypeError):
        return "sub-agent"


def files_of(transcript: str) -> list[Path]:
    """The session's own file, then those of its sub-agents. Sleeping is not work to sleep on."""
    if not os.path.isfile(transcript):
        return []
    main = Path(transcript)
    others = sorted((main.parent / main.stem / "subagents").glob("**/agent-*.jsonl"))
    return [main, *(f for f in others if f.is_file() and agent_type(f) not in SPECIALISTS)]


def is_sleep_call(call: Event) -> bool:
    return (
        call.argument("skill") == SKILL
        or call.argument("subagent_type").lower() in SPECIALISTS
        or call.argument("command").lstrip().startswith(("reverie sleep ", "reverie transcript "))
    )


def _shortened(stream: BinaryIO, chunk: bytes) -> bytes:
    """The row that starts with `chunk`, with a placeholder for each of its long strings."""
    row, string, in_string = bytearray(), bytearray(), False
    while chunk:
        # Other spellings of the escapes, so that each remaining quote opens or closes a string.
        chunk = chunk.replace(b"\\\\", b"\\u005c")
        if chunk.endswith(b"\\"):
            chunk = (chunk + stream.read(1)).replace(b"\\\\", b"\\u005c")
        for number, piece in enumerate(chunk.replace(b'\\"', b"\\u0022").split(b'"')):
            if number and in_string:
                row += b'"%s"' % (string if len(string) <= _LONGEST_STRING else b"[too long]")
                string.clear()
            in_string ^= number > 0
            if not in_string:
                row += piece
            elif len(string) <= _LONGEST_STRING:
                string += piece
        del row[8 * _LONGEST_ROW :]
        if chunk.endswith(b"\n"):
            return bytes(row) + b"\n"
        chunk = stream.readline(_LONGEST_ROW)
    return bytes(row)


def read_events(file: Path, offset: int = 0) -> Iterator[tuple[list[Event], int]]:
    """Each row's events, with the offset after it. A row that is half written is left for later."""
    with file.open("rb", buffering=256 * 1024) as stream:
        stream.seek(offset)
        while line := stream.readline(_LONGEST_ROW):
            if len(line) == _LONGEST_ROW and not line.endswith(b"\n"):
                line = _shortened(stream, line)
            is_whole = line.endswith(b"\n")
            row = None
            # This only spares the parser: what a row means is decided by its structure.
            if not is_whole or b'"assistant"' in line or b'"user"' in line or b'"queued_c' in line:
                try:
                    row = json.loads(line.decode(errors="replace").removeprefix("\ufeff"))
                except (ValueError, RecursionError):
                    if not is_whole:
                        return
            yield list(_events(row)) if isinstance(row, dict) else [], stream.tell()


def _blocks(content: object) -> list[dict[str, Any]]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [b for b in content if isinstance(b, dict)] if isinstance(content, list) else []


def _text(content: object) -> str:
    return "\n".join(str(b.get("text", "")) for b in _blocks(content) if b.get("type") == "text")


def _events(row: dict[str, Any]) -> Iterator[Event]:
    kind, at = row.get("type"), str(row.get("timestamp") or "")
    message = row.get("attachment" if kind == "attachment" else "message")
    if not isinstance(message, dict):
        return
    blocks, typed = _blocks(message.get("content")), ""
    if kind == "assistant":
        if text := _text(blocks).strip():
            yield Event("error" if row.get("isApiErrorMessage") else "reply", text, at)
        for block in blocks:
            if block.get("type") == "tool_use":
                given = block.get("input")
                arguments = given if isinstance(given, dict) else {}
                yield Event("call", str(block.get("name")), at, str(block.get("id")), arguments)
    elif kind == "user":
        results = [block for block in blocks if block.get("type") == "tool_result"]
        for block in results:
            text, call_id = _text(block.get("content")), str(block.get("tool_use_id"))
            yield Event("error" if block.get("is_error") else "result", text, at, call_id)
        if not results and not (row.get("isMeta") or row.get("isCompactSummary")):
            typed = _text(blocks).strip()
    elif message.get("type") == "queued_command" and message.get("commandMode") == "prompt":
        typed = _text(message.get("prompt")).strip()
    if typed and not row.get("isSidechain") and not typed.startswith(_NOT_TYPED):
        yield Event("prompt", typed, at)
