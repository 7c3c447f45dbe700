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
webview.create_window("Empty", html="<main><p elementtiming=first>Empty</main>", width=1360, height=860)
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


def ratio(bench, program):
    pairs = [
        (launch(bench, program, bench.root), launch(bench, sys.executable, "-c", EMPTY))
        for _ in range(6)
    ]
    return median(pair[0] for pair in pairs[1:]) / median(pair[1] for pair in pairs[1:])


def measure(bench):
    with virtual_screen() as display:
        os.environ["DISPLAY"] = display
        bench.note(
            "launch to first card, against an empty window",
            ratio(bench, REVERIE_APP),
            (1.3, 1.5),
            "×",
        )
