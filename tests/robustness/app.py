"""The app as a page sees it."""

from contextlib import contextmanager

import httpx

from tests.support.processes import REVERIE, serving


@contextmanager
def running_app(root, command=REVERIE):
    with (
        serving(root, command=command) as process,
        httpx.Client(base_url=process.url, timeout=120, trust_env=False) as http,
    ):
        http.headers["X-Vault"] = http.post("api/app").json()["vault_id"]
        http.pid = process.pid
        yield http


def titles(http):
    reply = http.post("api/board", json={"view": "all"})
    assert reply.is_success, reply.text
    return {task["title"] for task in reply.json()["tasks"]}


def log(http, text, task="_reverie/state/paint-the-gate.md"):
    """The page names a task by its key."""
    return http.post("api/tasks/log", json={"task": task, "text": text})
