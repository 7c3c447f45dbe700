"""Reverie as a Python package, in new environments outside the checkout."""

import json
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from reverie.install.origin import installed_version
from tests.support.board import card, create_view
from tests.support.browser import app_window
from tests.support.installs import (
    DIST,
    INSTALLER,
    copy_of_the_checkout,
    make,
    menu_command,
    release,
    run,
)
from tests.support.processes import until

pytestmark = pytest.mark.packaged


@pytest.fixture
def without_node(home, tmp_path):
    (tmp_path / "no node").mkdir()
    for name in ("git", "uname"):
        (tmp_path / "no node" / name).symlink_to(shutil.which(name))
    return {**os.environ, "PATH": str(tmp_path / "no node")}


@pytest.fixture
def programs(home):
    run(sys.executable, "-m", "venv", home / "venv")
    yield home / "venv/bin"
    shutil.rmtree(home / "venv")


def do_the_main_job(playwright, reverie, window, root, environment=None):
    run(reverie, "-C", root, "tasks", "create", "Mend the gate", env=environment)
    with app_window(playwright, command=window, environment=environment) as app:
        expect(card(app.page, "Mend the gate")).to_be_visible()
        create_view(app.page, "For the team", "Everyone")
    views = json.loads(run(reverie, "-C", root, "views", "list", "--json", env=environment).stdout)
    assert "For the team" in [view["name"] for view in views]


def test_the_wheel_needs_no_node(playwright, display, without_node, programs, root):
    make("wheel")
    wheel = DIST / f"reverie-{installed_version()}-py3-none-any.whl"
    run(programs / "pip", "install", "--no-compile", wheel, env=without_node)
    window = [programs / "reverie-app", root]
    do_the_main_job(playwright, programs / "reverie", window, root, without_node)
    assert "Get the newer wheel" in run(programs / "reverie", "upgrade", fails=True).stderr


def test_a_source_install_without_node_says_so_in_one_line(without_node, programs, tmp_path):
    source = copy_of_the_checkout(tmp_path / "source")
    output = run(programs / "pip", "install", source, env=without_node, fails=True).stderr
    assert [line.strip() for line in output.splitlines() if "Node" in line] == [
        "Building Reverie from source needs Node.js 20.19 or newer, with npm."
    ]


def test_installed_from_git_it_learns_of_a_new_tag_and_upgrades(
    playwright, display, home, root, tmp_path
):
    origin = release(copy_of_the_checkout(tmp_path / "the origin"), installed_version())
    run("sh", INSTALLER, origin.as_uri())  # It runs `pip install git+file://…`.
    reverie = home / ".local/bin/reverie"
    window = menu_command(home / "data/applications/reverie.desktop", root)
    do_the_main_job(playwright, reverie, window, root)

    release(origin, "90.0.0")
    checking = {**os.environ, "REVERIE_VERSION_CHECK": "1"}
    with app_window(playwright, command=window, environment=checking) as app:
        until(lambda: list(home.glob("cache/reverie/version-*.json")), 60)
        expect(app.page.get_by_text("Reverie 90.0.0 is out.")).to_be_visible()
    assert "reverie update" in run(reverie, "upgrade").stdout
    assert run(reverie, "--version").stdout == "reverie 90.0.0\n"
    assert "is the newest" in run(reverie, "upgrade").stdout
    run("sh", INSTALLER, "--uninstall")
    assert not os.path.lexists(reverie)
