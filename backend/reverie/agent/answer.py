"""An answer, built up from Claude Code's stream of events."""

from pathlib import Path
from typing import Any

Json = dict[str, Any]

_VERBS = {"Read": "Read", "Grep": "Searched for", "Glob": "Listed"}


class Answer:
    """One thread feeds it while others look at it."""

    def __init__(self, folder: Path) -> None:
        self.session: str | None = None
        self.result: Json | None = None
        self.retrying: str | None = None
        self._folder = folder
        self._blocks: list[Json] = []  # The last may still be growing.
        self._finished = 0
        self._failed: dict[str, bool] = {}  # By id, for each tool call that has ended.

    @property
    def text(self) -> str:
        return self._joined("text")

    @property
    def thinking(self) -> str:
        return self._joined("thinking")

    @property
    def final_text(self) -> str:
        """The last message alone, without the remarks made between tool calls."""
        return str((self.result or {}).get("result") or "").strip()

    @property
    def tools(self) -> list[str]:
        return [self._label(block) for block in self._blocks if block["type"] == "tool_use"]

    @property
    def cost(self) -> float | None:
        """In US dollars; None if the run never said."""
        if self.result is None:
            return None
        # After a resume, `total_cost_usd` includes the earlier runs.
        if models := self.result.get("model_usage_since_last_result"):
            return float(sum(usage.get("costUSD", 0) for usage in models.values()))
        return 0.0 if models == {} else float(self.result.get("total_cost_usd", 0))

    @property
    def activity(self) -> str:
        """One line on what is happening now."""
        if self.retrying:
            return self.retrying
        last = (self._blocks[-1:] or [{"type": "thinking"}])[0]
        if last["type"] == "tool_use" and last["id"] not in self._failed:
            return self._label(last)
        return "Writing…" if last["type"] == "text" else "Thinking…"

    def hear(self, event: Json) -> None:
        match event:
            case {"type": "system", "subtype": "init", "session_id": str(session)}:
                self.session = session
            case {"type": "system", "subtype": "api_retry"}:
                self.retrying = f"No answer from the API. Retry {event.get('attempt', 1)}…"
                self._blocks = self._blocks[: self._finished]
            case {"type": "stream_event", "event": {"delta": {"type": "text_delta", "text": text}}}:
                self._grow("text", text)
            case {"type": "stream_event", "event": {"delta": {"thinking": str(text)}}}:
                self._grow("thinking", text)
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                # Finished blocks repeat their deltas, and an API error poses as one.
                if not (event.get("error") or event.get("is_api_error_message")):
                    self._blocks = self._blocks[: self._finished] + blocks
                    self._finished, self.retrying = len(self._blocks), None
            case {"type": "user", "message": {"content": list(results)}}:
                self._failed |= {it.get("tool_use_id"): bool(it.get("is_error")) for it in results}
            case {"type": "result"}:
                self.result, self.retrying = event, None

    def _grow(self, kind: str, text: str) -> None:
        so_far = "".join(block.get(kind, "") for block in self._blocks[self._finished :])
        self._blocks = [*self._blocks[: self._finished], {"type": kind, kind: so_far + text}]
        self.retrying = None

    def _joined(self, kind: str) -> str:
        return "\n\n".join(block[kind] for block in self._blocks if block.get(kind))

    def _label(self, block: Json) -> str:
        name, given = block["name"], block.get("input", {})
        if name not in _VERBS:
            return f"Refused: {name}"
        subject = str(given.get("file_path") or given.get("pattern") or "")
        if Path(subject).is_relative_to(self._folder):
            subject = Path(subject).relative_to(self._folder).as_posix()
        return f"{_VERBS[name]} {subject}{' (failed)' * self._failed.get(block['id'], False)}"
