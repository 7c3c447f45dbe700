"""The first visit to each page in Chromium, from the click to the last change on screen."""

from tests.benchmarks.pages import settled
from tests.benchmarks.timing import baseline
from tests.support.browser import launch_chromium
from tests.support.processes import serving

_PAGES = ("Notes", "Memory", "Releases", "Context", "Sleep", "Dream", "Council", "Settings", "Chat")
OPEN = """(button) => new Promise((done) => {
  const start = Date.now();
  let timer;
  const changes = new MutationObserver(() => {
    const seconds = (Date.now() - start) / 1000;
    clearTimeout(timer);
    timer = setTimeout(() => done(seconds, changes.disconnect()), 1500);
  });
  changes.observe(document, { subtree: true, childList: true, characterData: true });
  button.click();
})"""


def measure(bench):
    with launch_chromium(bench.playwright) as browser, serving(bench.root) as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.url)
        page.wait_for_selector("[data-task]", timeout=600_000)
        page.wait_for_timeout(8000)  # For the search index.
        for name in _PAGES:
            button = page.get_by_role("button", name=name, exact=True).first.element_handle()
            bench.note(
                f"first visit to {name}", settled(page, OPEN, button) / baseline(), None, "B"
            )
