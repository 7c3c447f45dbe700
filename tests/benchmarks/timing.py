import subprocess
import sys
import time
from statistics import median

TARGET_SIZES = (1000, 10_000)


def seconds_of(*command):
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def baseline(runs=15):
    return median(seconds_of(sys.executable, "-S", "-c", "pass") for _ in range(runs))


class Bench:
    """One vault's figures. Targets are pairs: for the small vault and for the large one."""

    def __init__(self, root, size, playwright):
        self.root, self.playwright = root, playwright
        self.state = root / "_dream_context/state"
        self.figures = {}
        self.size = size

    def note(self, row, value, targets, unit):
        target = dict(zip(TARGET_SIZES, targets or (), strict=False)).get(self.size)
        self.figures[row] = value, target, unit
        print(f"{self.size}: {row}: {value:.2f} {unit}", file=sys.stderr)

    def time(self, row, targets, once, runs=11):
        """`once` returns seconds. B is taken between its runs, as a machine's speed drifts."""
        once()
        pairs = [(once(), baseline(3)) for _ in range(runs)]
        self.note(row, median(p[0] for p in pairs) / median(p[1] for p in pairs), targets, "B")
