"""Whether the window can open. The windowed program is asked, as only it may load a toolkit."""

import subprocess
from collections.abc import Iterator

from reverie.install.doctor import Finding
from reverie.vault import programs
from reverie.vault.location import Vault

_WITHOUT = "reverie serve shows the same app in a browser."


def check(_vault: Vault) -> Iterator[Finding]:
    try:
        result = programs.run([*programs.window_command(), "--check"], timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        yield Finding(
            "problem", "window", f"It does not start ({error}).", "Install Reverie again."
        )
        return
    if result.returncode == 0:
        yield Finding("ok", "window", "It can open.")
        return
    cause, _, fix = result.stdout.strip().partition("\n")
    cause = cause or result.stderr.strip().rpartition("\n")[2]
    text = f"It cannot open: {cause}"
    yield Finding("warning", "window", text, f"{fix or 'Install Reverie again.'} {_WITHOUT}")
