"""One request to a running server: over HTTP, and over MCP. And what an idle app costs."""

import itertools
import json
import os
import subprocess
import time
from pathlib import Path

import httpx

from tests.support.processes import REVERIE, serving

_IDLE_SECONDS = 20


def timed(action):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return once


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def over_http(bench, levels):
    with (
        serving(bench.root) as server,
        httpx.Client(base_url=f"{server.url}api/", timeout=600, trust_env=False) as client,
    ):
        client.headers["X-Vault"] = client.post("app").json()["vault_id"]

        def row(label, name, request=dict):
            once = timed(lambda: client.post(name, json=request()).raise_for_status())
            bench.time(f"HTTP: {label}", None, once)

        row("the whole board", "board")
        row("search", "search", lambda: {"query": "retry the billing webhook"})
        row("the graph", "graph")
        row(
            "set a field",
            "tasks/set",
            lambda: {"task": "task_2", "changes": {"priority": next(levels)}},
        )
        time.sleep(5)
        before = processor_seconds(server)
        time.sleep(_IDLE_SECONDS)
        share = 100 * (processor_seconds(server) - before) / _IDLE_SECONDS
        bench.note("idle `reverie serve`, of a core", share, (1, 1), "%")


def over_mcp(bench, levels):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([REVERIE, "-C", bench.root, "mcp"], **pipes) as server:

        def send(method, **message):
            print(json.dumps({"jsonrpc": "2.0", "method": method, **message}), file=server.stdin)
            server.stdin.flush()
            if "id" in message:
                assert not json.loads(server.stdout.readline())["result"].get("isError")

        def row(tool, arguments=dict):
            def ask():
                send("tools/call", id=1, params={"name": tool, "arguments": arguments()})

            bench.time(f"MCP: `{tool}`", None, timed(ask))

        client = {"name": "bench", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        send("initialize", id=0, params=hello)
        send("notifications/initialized")
        row("snapshot")
        row("recall", lambda: {"query": "retry the billing webhook"})
        row("list_tasks")
        row("update_task", lambda: {"task": "task_2", "fields": {"priority": next(levels)}})


def measure(bench):
    levels = itertools.cycle(["low", "high"])
    over_http(bench, levels)
    over_mcp(bench, levels)
