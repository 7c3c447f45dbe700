"""Running the real programs, with a user folder of their own."""

import contextlib
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent
REVERIE = str(BIN / "reverie")
REVERIE_APP = str(BIN / "reverie-app")


def user_environment(home):
    """What to set so that nothing reads or writes the real user's files, or finds their agent."""
    home.mkdir(parents=True, exist_ok=True)
    return {
        "HOME": str(home),
        **{
            f"XDG_{kind}_HOME": str(home / kind.lower())
            for kind in ("CONFIG", "CACHE", "DATA", "STATE")
        },
        "GIT_CONFIG_GLOBAL": str(home / "gitconfig"),
        "GIT_CONFIG_NOSYSTEM": "1",
        "PYTHONFAULTHANDLER": "1",  # For `show_stacks`.
        "REVERIE_VERSION_CHECK": "0",
        "REVERIE_CLAUDE": str(home / "no-claude"),
    }


def until(condition, seconds=10):
    """Wait for `condition` to give something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still {result!r} after {seconds} s"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def group_members(group):
    """The live processes in a process group."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, own_group = stat.read_text().rpartition(")")[2].split()[:3]
            if int(own_group) == group and state != "Z":
                found.append(int(stat.parent.name))
    return found


def stop(process):
    process.terminate()
    try:
        return process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
        raise


def show_stacks(pid):
    """End a backend so that it prints where each thread stood, which explains a hang."""
    with contextlib.suppress(ProcessLookupError):
        print(f"The threads of process {pid}, aborted as the test failed:", file=sys.stderr)
        resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
        os.kill(pid, signal.SIGABRT)
        until(lambda: not _is_running(pid))


def _is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"


@contextlib.contextmanager
def serving(root, *options, command=REVERIE):
    """`reverie serve`, as its process with its address in `url`."""
    with subprocess.Popen(
        [command, "-C", str(root), "serve", *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            process.url = process.stdout.readline().strip()
            yield process
        except BaseException:
            show_stacks(process.pid)
            raise
        finally:
            stop(process)


def git(root, *arguments):
    return subprocess.run(
        ["git", *arguments], cwd=root, check=True, capture_output=True, text=True
    ).stdout
