"""The page says why it is empty while its first calls wait or fail."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.board import button, card
from tests.support.vaults import task_text, write


@pytest.fixture
def asking(page, server):
    """A page that came without its first replies, as it does while the vault is being read."""

    def strip(route):
        response = route.fetch()
        html = re.sub(r'<script type="application/json".*</script>', "", response.text())
        route.fulfill(response=response, body=html)

    page.route(server.url, strip)


def test_the_first_cards_come_with_the_page_and_stay_text(page, state):
    title = "</script><!-- <img src=x onerror=alert(1)> $& \\1"
    write(state / "odd.md", task_text(f"'{title}'"))
    expect(page.get_by_text(title)).to_be_visible()
    page.route("**/api/**", lambda _: None)
    page.reload()
    expect(page.get_by_text(title)).to_be_visible()


@pytest.mark.parametrize("call", ["app", "board/first"])
def test_a_failed_first_call_is_shown_and_can_be_tried_again(page, asking, call):
    page.route("**/events", lambda _: None)  # News of the vault would try again unasked.
    page.route(f"**/api/{call}", lambda it: it.fulfill(status=409, json={"error": "No disk."}))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("No disk.")
    page.unroute(f"**/api/{call}")
    button(page, "Try again").click()
    expect(card(page, "Sort seeds")).to_be_visible()


def test_a_slow_first_call_shows_that_the_vault_is_opening(page, asking):
    held = []
    page.route("**/api/board/first", lambda it: held.append(it))
    page.reload()
    expect(page.locator(".workspace").get_by_text("Opening the vault…")).to_be_visible()
    held[0].continue_()
    expect(card(page, "Sort seeds")).to_be_visible()
