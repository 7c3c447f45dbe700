"""Made-up sessions: transcripts in Claude Code's format, and the hooks that read them."""

import json
from itertools import count

from reverie.sleep import sessions
from reverie.sleep.records import timestamp
from reverie.vault.location import open_vault

_IDS = count()


def row(kind, content, **rest):
    return {"type": kind, "timestamp": timestamp(), "message": {"content": content}, **rest}


def prompt(text):
    return [row("user", text)]


def reply(text):
    return [row("assistant", [{"type": "text", "text": text}])]


def tool(name, result="ok", *, failed=False, **arguments):
    call = f"toolu_{next(_IDS)}"
    outcome = {"type": "tool_result", "tool_use_id": call, "content": result, "is_error": failed}
    return [
        row("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}]),
        row("user", [outcome]),
    ]


def edits(number):
    return [
        it
        for n in range(number)
        for it in tool("Edit", file_path=f"src/{n}.py", old_string="a", new_string="b")
    ]


def reads(number):
    return [it for n in range(number) for it in tool("Read", file_path=f"src/{n}.py")]


def jsonl(*groups):
    return "".join(json.dumps(it) + "\n" for rows in groups for it in rows).encode()


class Session:
    def __init__(self, root, name="one"):
        self.vault, self.id = open_vault(root), name
        self.file = root.parent / "transcripts" / f"{name}.jsonl"
        self.payload = {"session_id": name, "transcript_path": str(self.file)}

    def add(self, *groups, agent=None):
        file = self.file
        if agent:
            file = file.with_suffix("") / f"subagents/agent-{agent}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        if agent:
            file.with_suffix(".meta.json").write_text(json.dumps({"agentType": agent}))
        with file.open("ab") as stream:
            stream.write(jsonl(*groups))
        return self

    def start(self, source="startup"):
        sessions.record_start(self.vault, self.payload | {"source": source})
        return self

    def stop(self, said="Done."):
        sessions.record_stop(self.vault, self.payload | {"last_assistant_message": said})
        return self
