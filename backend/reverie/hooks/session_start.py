"""SessionStart: the snapshot."""

import os
from contextlib import suppress

from reverie.hooks.call import WAIT_SECONDS, Call
from reverie.snapshot.delivery import at_session_start


def _let_the_shell_find_us() -> None:
    """The skill has the agent run `reverie`, so its shell must look where the hooks do."""
    if file := os.environ.get("CLAUDE_ENV_FILE"):
        with suppress(OSError), open(file, "a", encoding="utf-8", newline="\n") as script:
            script.write(
                '\ncommand -v reverie >/dev/null || export PATH="$PATH:$HOME/.local/bin"\n'
            )


def handle(call: Call) -> str:
    vault = call.vault
    _let_the_shell_find_us()
    return at_session_start(vault, call.payload, WAIT_SECONDS)
