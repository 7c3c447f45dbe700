"""Finding things on the board the way a person names them."""

from tests.support.processes import until
from tests.support.vaults import read

# Each layout but the board, with the element that it draws.
LAYOUTS = {
    "List": ".list",
    "Eisenhower": ".matrix",
    "Timeline": ".timeline",
    "Calendar": ".calendar",
    "RICE": ".scatter",
    "Activity": ".heatmap",
}


def card(within, title):
    return within.get_by_role("article", name=title, exact=True)


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tab(page, name):
    return page.get_by_role("tab", name=name)


def choose(page, name):
    page.locator(".menu-item", has=page.get_by_text(name, exact=True)).click()


def set_display(page, label, value):
    button(page, "Display").click()
    page.get_by_label(label, exact=True).select_option(label=value)
    page.keyboard.press("Escape")


def create_view(page, name, who):
    button(page, "New view").click()
    page.get_by_role("textbox", name="Name").fill(name)
    page.get_by_label(who, exact=True).check()
    button(page, "Create view").click()
    page.get_by_role("tab", name=name, selected=True).wait_for()


def until_file_has(file, text):
    until(lambda: file.exists() and text in read(file))


def set_layout(page, label):
    page.locator(".layout-button").click()
    choose(page, label)


def row(within, title):
    return within.get_by_role("row", name=title, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def pick(page, text):
    """Choose from the open menu by typing."""
    page.locator(".menu-search:focus").fill(text)
    page.locator(".menu-item").first.wait_for()
    page.keyboard.press("Enter")


def titles(page, name):
    return column(page, name).locator("h3")
