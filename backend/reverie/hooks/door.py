"""Running one hook. Whatever goes wrong, the agent's session carries on and the log says why."""

import _thread
import json
import os
import sys
import time

from reverie.hooks.call import Call, NoHomeError

EVENTS = {
    "session-start": "SessionStart",
    "user-prompt-submit": "UserPromptSubmit",
    "pre-tool-use": "PreToolUse",
    "post-tool-use": "PostToolUse",
    "subagent-start": "SubagentStart",
    "stop": "Stop",
    "pre-compact": "PreCompact",
    "session-end": "SessionEnd",
}
# Claude Code keeps only the start of a text over 10,000 UTF-16 units.
MOST_UNITS = 9_900
_USUAL_TIME_LIMIT = 8.0


def run_hook(event: str, folder: str | None) -> None:
    try:
        if event not in EVENTS:
            raise ValueError(f"there is no such hook; use one of {', '.join(EVENTS)}")
        module = __import__(f"reverie.hooks.{event.replace('-', '_')}", fromlist=["handle"])
        limit = getattr(module, "TIME_LIMIT", _USUAL_TIME_LIMIT)
        _thread.start_new_thread(_give_up, (event, limit))
        answer = module.handle(Call(_payload(), folder))
        if isinstance(answer, str):
            answer = answer and {"additionalContext": _fitted(answer)}
        if answer:
            output = {"hookSpecificOutput": {"hookEventName": EVENTS[event], **answer}}
            print(json.dumps(output), flush=True)
    except NoHomeError:
        return
    except BaseException as error:  # noqa: BLE001 - any other exit could block the user's prompt.
        from reverie.vault.hook_log import record_failure

        record_failure(event, error)


def _payload() -> dict[str, object]:
    text = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode(errors="replace")
    payload = json.loads(text.removeprefix("\ufeff")) if text.strip() else {}
    if not isinstance(payload, dict):
        raise ValueError("its input is not a JSON object")
    return payload


def _fitted(text: str) -> str:
    is_short = 2 * len(text) <= MOST_UNITS  # Spares loading the codec.
    if is_short or len(units := text.encode("utf-16-le", "replace")) <= 2 * MOST_UNITS:
        return text
    return units[: 2 * MOST_UNITS].decode("utf-16-le", "ignore") + "\n[Cut here: too long.]"


def _give_up(event: str, seconds: float) -> None:
    """Files are replaced in one rename, so stopping at any point loses none."""
    time.sleep(seconds)
    from reverie.vault.hook_log import record_failure

    record_failure(event, TimeoutError(f"it gave up after {seconds:g} s"))
    os._exit(0)
