"""The Stop hook, on a long session and with a dozen others waiting, and starting a sleep."""

import time

from tests.benchmarks.timing import seconds_of
from tests.support.hooks import hook
from tests.support.processes import REVERIE
from tests.support.sessions import Session, edits, prompt, reads, tool


def measure(bench):
    for number in range(12):
        Session(bench.root, f"s{number}").add(prompt("Mend it. " * 40), edits(3)).stop("Ok. " * 200)
    session = Session(bench.root).add(*(tool("Read", "x" * 20_000) for _ in range(1000)))

    def stop():
        session.add(prompt("Go on"), reads(5), edits(2))
        start = time.perf_counter()
        hook(bench.root, "stop", **session.payload, last_assistant_message="Done.")
        return time.perf_counter() - start

    def start_sleep():
        seconds = seconds_of(REVERIE, "-C", bench.root, "sleep", "start")
        seconds_of(REVERIE, "-C", bench.root, "sleep", "cancel")
        return seconds

    bench.time("`hook stop`", (7, 7), stop)
    bench.time("`sleep start`", None, start_sleep, runs=3)
