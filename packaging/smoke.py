"""Try a built bundle on any system: python packaging/smoke.py FOLDER_WITH_THE_EXECUTABLES"""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from reverie.vault.user_folders import cache_folder

_WINDOW_SECONDS = 120
_PLAIN = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def try_commands(reverie: list[str]) -> None:
    def output(*arguments: str) -> str:
        return subprocess.run([*reverie, *arguments], stdout=subprocess.PIPE).stdout.decode()

    subprocess.run([*reverie, "init"], check=True)
    subprocess.run([*reverie, "tasks", "create", "Café 庭"], check=True)
    assert "Café 庭" in [task["title"] for task in json.loads(output("tasks", "list", "--json"))]
    levels = {it["subject"]: it["level"] for it in json.loads(output("doctor", "--json"))}
    assert levels["program"] == levels["window"] == levels["git"] == "ok", output("doctor")


def try_server(reverie: list[str]) -> None:
    with subprocess.Popen([*reverie, "serve"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with _PLAIN.open(server.stdout.readline().strip(), timeout=60) as page:
                assert b"<title>Reverie" in page.read()
        finally:
            server.terminate()


def try_window(app: list[str], cache: Path) -> None:
    """The version check starts once the page has loaded, and leaves a mark that needs no debugger."""
    environment = {**os.environ, "REVERIE_VERSION_CHECK": "1"}
    for mark in cache.glob("version-*.asked"):
        mark.unlink()
    with subprocess.Popen(app, env=environment) as window:
        try:
            deadline = time.monotonic() + _WINDOW_SECONDS
            while not any(cache.glob("version-*.asked")):
                assert window.poll() is None, "The app ended by itself."
                assert time.monotonic() < deadline, "The window's page did not load."
                time.sleep(0.2)
        finally:
            window.terminate()


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory(prefix="smoke test ", ignore_cleanup_errors=True) as vault:
        command = [str(folder / "reverie"), "-C", vault]
        try_commands(command)
        try_server(command)
    # The vault is gone, so this is the welcome page. An open vault starts the check by itself.
    try_window([str(folder / "reverie-app")], cache_folder())
    print("The bundle works.")
