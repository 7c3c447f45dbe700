import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch_chromium, virtual_screen

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    browser = launch_chromium(playwright)
    yield browser
    browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address in a fresh profile. A script error or a policy violation fails the test."""
    contexts, faults = [], []

    def open_page(url):
        contexts.append(chromium.new_context(viewport={"width": 1400, "height": 900}))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(url)
        page.wait_for_selector("main")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, server):
    return visit(server.url)


@pytest.fixture(scope="session")
def screen():
    with virtual_screen() as display:
        yield display


@pytest.fixture
def display(screen, monkeypatch):
    monkeypatch.setenv("DISPLAY", screen)
