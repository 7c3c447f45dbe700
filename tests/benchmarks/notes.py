"""The Notes page in Chromium, from the click to the frame that shows the note."""

import itertools

from tests.benchmarks.pages import WATCH, settled
from tests.support.browser import launch_chromium
from tests.support.processes import serving

OPEN = """async (path) => {
  const start = Date.now();
  const end = shown(() => `${document.querySelector(".notes-bar > .spacer")?.title}.md` === path);
  location.hash = `notes?${new URLSearchParams({ path })}`;
  return ((await end) - start) / 1000;
}"""


def measure(bench):
    files = sorted(bench.root.glob("_dream_context/knowledge/**/*.md"))
    paths = itertools.cycle(file.relative_to(bench.root).as_posix() for file in files)
    with launch_chromium(bench.playwright) as browser, serving(bench.root) as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(WATCH)
        page.goto(f"{server.url}#notes")
        page.wait_for_selector(".note-summary")
        bench.time("open a note", None, lambda: settled(page, OPEN, next(paths)))
