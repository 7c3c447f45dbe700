"""Launch to first card in the real window, against an empty pywebview window.

It watches the screen's pixels. The browser's own paint times can be those of an earlier frame.
"""

import mmap
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.browser import SCREEN, virtual_screen
from tests.support.processes import REVERIE_APP, stop

EMPTY = """
from reverie_desktop.toolkit import prepare
prepare()
import webview
webview.create_window("Empty", html="<h1>Empty</h1>", width=1360, height=860)
webview.start(gui="qt")
"""
_WATCHED_SECONDS = 2.5


def launch(screen, *command):
    """The seconds until the screen has nearly all the colours that it ends up with."""
    line, frames = SCREEN[0] * 4, [(0, b"")]
    rows = range(len(screen) - line * SCREEN[1], len(screen), line * 10)
    start = time.perf_counter()
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        while (seconds := time.perf_counter() - start) < _WATCHED_SECONDS:
            if (frame := b"".join(screen[at : at + line] for at in rows)) != frames[-1][1]:
                frames.append((seconds, frame))
            time.sleep(0.005)
    finally:
        stop(process)
    time.sleep(0.2)
    colours = [(at, set(memoryview(frame).cast("I"))) for at, frame in frames]
    last = colours[-1][1]
    assert len(last) > (500 if len(command) == 2 else 20), "it did not finish drawing"
    return next(at for at, seen in colours if len(seen & last) > 0.9 * len(last))


def note_launch(bench, row, program):
    subprocess.run([Path(program).with_name("reverie"), "-C", bench.root, "prepare"], check=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_screen("-fbdir", folder) as display,
        open(f"{folder}/Xvfb_screen0", "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen,
    ):
        os.environ["DISPLAY"] = display
        pairs = [
            (launch(screen, program, bench.root), launch(screen, sys.executable, "-c", EMPTY))
            for _ in range(8)
        ]
    ours, empty = map(median, zip(*pairs[1:], strict=True))
    bench.note(f"{row}, against an empty window", ours / empty, (1.3, 1.5), "×")
    bench.note(row, ours * 1000, None, "ms")


def measure(bench):
    note_launch(bench, "launch to first card", REVERIE_APP)
