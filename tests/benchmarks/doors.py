"""Every feature through the command line, HTTP and MCP, each time just after a file changed."""

import itertools
import json
import shlex
import subprocess
import time
from contextlib import contextmanager

from tests.benchmarks.features import FEATURES
from tests.robustness.app import running_app
from tests.support.processes import REVERIE

_numbers = itertools.count(1)


@contextmanager
def command_line(bench, program=REVERIE):
    def ask(line):
        done = subprocess.run([program, "-C", bench.root, *shlex.split(line)], capture_output=True)
        assert done.returncode == 0 or line.startswith("doctor"), done.stderr

    yield ask


@contextmanager
def http(bench):
    def ask(call):
        reply = client.post(f"api/{call[0]}", json=call[1])
        assert reply.is_success, reply.text

    with running_app(bench.root) as client:
        time.sleep(4)  # Its background work starts.
        yield ask


@contextmanager
def mcp(bench):
    def send(method, **message):
        print(json.dumps({"jsonrpc": "2.0", "method": method, **message}), file=server.stdin)
        server.stdin.flush()
        if "id" in message:
            result = json.loads(server.stdout.readline())["result"]
            assert not result.get("isError"), result

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([REVERIE, "-C", bench.root, "mcp"], **pipes) as server:
        client = {"name": "bench", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        send("initialize", id=0, params=hello)
        send("notifications/initialized")
        yield lambda call: send("tools/call", id=1, params={"name": call[0], "arguments": call[1]})


def time_features(bench, label, door, opened):
    def once(request, run):
        text = json.dumps(request).replace("{n}", str(next(_numbers))).replace("{run}", str(run))
        with (bench.state / "task-1.md").open("a") as file:
            file.write("- More.\n")
        time.sleep(0.1)
        start = time.perf_counter()
        ask(json.loads(text))
        return time.perf_counter() - start

    with opened as ask:
        for feature, doors in FEATURES.items():
            if request := getattr(doors, door):
                runs = map(once, itertools.repeat(request), itertools.count())
                bench.time(f"{label}: {feature}", None, runs.__next__, runs=3)


def measure(bench):
    time_features(bench, "command", "command", command_line(bench))
    time_features(bench, "HTTP", "http", http(bench))
    time_features(bench, "MCP", "mcp", mcp(bench))
