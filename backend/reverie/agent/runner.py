"""Running Claude Code headless, able to read the vault and to do nothing else."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reverie.agent.answer import Answer
from reverie.agent.failures import StoppedError, failure_of
from reverie.agent.finding import find_claude
from reverie.agent.settings import run_settings
from reverie.errors import ReverieError
from reverie.vault import programs
from reverie.vault.location import Vault

_STREAM = ("-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages")
# A resumed session remembers none of these, so every run gives them all.
_READ_ONLY = (
    "--tools=Read,Grep,Glob",
    "--permission-mode=dontAsk",
    "--restricted",
    "--strict-mcp-config",
    "--disable-slash-commands",
)
_LIMITS = ("--max-turns=40", "--system-prompt-snapshot=off")
_GRACE_SECONDS = 2


@dataclass
class Request:
    system: str
    prompt: str  # It must not start with the user's own text, which could be a /command.
    model: str | None = None
    resume: str | None = None
    resumable: bool = False
    hidden: Sequence[Path] = ()


class Runner:
    """Any number of runs at once, all of which `stop` ends for good."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._claude = find_claude()
        self._children: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._stopped = False

    def run(self, request: Request, answer: Answer, on_change: Callable[[], None]) -> None:
        """Fill `answer`. If the run fails, it keeps what had come by then."""
        self._vault.require_present()
        with tempfile.TemporaryDirectory(prefix="reverie-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            child = self._start(request, folder)
            try:
                for line in child.stdout or ():
                    with suppress(ValueError):  # A wrapper script may print lines of its own.
                        answer.hear(json.loads(line))
                    on_change()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_GRACE_SECONDS)
            finally:
                _end([child])
                with self._lock, child:
                    self._children.discard(child)
            complaints = (folder / "stderr").read_text("utf-8", errors="replace")
        if failure := failure_of(answer.result, child.returncode, complaints):
            raise StoppedError if self._stopped else failure

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            children = list(self._children)
        _end(children)

    def _start(self, request: Request, folder: Path) -> "subprocess.Popen[bytes]":
        # Text travels in files: arguments are short, public, and on Windows may meet a shell.
        settings = json.dumps(run_settings(self._vault, request.hidden))
        texts = {"system": request.system, "prompt": request.prompt, "settings.json": settings}
        arguments = [self._claude, *_STREAM, *_READ_ONLY, *_LIMITS]
        arguments += ["--system-prompt-file", str(folder / "system")]
        arguments += ["--settings", str(folder / "settings.json")]
        arguments += [f"--model={request.model}"] if request.model else []
        arguments += [f"--resume={request.resume}"] if request.resume else []
        arguments += [] if request.resumable else ["--no-session-persistence"]
        environment = programs.child_environment()
        environment["PATH"] += os.pathsep + os.path.dirname(self._claude)  # Its `node` is there.
        try:
            for name, text in texts.items():
                (folder / name).write_bytes(text.encode(errors="replace"))
            with (
                (folder / "prompt").open("rb") as prompt,
                (folder / "stderr").open("wb") as stderr,
                self._lock,
            ):
                if self._stopped:
                    raise StoppedError
                child = subprocess.Popen(
                    arguments,
                    cwd=self._vault.root,
                    env=environment,
                    stdin=prompt,
                    stdout=subprocess.PIPE,
                    stderr=stderr,
                    start_new_session=True,
                    creationflags=programs.NO_WINDOW,
                )
                self._children.add(child)
        except OSError as error:
            raise ReverieError(
                f"Claude Code could not be started ({error.strerror}). "
                f"Check that {self._claude} runs in a terminal."
            ) from error
        return child


def _end(children: Sequence["subprocess.Popen[bytes]"]) -> None:
    """End these processes and whatever they started."""
    running = [child for child in children if child.poll() is None]
    if sys.platform == "win32":
        for child in running:
            programs.run(["taskkill", "/F", "/T", "/PID", str(child.pid)])
        return
    for number in (signal.SIGTERM, signal.SIGKILL):
        for child in running:
            with suppress(ProcessLookupError, PermissionError):  # Each means: already gone.
                os.killpg(child.pid, number)
        for child in running:
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
