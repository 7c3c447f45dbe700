"""Finding things on the Notes page the way a person names them."""

from urllib.parse import urlencode

from playwright.sync_api import expect


def show(page, path, **at):
    page.evaluate("hash => { location.hash = hash }", f"notes?{urlencode({'path': path, **at})}")
    expect(page.locator(".notes-bar > .spacer")).to_have_attribute(
        "title", path.removesuffix(".md")
    )
    return page.locator(".note-scroller")


def row(page, name):
    return page.get_by_role("navigation", name="Notes").get_by_role("button", name=name, exact=True)


def title(page):
    return page.locator(".note-title")


def start_editing(page):
    page.get_by_role("button", name="Edit", exact=True).click()
    editor = page.get_by_label("Markdown body")
    expect(editor).to_be_focused()
    return editor
