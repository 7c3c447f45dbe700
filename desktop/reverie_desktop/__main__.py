"""`reverie-app [PATH]`: the windowed program. `--check` only says whether a window could open."""

import gc
import logging
import os
import sys

from reverie.errors import NotFoundError, ReverieError
from reverie.vault import preferences, programs
from reverie.vault.location import Vault, open_vault
from reverie.vault.logs import log_file, start_logging
from reverie_desktop import toolkit
from reverie_desktop.backend import StoppedError
from reverie_desktop.failure import show_failure

log = logging.getLogger("reverie_desktop")


def _say(message: str) -> None:
    if sys.stderr:  # A windowed program on Windows has none.
        print(f"reverie: {message}", file=sys.stderr, flush=True)


def _vault(arguments: list[str]) -> Vault | None:
    if arguments:
        return open_vault(arguments[0])
    try:
        return next(map(open_vault, preferences.load().recent), None)
    except NotFoundError:  # The welcome page lists it as missing.
        return None


def _run(arguments: list[str]) -> None:
    from reverie_desktop.window import show_app

    vault = _vault(arguments)
    try:
        show_app(vault)
    except toolkit.NoWindowError as error:
        from reverie.api.headless import serve

        # Started from an icon, a server would run unseen, with nobody to read its address.
        if isinstance(error, toolkit.MissingPartError) and not os.isatty(1):
            raise ReverieError(f"Cannot open a window: {error} {error.fix}") from error
        log.warning("No window: %s", error)
        _say(f"Cannot open a window: {error}\nOpen this address in a browser; Ctrl+C stops it.")
        serve(vault)


def _report(error: Exception) -> None:
    cause = str(error) if isinstance(error, ReverieError) else f"{type(error).__name__}: {error}"
    _say(f"{cause} (log: {log_file()})")
    if isinstance(error, StoppedError):  # The toolkit cannot start twice in one process.
        programs.start([*programs.window_command(), "--stopped", cause])
    else:
        show_failure("Reverie could not start", cause)


def _check() -> None:
    try:
        toolkit.prepare()
        toolkit.load()
    except toolkit.NoWindowError as error:
        print(error, error.fix, sep="\n")
        sys.exit(1)
    sys.exit(0)


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        _check()
    if sys.argv[1:2] == ["--stopped"]:
        show_failure("Reverie has stopped", " ".join(sys.argv[2:]))
        os._exit(1)
    # At the usual 700, collecting while the toolkit loads delays the window.
    gc.set_threshold(50_000)
    start_logging()
    status = 0
    try:
        _run(sys.argv[1:])
    except Exception as error:  # Started by a double-click, we would otherwise vanish unexplained.
        log.exception("Reverie could not start")
        _report(error)
        status = 1
    # A thread that waits on a native dialog must not keep the process alive.
    os._exit(status)


if __name__ == "__main__":
    main()
