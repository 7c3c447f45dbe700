"""Why a run failed, and what to do about it."""

from reverie.agent.answer import Json
from reverie.errors import ReverieError

_LONGEST_DETAIL = 400


class StoppedError(ReverieError):
    def __init__(self) -> None:
        super().__init__("Stopped.")


class ExpiredSessionError(ReverieError):
    pass


def _short(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_DETAIL].rstrip(".")


def _crash(status: int, stderr: str) -> ReverieError:
    if "unknown option" in stderr:
        return ReverieError(
            f"This Claude Code is too old ({_short(stderr)}). Run `claude update`, then try again."
        )
    how = f"signal {-status}" if status < 0 else f"exit code {status}"
    said = f": {_short(stderr[-_LONGEST_DETAIL:])}" if stderr.strip() else ""
    return ReverieError(
        f"Claude Code crashed before it answered ({how}){said}. Try again; "
        "if it keeps happening, run `claude doctor` in a terminal."
    )


def failure_of(result: Json | None, status: int, stderr: str) -> ReverieError | None:
    if result is None:
        return _crash(status, stderr)
    if not result.get("is_error"):  # Its `subtype` says success even when the API refused.
        return None
    detail = _short(str(result.get("result") or " ".join(map(str, result.get("errors", [])))))
    code = result.get("api_error_status") or 0
    if "No conversation found" in detail:
        return ExpiredSessionError(f"{detail}.")
    if code == 401 or result.get("api_error") == "no_credential" or "/login" in detail:
        return ReverieError(
            "Claude Code is not logged in. Run `claude` in a terminal, type /login, then try again."
        )
    if result.get("subtype") == "error_max_turns":
        return ReverieError("Claude searched too long without answering. Ask a narrower question.")
    advice = (
        "Wait a little, then try again."
        if code == 429 or code >= 500
        else "Try again; if it keeps happening, check that `claude` works in a terminal."
    )
    return ReverieError(f"Claude could not answer. {detail}. {advice}")
