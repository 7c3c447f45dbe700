"""A transcript with only what is worth remembering, chosen by structure and never by a model."""

import glob
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from reverie.errors import NotFoundError, ReverieError
from reverie.formats.text import clipped
from reverie.sleep.ledger import load_ledger
from reverie.sleep.ownership import EDITING_TOOLS
from reverie.sleep.redaction import redact
from reverie.sleep.state import read_state
from reverie.sleep.tally import is_of
from reverie.sleep.transcript import Event, agent_type, files_of, is_sleep_call, read_events
from reverie.vault.location import Vault
from reverie.vault.writing import Files

_LONGEST_MESSAGE = 8000
_LONGEST_DETAIL = 600
_CUT_MARGIN = 500  # Redacted before it is cut, so that no cut leaves half of a secret.
_MOST_AWAITED = 500
_LOOKING_TOOLS = ("Read", "Glob", "Grep", "LS", "NotebookRead", "ToolSearch", "TodoWrite")
_SECRET_FILE = r"(?i)(^|[/\\])(\.env(\..*)?|.*\.(env|pem|key)|\.(npmrc|netrc|pypirc)|id_[a-z0-9]+|\.?(credentials|secrets)(\.(json|ya?ml|toml))?)$"


def _safe(text: str, length: int) -> str:
    return clipped(redact(text[: length + _CUT_MARGIN]).strip(), length)


def _entry(label: str, text: str, length: int) -> str:
    """Further lines are indented, so that nothing in a transcript can pass for an entry."""
    return f"{label}: " + "\n    ".join(_safe(text, length).splitlines())


def _change(call: Event, root: Path) -> str:
    label = _entry(call.text, call.file.removeprefix(f"{root}{os.sep}"), _LONGEST_DETAIL)
    if re.search(_SECRET_FILE, call.file[:_LONGEST_DETAIL]):
        return f"{label} (a file of secrets: content left out)"
    edits = call.arguments.get("edits")
    parts = (
        [call._replace(arguments=e) for e in edits if isinstance(e, dict)]
        if isinstance(edits, list)
        else [call]
    )
    lines = [
        f"    {sign} {line}"
        for part in parts
        for sign, names in (("-", ["old_string"]), ("+", ["new_string", "content", "new_source"]))
        for line in _safe(part.argument(*names), _LONGEST_DETAIL).splitlines()
    ]
    return "\n".join([label, *lines])


def _action(call: Event) -> str:
    given = call.argument("command", "url", "query", "description", "skill")
    text = given or "\n".join(
        f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in call.arguments.items()
    )
    return _entry(clipped(call.text, 100), text, _LONGEST_DETAIL // 2)


def _entries(file: Path, offset: int, root: Path) -> Iterator[str]:
    # A change is shown once its result says that it happened.
    awaited: dict[str, tuple[str, str | None]] = {}
    for events, _ in read_events(file, offset):
        for event in events:
            if event.kind in ("prompt", "reply"):
                yield _entry(
                    "User" if event.kind == "prompt" else "Agent", event.text, _LONGEST_MESSAGE
                )
            elif event.kind == "call":
                is_edit = event.text in EDITING_TOOLS
                awaited[event.call_id] = (
                    clipped(event.text, 100),
                    _change(event, root) if is_edit else None,
                )
                if len(awaited) > _MOST_AWAITED:
                    del awaited[next(iter(awaited))]
                if not (is_edit or event.text in _LOOKING_TOOLS or is_sleep_call(event)):
                    yield _action(event)
            else:
                tool, change = awaited.pop(event.call_id, ("", None))
                if event.kind == "error":
                    yield _entry(
                        f"Error in {tool}" if tool else "Error", event.text, _LONGEST_DETAIL
                    )
                elif change:
                    yield change
                elif tool == "AskUserQuestion":
                    yield _entry("User", event.text, _LONGEST_MESSAGE)


def _find(vault: Vault, name: str) -> tuple[str, str]:
    """The id and transcript of the session with this id, start of an id, or transcript file."""
    if name.lower().endswith(".jsonl") and os.path.isfile(name):
        return Path(name).stem, name
    state = read_state(vault)
    known = {s["session_id"]: s["transcript_path"] for s in state.open_sessions}
    known |= {s["session_id"]: s.get("transcript_path") or "" for s in state.sessions}
    if name not in known and (ledger := load_ledger(Files(vault), name)):
        known[name] = ledger["tally"]["transcript"]
    ids = [name] if name in known else [i for i in known if name and i.startswith(name)]
    if len(ids) > 1:
        raise ReverieError(f"“{name}” fits {len(ids)} sessions: {', '.join(ids)}.")
    if ids:
        return ids[0], known[ids[0]]
    projects = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "projects"
    for file in (
        projects.glob(f"*/{glob.escape(name)}.jsonl") if re.fullmatch(r"[\w-]+", name) else ()
    ):
        return name, str(file)
    raise NotFoundError(f"No session has the id “{name}”. See: reverie sleep status")


def distill(vault: Vault, name: str, *, whole: bool = False) -> Iterator[str]:
    """Entry by entry. Unless `whole` is set, what an earlier sleep covered is left out."""
    session_id, transcript = _find(vault, name)
    files = files_of(transcript)
    if not files:
        raise NotFoundError(f"Session {session_id} has no transcript any more.")
    ledger = None if whole else load_ledger(Files(vault), session_id)
    slept = ledger and ledger["slept"]
    try:
        if not any(events for events, _ in read_events(files[0])):
            raise ReverieError(f"{transcript} holds no conversation, as one JSON row on each line.")
        offsets = slept["offsets"] if slept and is_of(slept, transcript) else {}
        yield f"# Session {session_id}" + (", since its last sleep" if offsets else "")
        for number, file in enumerate(files):
            heading = [f"\n## Sub-agent {agent_type(file)}"] if number else []
            for entry in _entries(file, offsets.get(file.name, 0), vault.root):
                yield from heading
                heading = []
                yield entry
    except OSError as error:
        raise ReverieError(f"Cannot read {error.filename}: {error.strerror}.") from error
