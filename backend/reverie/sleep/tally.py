"""Counting a session's work. Each reading of its transcripts starts where the last one ended."""

import copy
import re
import time
import zlib
from pathlib import Path
from typing import TypedDict

from reverie.formats.text import clipped
from reverie.sleep.ownership import EDITING_TOOLS
from reverie.sleep.transcript import Event, files_of, is_sleep_call, read_events

LONGEST_TEXT = 2000
_MOST_AWAITED = 500
_MOST_TASKS = 50
_CHECKED_BYTES = 512
_TASK_FILE = r"(?:_reverie|_dream_context)[/\\]state[/\\]([^/\\\s.][^/\\\n]*?)\.md"
_TASK_EDIT = r"reverie\b.* tasks (?:set|log|create) |mcp__reverie__(?!list).*task(?!s)"


class Tally(TypedDict):
    transcript: str
    not_before: str  # Earlier rows are copies, from the session that this one forked off.
    offsets: dict[str, int]  # By file name.
    checksum: int  # Of the bytes around what was read, to notice a file that was replaced.
    awaited: dict[str, str]  # Calls whose result will tell us something: "edit" or "task".
    changes: int
    tools: int
    prompts: int
    ran_sleep: bool
    tasks: list[str]
    first_prompt: str | None
    last_reply: str | None


def new_tally(transcript: str, not_before: str = "") -> Tally:
    return Tally(
        transcript=transcript,
        not_before=not_before,
        offsets={},
        checksum=0,
        awaited={},
        changes=0,
        tools=0,
        prompts=0,
        ran_sleep=False,
        tasks=[],
        first_prompt=None,
        last_reply=None,
    )


def _checksum(file: Path, offset: int) -> int:
    length = min(offset, _CHECKED_BYTES)
    with file.open("rb") as stream:
        head = stream.read(length)
        stream.seek(offset - length)
        return zlib.crc32(head + stream.read(length))


def is_of(tally: Tally, transcript: str) -> bool:
    """Whether this transcript still begins with what was counted. It may have moved, or gone."""
    files = files_of(transcript)
    if not files:
        return True
    offset = tally["offsets"].get(files[0].name, 0)
    return _checksum(files[0], offset) == tally["checksum"]


def _note_task(tally: Tally, text: str) -> None:
    found = re.search(_TASK_FILE, text[:LONGEST_TEXT]) if "state" in text else None
    if found and found[1] not in tally["tasks"] and len(tally["tasks"]) < _MOST_TASKS:
        tally["tasks"].append(clipped(found[1], 200))


def _count_call(tally: Tally, call: Event) -> None:
    awaited, command = tally["awaited"], call.argument("command")[:LONGEST_TEXT] or call.text
    tally["tools"] += 1
    if call.text in EDITING_TOOLS:
        awaited[call.call_id] = "edit"
        _note_task(tally, call.file)
    elif "reverie" in command and re.search(_TASK_EDIT, command):
        awaited[call.call_id] = "task"
    if len(awaited) > _MOST_AWAITED:
        del awaited[next(iter(awaited))]


def _count(tally: Tally, event: Event, *, is_main: bool) -> None:
    if event.kind == "call":
        if is_sleep_call(event):
            tally["ran_sleep"] = True
        else:
            _count_call(tally, event)
    elif event.kind in ("result", "error"):
        awaited = tally["awaited"].pop(event.call_id, None)
        if event.kind == "result" and awaited == "edit":
            tally["changes"] += 1
        elif event.kind == "result" and awaited == "task":
            _note_task(tally, event.text)
    elif is_main and event.kind == "prompt":
        tally["prompts"] += 1
        tally["first_prompt"] = tally["first_prompt"] or clipped(event.text, LONGEST_TEXT)
    elif is_main:
        tally["last_reply"] = clipped(event.text, LONGEST_TEXT)


def advanced(tally: Tally, deadline: float) -> Tally:
    """`tally` with the rows written since, or as many as can be read by the monotonic deadline."""
    tally = copy.deepcopy(tally)
    offsets = tally["offsets"]
    for number, file in enumerate(files_of(tally["transcript"])):
        if file.stat().st_size <= offsets.get(file.name, 0):
            continue
        for events, offset in read_events(file, offsets.get(file.name, 0)):
            offsets[file.name] = offset
            for event in events:
                if event.at >= tally["not_before"]:
                    _count(tally, event, is_main=not number)
            if time.monotonic() > deadline:
                break
        if not number:
            tally["checksum"] = _checksum(file, offsets.get(file.name, 0))
    return tally
