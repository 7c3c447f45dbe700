"""The frozen app, as `make app` builds it."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pkgutil import iter_modules
from urllib.parse import urlsplit

import pytest
from mcp import Client, StdioServerParameters
from playwright.sync_api import expect

from reverie.api import calls
from reverie.cli import commands
from reverie.hooks.door import EVENTS
from reverie.install.origin import installed_version
from reverie.vault.hook_log import recent_failures
from tests.support.board import card, create_view, tab
from tests.support.browser import app_window, close_window, window_titled
from tests.support.hooks import run_hook
from tests.support.installs import DIST, INSTALLER, ROOT, built_tarball, menu_command, run
from tests.support.processes import REVERIE, git, group_members, until

pytestmark = pytest.mark.packaged
# Made up, in a form that only detect-secrets knows.
SECRET = "SK" + "0a" * 16


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """The tarball, unpacked far from where it was built."""
    folder = tmp_path_factory.mktemp("bundle") / "My Tools (2)"
    folder.mkdir()
    run("tar", "-xf", built_tarball(), "-C", folder)
    yield folder / "Reverie"
    shutil.rmtree(folder)


def test_from_the_menu_entry_a_view_is_saved_and_found_again(
    moved, home, playwright, display, root, tmp_path
):
    run("sh", moved / "install.sh")
    entry = home / "data/applications/reverie.desktop"
    run("desktop-file-validate", entry)
    (tmp_path / "only git").mkdir()
    (tmp_path / "only git/git").symlink_to(shutil.which("git"))
    bare = {"HOME": str(home), "DISPLAY": os.environ["DISPLAY"], "PATH": str(tmp_path / "only git")}
    bare["REVERIE_VERSION_CHECK"] = "0"
    (root / "_reverie/state/board.local.json").write_text("{}")
    git(root, "init")
    git(root, "add", "--force", ".")

    with app_window(playwright, command=menu_command(entry, root), environment=bare) as first:
        page = first.page
        expect(card(page, "Sort seeds")).to_be_visible()
        page.get_by_role("button", name="Untrack").click()
        until(lambda: "board.local.json" not in git(root, "ls-files"))
        create_view(page, "For the team", "Everyone")
        for group in iter_modules(calls.__path__):
            ask = "(name) => fetch(`api/${name}/no-such`, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: '{}'}).then((it) => it.text())"
            assert "There is no such call" in page.evaluate(ask, group.name), group.name
        port = urlsplit(page.url).port
        close_window(window_titled("garden . Reverie"))
        assert first.wait(30) == 0
        until(lambda: not group_members(first.pid))

    del bare["PATH"]
    with app_window(playwright, command=menu_command(entry), environment=bare) as second:
        assert urlsplit(second.page.url).port != port
        expect(tab(second.page, "For the team")).to_be_visible()
    assert (home / ".local/state/reverie/log/reverie.log").read_text() == ""
    run("sh", moved / "install.sh", "--uninstall")
    assert not entry.exists()


def test_the_command_opens_the_window(moved, playwright, display, root):
    with app_window(playwright, "open", root, command=[moved / "reverie"]) as app:
        expect(card(app.page, "Sort seeds")).to_be_visible()


def test_the_smoke_test_passes(moved, display):
    run(sys.executable, ROOT / "packaging/smoke.py", moved)


def test_every_command_and_module_loads(moved, root):
    assert run(moved / "reverie", "--help").stdout == run(REVERIE, "--help").stdout
    for module in iter_modules(commands.__path__):
        name = module.name.replace("_", "-")
        assert "Usage:" in run(moved / "reverie", name, "--help", env={}).stdout
    findings = json.loads(run(moved / "reverie", "-C", root, "doctor", "--json").stdout)
    assert [it["level"] for it in findings if it["subject"] == "program"] == ["ok"]


def test_each_program_holds_every_module_and_the_command_no_window_toolkit(moved):
    def frozen_in(program):
        viewer = [sys.executable, "-m", "PyInstaller.utils.cliutils.archive_viewer", "-rbl"]
        return set(run(*viewer, moved / program).stdout.split())

    sources = (file.relative_to(ROOT / "backend") for file in ROOT.glob("backend/**/*.py"))
    names = {".".join(it.with_suffix("").parts) for it in sources if "bundled" not in it.parts}
    ours = {name.removesuffix(".__init__") for name in names}
    command, window = frozen_in("reverie"), frozen_in("reverie-app")
    assert ours - command == ours - window == set()
    assert {"sqlglot.dialects.postgres", "detect_secrets.plugins.aws", "questionary"} <= command
    assert not {"PySide6", "webview", "qtpy", "reverie_desktop", "pyi_rth_pyside6"} & command
    assert not {"pytest", "mypy", "playwright", "setuptools"} & window


def test_it_holds_every_asset(moved):
    run("diff", "-r", ROOT / "assets", moved / "_internal/reverie/bundled/assets")


def test_every_hook_runs(moved, root, tmp_path):
    transcript = tmp_path / "session.jsonl"
    prompt = {"type": "user", "message": {"role": "user", "content": f"Sort seeds. {SECRET}"}}
    transcript.write_text(json.dumps(prompt) + "\n")
    payload = {"session_id": "one", "transcript_path": str(transcript), "prompt": "Sort seeds"}
    for event in EVENTS:
        run(moved / "reverie", "-C", root, "hook", event, input=json.dumps(payload))
    assert recent_failures() == []
    distilled = run(moved / "reverie", "-C", root, "transcript", "distill", "one").stdout
    assert "Sort seeds. [REDACTED]" in distilled


def test_after_setup_an_agents_hook_starts_the_bundle(moved, root):
    run(moved / "reverie", "-C", root, "setup", "--yes")
    settings = json.loads((root / ".claude/settings.json").read_text())
    command = settings["hooks"]["SubagentStart"][0]["hooks"][0]["command"]
    assert run_hook(root, "", "{}", command, PATH=os.defpath)["additionalContext"]
    assert (root / ".claude/skills/reverie/SKILL.md").is_file()


def test_the_mcp_server_answers(moved, root):
    async def ask():
        server = StdioServerParameters(
            command=str(moved / "reverie"), args=["-C", str(root), "mcp"], env=dict(os.environ)
        )
        async with Client(server, read_timeout_seconds=120) as client:
            return await client.call_tool("recall", {"query": "seeds"})

    with ThreadPoolExecutor() as pool:  # Playwright holds this thread's event loop.
        assert "Sort seeds" in pool.submit(asyncio.run, ask()).result().content[0].text


def test_children_get_none_of_the_bundles_libraries(moved, root, tmp_path, monkeypatch):
    (tmp_path / "git").write_text(f'#!/bin/sh\nenv >> "$0.env"\nexec {shutil.which("git")} "$@"\n')
    (tmp_path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert "git version" in run(moved / "reverie", "-C", root, "doctor").stdout
    assert str(moved) not in (tmp_path / "git.env").read_text()


def test_it_names_its_parts_licences_and_not_the_machine_that_built_it(moved):
    notices = (moved / "THIRD-PARTY-NOTICES.txt").read_text()
    for part in ("Python", "Qt", "pywebview", "pydantic", "preact", "libxcb-cursor"):
        assert f"==== {part}" in notices
    assert subprocess.run(["grep", "-rlF", f"{ROOT}/", moved]).returncode == 1


def test_upgrade_takes_a_newer_tarball_from_the_same_place(moved, home, tmp_path):
    tarball = shutil.copy(built_tarball(), tmp_path)
    run("sh", INSTALLER, tarball)
    reverie = home / ".local/bin/reverie"
    assert "is the newest" in run(reverie, "upgrade").stdout

    newer = shutil.copytree(moved, tmp_path / "Reverie", symlinks=True)
    for file in (newer / "VERSION", next(newer.glob("_internal/reverie-*/METADATA"))):
        file.write_text(file.read_text().replace(installed_version(), "90.0.0", 1))
    names = sorted(os.listdir(newer), key=lambda name: name != "VERSION")
    run("tar", "-cf", tarball, "-C", tmp_path, *(f"Reverie/{name}" for name in names))
    assert "reverie update" in run(reverie, "upgrade").stdout
    assert run(reverie, "--version").stdout == "reverie 90.0.0\n"
    assert "is the newest" in run(reverie, "upgrade").stdout
    run("sh", INSTALLER, "--uninstall")
    shutil.rmtree(newer)


def test_the_deb_declares_its_libraries_and_holds_the_menu_entry(moved, tmp_path):
    deb = next(DIST.glob(f"reverie_{installed_version()}_*.deb"))
    depends = run("dpkg-deb", "--field", deb, "Depends").stdout
    assert all(name in depends for name in ("libc6", "libnss3", "libegl1", "libxkbcommon-x11-0"))
    tree = tmp_path / "tree"
    run("dpkg-deb", "--extract", deb, tree)
    entry = tree / "usr/share/applications/reverie.desktop"
    run("desktop-file-validate", entry)
    assert "MimeType=inode/directory;" in entry.read_text()
    assert os.access(f"{tree}{menu_command(entry)[0]}", os.X_OK)
    assert (tree / "usr/share/icons/hicolor/48x48/apps/reverie.png").is_file()
    command = f"{tree}{os.readlink(tree / 'usr/bin/reverie')}"
    assert run(command, "--version").stdout == f"reverie {installed_version()}\n"
    shutil.rmtree(tree)
