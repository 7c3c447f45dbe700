"""What sessions and bookmarks said, for finding themes that recur."""

from typing import Literal, NamedTuple

from reverie.sleep.redaction import redact
from reverie.sleep.state import State


class Said(NamedTuple):
    kind: Literal["session", "bookmark"]
    id: str
    session_id: str | None
    at: str
    text: str  # Redacted.


def said_since_sleep(state: State) -> list[Said]:
    """Each session's first prompt and last reply, and each bookmark."""
    sessions = [
        Said(
            "session",
            s["session_id"],
            s["session_id"],
            s.get("stopped_at") or "",
            redact(
                f"{s.get('first_prompt') or ''}\n{s.get('last_assistant_message') or ''}".strip()
            ),
        )
        for s in state.sessions
    ]
    marked = [
        Said("bookmark", b["id"], b.get("session_id"), b["created_at"], redact(b["message"]))
        for b in state.bookmarks
    ]
    return [said for said in sessions + marked if said.text]
