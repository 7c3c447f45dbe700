import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.board import button, card, choose, column, create_view, tab, until_file_has
from tests.support.browser import app_window, close_window, window_titled, xdotool
from tests.support.make_vault import make_vault
from tests.support.processes import (
    REVERIE,
    REVERIE_APP,
    git,
    group_members,
    is_listening,
    stop,
    until,
)
from tests.support.vaults import read


def close(title):
    close_window(window_titled(title))


def assert_gone(process, port):
    assert process.wait(15) == 0
    until(lambda: not group_members(process.pid))
    assert not is_listening(port)


def drag_with_the_mouse(window, source, target):
    (x1, y1), (x2, y2) = (
        (box["x"] + 60, box["y"] + 20) for box in (source.bounding_box(), target.bounding_box())
    )
    for step in range(11):
        xdotool(
            "mousemove",
            "--window",
            window,
            int(x1 + (x2 - x1) * step / 10),
            int(y1 + (y2 + 200 - y1) * step / 10),
        )
        if step == 0:
            xdotool("mousedown", 1)
        time.sleep(0.1)
    xdotool("mouseup", 1)


def test_drag_save_two_views_quit_and_find_them_again(playwright, display, root, state):
    git(root, "init")
    with app_window(playwright, root) as first:
        page, window = first.page, window_titled("garden . Reverie")
        drag_with_the_mouse(window, card(page, "Sort seeds"), column(page, "In review"))
        until_file_has(state / "sort-seeds.md", "status: in_review")
        create_view(page, "For the team", "Everyone")
        create_view(page, "For me", "Only me")
        xdotool("windowsize", "--sync", window, 1010, 640)
        page.wait_for_function("() => innerWidth === 1010")
        port = urlsplit(page.url).port
        close("garden . Reverie")
        assert_gone(first, port)
    with app_window(playwright) as second:
        page = second.page
        assert urlsplit(page.url).port != port
        expect(tab(page, "For the team")).to_be_visible()
        expect(page.get_by_role("tab", selected=True)).to_contain_text("For me")
        assert page.evaluate("() => [innerWidth, innerHeight]") == [1010, 640]
    untracked = git(root, "ls-files", "--others", "--exclude-standard")
    assert ("overrides/board.json" in untracked, "board.local.json" in untracked) == (True, False)


def test_closing_the_window_keeps_what_was_just_typed(playwright, display, root, state):
    with app_window(playwright, root) as app:
        card(app.page, "Sort seeds").click()
        app.page.get_by_label("Description", exact=True).fill("Last words")
        close("garden . Reverie")
        assert app.wait(15) == 0
    assert "description: Last words" in read(state / "sort-seeds.md")


@pytest.mark.parametrize(("theme", "colour"), [("Adwaita", "#f6f6f9"), ("Adwaita:dark", "#15161c")])
def test_the_window_has_the_desktops_colour_before_the_page_paints(display, theme, colour):
    script = (
        "from reverie_desktop import toolkit, window; toolkit.prepare(); toolkit.load();"
        "print(window._create_window(None, 'about:blank').background_color)"
    )
    desktop = {**os.environ, "QT_QPA_PLATFORMTHEME": "gtk3", "GTK_THEME": theme}
    shown = subprocess.check_output([sys.executable, "-c", script], env=desktop, text=True)
    assert shown.strip() == colour


def test_the_page_can_copy_text(playwright, display, root):
    with app_window(playwright, root) as app:
        xdotool("windowactivate", "--sync", window_titled("garden . Reverie"))
        search = app.page.get_by_placeholder("Search tasks")
        search.click()
        app.page.evaluate(
            "() => void navigator.clipboard.writeText('seeds').then(() => (window.copied = true))"
        )
        app.page.wait_for_function("() => window.copied")
        xdotool("key", "ctrl+v")
        expect(search).to_have_value("seeds")


def test_welcome_sample_new_vault_and_the_native_dialog(playwright, display, root, tmp_path):
    with app_window(playwright) as app:
        page = app.page
        page.get_by_role("button", name="Try the sample").click()
        expect(card(page, "Offline tide tables")).to_be_visible()
        expect(page.get_by_role("button", name="problem")).to_have_count(0)
        window_titled("Lanternfish .sample. . Reverie")

        page.locator(".vault").click()
        choose(page, "Welcome page")
        page.get_by_role("button", name="New vault").click()
        page.get_by_label("In the folder").fill(str(tmp_path))
        page.get_by_label("Name", exact=True).fill("Orchard")
        button(page, "Create vault").click()
        expect(page.get_by_text("No tasks yet")).to_be_visible()
        assert (tmp_path / "Orchard/_reverie/state").is_dir()

        page.locator(".vault").click()
        choose(page, "Open folder…")
        xdotool("windowactivate", "--sync", window_titled("^(Open|Find|Select).*"), "type", root)
        xdotool("key", "Return")
        expect(card(page, "Sort seeds")).to_be_visible()
        window_titled("garden . Reverie")


def test_two_launches_work_at_once_and_sigterm_ends_each(playwright, display, root):
    with (
        app_window(playwright, root) as one,
        app_window(playwright, "open", root, command=[REVERIE]) as two,
    ):
        card(two.page, "Sort seeds").press("Shift+ArrowRight")
        expect(card(column(one.page, "In progress"), "Sort seeds")).to_be_visible()
        for app in (one, two):
            port = urlsplit(app.page.url).port
            app.terminate()
            assert_gone(app, port)


@pytest.mark.parametrize("how", ["close", "signal"])
def test_ending_during_indexing_leaves_nothing(display, tmp_path, how):
    make_vault(tmp_path / "large", 20_000, 0)
    process = subprocess.Popen([REVERIE_APP, tmp_path / "large"], start_new_session=True)
    try:
        window_titled("large . Reverie")
        close("large . Reverie") if how == "close" else process.terminate()
        assert process.wait(15) == 0
        until(lambda: not group_members(process.pid))
    finally:
        stop(process)


def test_a_killed_window_takes_its_backend_along(playwright, display, root):
    with app_window(playwright, root) as app:
        port = urlsplit(app.page.url).port
        app.kill()
        until(lambda: not is_listening(port))


def test_a_killed_backend_is_reported(playwright, display, root, user):
    with app_window(playwright, root) as app:
        commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in group_members(app.pid)}
        [backend] = [pid for pid, command in commands.items() if "\0backend\0" in command]
        os.kill(backend, signal.SIGKILL)
        close("Reverie has stopped")
        assert app.wait(15) == 1
    assert "ended unexpectedly" in read(user / "state/reverie/log/reverie.log")


def test_a_failed_launch_shows_a_message_and_writes_a_log(display, tmp_path, user):
    process = subprocess.Popen([REVERIE_APP, tmp_path / "missing"])
    try:
        close("Reverie could not start")
        assert process.wait(15) == 1
    finally:
        stop(process)
    assert "missing does not exist" in read(user / "state/reverie/log/reverie.log")


@pytest.mark.parametrize(
    ("name", "reason"), [("", "there is no display"), ("/no/such/socket:0", "does not answer")]
)
def test_without_a_display_it_says_why_and_serves_the_board(visit, root, monkeypatch, name, reason):
    monkeypatch.setenv("DISPLAY", name)
    with subprocess.Popen(
        [REVERIE_APP, root], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            expect(card(visit(process.stdout.readline()), "Sort seeds")).to_be_visible()
        finally:
            assert stop(process) == 0
        assert reason in process.stderr.read()
