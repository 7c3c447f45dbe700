from collections.abc import Iterator

from reverie.install import setup
from reverie.install.command_link import examine_reach
from reverie.install.doctor import Finding
from reverie.vault.hook_log import hook_log_file, recent_failures
from reverie.vault.location import Vault

_SHOWN = 3


def check(vault: Vault) -> Iterator[Finding]:
    if failures := recent_failures():
        text = f"{len(failures)} in the last week. Latest: {' | '.join(failures[-_SHOWN:])}"
        yield Finding("warning", "hook failures", text, f"See {hook_log_file()}")
    if not setup.is_set_up(vault):
        yield Finding("ok", "agent", "not set up here; reverie setup connects Claude Code")
        return
    link, warning = examine_reach()
    if missing := setup.missing_hooks(vault):
        yield Finding("warning", "agent", f"no hook for {', '.join(missing)}", "Run: reverie setup")
    elif link or warning:
        text = warning or "the hooks find this install only where it is on PATH"
        yield Finding("warning", "agent", text, "Run: reverie setup")
    elif setup.standing(vault) == "outdated":
        yield Finding("warning", "agent", "its files are out of date", "Run: reverie update")
    else:
        yield Finding("ok", "agent", "Claude Code's hooks are installed and current")
