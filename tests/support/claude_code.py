"""The real Claude Code, pinned, talking to a scripted mock of the API on loopback."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import locket

from tests.support.mock_messages_api import MockServer, load_script, text_of
from tests.support.processes import BIN, user_environment

VERSION = "2.1.358"
_INSTALL = Path(__file__).parents[2] / ".client_cache" / VERSION
_USER_ENVIRONMENT = dict(os.environ)

# Whoever starts it, the client sees this environment and Reverie's own variables, nothing else.
_LAUNCHER = """#!{python} -S
import os, sys
own = {{name: value for name, value in os.environ.items() if name.startswith("REVERIE_")}}
os.execve({client!r}, [{client!r}, *sys.argv[1:]], own | {environment!r})
"""


def installed_client():
    """Installs it on first use. Test workers wait for each other."""
    _INSTALL.mkdir(parents=True, exist_ok=True)
    with locket.lock_file(str(_INSTALL / "lock")):
        if not (_INSTALL / "done").exists():
            package = f"@anthropic-ai/claude-code@{VERSION}"
            npm = ["npm", "install", "--no-audit", "--no-fund", "--prefix", str(_INSTALL), package]
            # A test's HOME is a scratch folder, but npm needs the user's own registry settings.
            subprocess.run(npm, check=True, env=_USER_ENVIRONMENT)
            (_INSTALL / "done").touch()
    return _INSTALL / "node_modules/.bin/claude"


class Client:
    """`command` is an executable to run, or to name in REVERIE_CLAUDE."""

    def __init__(self, command, log):
        self.command = command
        self._log = log

    def run(self, folder, prompt, *options, timeout=120):
        """One `claude -p` run in `folder`. Returns its stream of events."""
        done = subprocess.run(
            [self.command, "-p", "--output-format", "stream-json", "--verbose", *options],
            input=prompt,
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert done.returncode == 0, done.stderr + done.stdout[-2000:]
        return [json.loads(line) for line in done.stdout.splitlines()]

    def requests(self):
        """What reached the model: {"path", "reply", "body"} for each request."""
        *lines, _being_written = self._log.read_bytes().split(b"\n")
        return [json.loads(line) for line in lines]

    def sent(self):
        """All the text of each request."""
        return [text_of(request["body"]) for request in self.requests()]


@contextlib.contextmanager
def claude_code(home, replies, *, logged_in=True, path=(BIN,)):
    """A client whose model gives `replies` (see `mock_messages_api`).

    `home` is a scratch HOME, normally the `user` fixture. Use it again to resume a session.
    """
    client, folder = installed_client(), home / "mock"
    folder.mkdir(parents=True, exist_ok=True)
    script, log, launcher = folder / "script.json", folder / "requests.jsonl", folder / "claude"
    script.write_text(json.dumps(replies))
    with MockServer(load_script(script), log) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        environment = {
            **user_environment(home),
            **({"ANTHROPIC_API_KEY": "dummy"} if logged_in else {}),
            "PATH": ":".join([*map(str, path), "/usr/bin", "/bin"]),
            "LANG": "C.UTF-8",
            "ANTHROPIC_BASE_URL": address,
            # Any other traffic ends at the mock too, which refuses it.
            "HTTPS_PROXY": address,
            "NO_PROXY": "127.0.0.1",
            "CLAUDE_CODE_TMPDIR": str(folder / "scratch"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        launcher.write_text(
            _LAUNCHER.format(python=sys.executable, client=str(client), environment=environment)
        )
        launcher.chmod(0o755)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield Client(str(launcher), log)
        finally:
            server.shutdown()
