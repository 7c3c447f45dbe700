"""The `reverie` command."""

import gc
import os
import sys


def main() -> None:
    # A command ends too soon for collecting to pay. Those that keep running turn it on again.
    gc.disable()
    arguments = sys.argv[1:]
    folder, words = (arguments[1], arguments[2:]) if _names_vault(arguments) else (None, arguments)
    # Hooks run on every prompt and tool call, and cannot afford to import click.
    if words[:1] == ["hook"] and words[1:] not in ([], ["-h"], ["--help"]):
        from reverie.hooks.door import run_hook

        run_hook(words[1], folder)
        status = 0
    else:
        from reverie.cli.main import run

        status = run(arguments)
    # All that we wrote is closed and synced, and unloading the modules would only take time.
    os._exit(status)


def _names_vault(arguments: list[str]) -> bool:
    return len(arguments) > 1 and arguments[0] == "-C"


if __name__ == "__main__":
    main()
