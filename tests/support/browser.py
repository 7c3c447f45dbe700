"""The system's Chromium, and the real window on a virtual screen."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import httpx

from tests.support.processes import (
    REVERIE_APP,
    free_port,
    group_members,
    is_listening,
    show_stacks,
    stop,
    until,
)

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

SCREEN = 1600, 1000


def launch_chromium(playwright):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = os.environ.get("REVERIE_TEST_CHROMIUM") or next(found)
    return playwright.chromium.launch(executable_path=path, args=_QUIET)


@contextlib.contextmanager
def virtual_screen(*options):
    """Xvfb with a window manager. Gives the value for DISPLAY."""
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    reader, writer = os.pipe()
    size = "{}x{}x24".format(*SCREEN)
    xvfb = ["Xvfb", "-displayfd", str(writer), "-screen", "0", size, "-nolisten", "tcp"]
    xvfb += ["-noreset", *options]
    with contextlib.ExitStack() as stack:
        stack.callback(stop, subprocess.Popen(xvfb, pass_fds=[writer], **quiet))
        os.close(writer)
        with os.fdopen(reader) as numbers:
            display = f":{numbers.readline().strip()}"
        environment = {**os.environ, "DISPLAY": display}
        stack.callback(stop, subprocess.Popen(["openbox"], env=environment, **quiet))
        until(
            lambda: (
                subprocess.run(["xdotool", "get_num_desktops"], env=environment, **quiet).returncode
                == 0
            )
        )
        yield display


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], capture_output=True, text=True
    ).stdout.strip()


def close_window(window):
    """As its close button does. A key press could be lost while the focus moves."""
    subprocess.run(["wmctrl", "-i", "-c", window], check=True)


def window_titled(pattern):
    def matching():
        # Its own search by name cannot read a title that is not Latin-1.
        windows = xdotool("search", "--onlyvisible", "--class", ".").split()
        return [it for it in windows if re.search(pattern, xdotool("getwindowname", it))]

    return until(matching, 30)[0]


def _shows_the_app(port):
    pages = httpx.get(f"http://127.0.0.1:{port}/json/list", timeout=60, trust_env=False).json()
    return any(page["title"].endswith("Reverie") for page in pages)


@contextlib.contextmanager
def app_window(playwright, *arguments, command=(REVERIE_APP,), environment=None):
    """The windowed program, as its process with the window's page in `page`."""
    port = free_port()
    environment = {**(environment or os.environ), "REVERIE_DEBUG_PORT": str(port)}
    process = subprocess.Popen(
        [*command, *map(str, arguments)],
        env=environment,
        start_new_session=True,
    )
    try:
        # Attaching while the first navigation is under way can hang Playwright for good.
        until(lambda: is_listening(port) and _shows_the_app(port), 60)
        browser = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}", no_defaults=True)
        context = browser.contexts[0]
        process.page = context.pages[0] if context.pages else context.wait_for_event("page")
        process.page.wait_for_selector("main", timeout=60_000)
        yield process
    except BaseException:
        for pid in group_members(process.pid):
            with contextlib.suppress(OSError):
                if "backend" in Path(f"/proc/{pid}/cmdline").read_text().split("\0"):
                    show_stacks(pid)
        raise
    finally:
        stop(process)
