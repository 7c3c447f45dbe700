"""Launch to first card in the real window, against an empty pywebview window."""

import os
import sys
import time
from statistics import median

from tests.support.browser import app_window, virtual_screen
from tests.support.processes import REVERIE_APP

EMPTY = """
from reverie_desktop.toolkit import prepare
prepare()
import os, webview
webview.settings["REMOTE_DEBUGGING_PORT"] = int(os.environ["REVERIE_DEBUG_PORT"])
webview.create_window("Empty", html="<title>Not Reverie</title><main><p elementtiming=first>Empty</main>", width=1360, height=860)
webview.start(gui="qt")
"""
PAINTED = """() => new Promise((done) => new PerformanceObserver(
  (list) => done((performance.timeOrigin + list.getEntries()[0].startTime) / 1000)
).observe({ type: "element", buffered: true }))"""


def launch(bench, *command):
    """The browser keeps the time of the paint, so the debugger attaches only after it."""
    start = time.time()
    with app_window(
        bench.playwright, command=list(map(str, command)), attach_after=3, quiet=True
    ) as app:
        return app.page.evaluate(PAINTED) - start


def note_launch(bench, row, program):
    with virtual_screen() as display:
        os.environ["DISPLAY"] = display
        pairs = [
            (launch(bench, program, bench.root), launch(bench, sys.executable, "-c", EMPTY))
            for _ in range(6)
        ]
    ours, empty = map(median, zip(*pairs[1:], strict=True))
    bench.note(f"{row}, against an empty window", ours / empty, (1.3, 1.5), "×")
    bench.note(row, ours * 1000, None, "ms")


def measure(bench):
    note_launch(bench, "launch to first card", REVERIE_APP)
