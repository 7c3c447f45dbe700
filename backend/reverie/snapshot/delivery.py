"""Getting memory to a Claude Code session: at its start, and with a prompt."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from reverie.errors import FormatError, ReverieError, TooSlowError
from reverie.index.index import open_index
from reverie.sleep import advice
from reverie.snapshot import background, status_commands
from reverie.snapshot.told import Told
from reverie.vault.location import Vault

Payload = Mapping[str, object]

_SHORTEST_PROMPT = 8


@contextmanager
def _optional(event: str) -> Iterator[None]:
    """A held lock or a read-only folder must not cost the session the rest of its memory."""
    try:
        yield
    except (ReverieError, OSError) as error:
        from reverie.vault.hook_log import record_failure

        record_failure(event, error)


def at_session_start(vault: Vault, payload: Payload, seconds: float) -> str:
    from reverie.sleep.sessions import record_start
    from reverie.snapshot import rules_file
    from reverie.snapshot.build import build_snapshot, early_snapshot
    from reverie.snapshot.repository import Repository
    from reverie.snapshot.sections import kilobytes, size_of

    repository, index, is_lock_free = Repository(vault), None, False
    with _optional("session-start"):
        record_start(vault, payload)
        is_lock_free = True
    try:
        index = open_index(vault, seconds)
        snapshot = build_snapshot(index, repository)
    except TooSlowError:
        index, snapshot = None, early_snapshot(vault)
    with _optional("session-start"):
        if index is None or status_commands.are_due(vault):
            background.start(vault)
        if index and is_lock_free:
            advice.fire_standing_triggers(index, payload)
    try:
        rules_file.write(vault, snapshot.text)
    except (OSError, FormatError) as error:
        with _optional("session-start"):
            raise ReverieError(f"could not write {rules_file.SNAPSHOT}: {error}") from error
        return f"If this is cut short, run `reverie snapshot` for the rest.\n\n{snapshot.text}"
    told = Told(vault, str(payload.get("session_id") or ""))
    told.add(snapshot.given)
    told.forget_old_sessions()
    return (
        f"Reverie put this project's memory ({kilobytes(size_of(snapshot.text))}) in your rules, "
        f"as {rules_file.SNAPSHOT}. If you do not see it, read that file. {snapshot.warning or ''}"
    ).strip()


def with_prompt(vault: Vault, payload: Payload, prompt: str, seconds: float) -> str:
    is_on = os.environ.get("REVERIE_MEMORY_HOOK", "").lower() not in ("0", "false", "no", "off")
    told, lines = Told(vault, str(payload.get("session_id") or "")), []
    is_behind = False
    try:
        index = open_index(vault, seconds)
        with _optional("user-prompt-submit"):
            lines += advice.prompt_lines(index, payload)
        if is_on and len(prompt.strip()) >= _SHORTEST_PROMPT:
            from reverie.snapshot.hints import recall_lines
            from reverie.snapshot.skill_hint import skill_lines

            lines += skill_lines(vault, prompt, told)
            lines += recall_lines(index, prompt, told)
    except TooSlowError:
        is_behind = True
    with _optional("user-prompt-submit"):
        if is_behind or status_commands.are_due(vault):
            background.start(vault)
    return "\n".join(lines)
