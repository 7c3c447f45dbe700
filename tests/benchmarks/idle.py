"""What an app costs that nobody touches: `reverie serve`, and the window with all its processes."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.support.browser import virtual_screen
from tests.support.processes import REVERIE, REVERIE_APP, serving, stop

_SETTLING_SECONDS, _IDLE_SECONDS = 12, 20


def processor_seconds(pid):
    """Of a process and its descendants."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            seconds += sum(map(processor_seconds, children.read_text().split()))
    return seconds


def note_idle(bench, row, process):
    time.sleep(_SETTLING_SECONDS)
    before = processor_seconds(process.pid)
    time.sleep(_IDLE_SECONDS)
    assert process.poll() is None
    share = 100 * (processor_seconds(process.pid) - before) / _IDLE_SECONDS
    bench.note(f"idle {row}, of a core", share, (1, 1), "%")


def measure(bench):
    subprocess.run([REVERIE, "-C", bench.root, "prepare"], check=True)
    with serving(bench.root) as server:
        note_idle(bench, "`reverie serve`", server)
    with virtual_screen() as display:
        window = subprocess.Popen(
            [REVERIE_APP, bench.root],
            env=os.environ | {"DISPLAY": display},
            start_new_session=True,
            stderr=subprocess.DEVNULL,
        )
        try:
            note_idle(bench, "window", window)
        finally:
            stop(window)
