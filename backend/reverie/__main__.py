"""The `reverie` command."""

import gc
import os
import sys


def main() -> None:
    # A command ends too soon for collecting to pay. Those that keep running turn it on again.
    gc.disable()
    from reverie.cli.main import run

    status = run(sys.argv[1:])
    # All that we wrote is closed and synced, and unloading the modules would only take time.
    os._exit(status)


if __name__ == "__main__":
    main()
