"""The board in Chromium. Each time runs from the action to the frame that shows its result."""

import itertools
import re
import subprocess
import time
from pathlib import Path

from tests.support.browser import launch_chromium
from tests.support.processes import REVERIE, serving

# `shown` resolves with the clock once `seen` holds and that frame has been laid out and painted.
WATCH = """
window.shown = (seen) => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("Nothing changed on screen.")), 60_000);
  const changes = new MutationObserver(() => {
    if (!seen()) return;
    changes.disconnect();
    requestAnimationFrame(() => scheduler.postTask(() => done(Date.now()), { priority: "user-blocking" }));
  });
  changes.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
});
window.cards = () => [...document.querySelectorAll("[data-task]")].map((card) => card.dataset.task).join();
window.timed = async (act) => {
  const [before, start] = [cards(), Date.now()];
  const end = shown(() => cards() && cards() !== before);
  act();
  return ((await end) - start) / 1000;
};
window.firstCard = shown(cards);
"""
TYPE = """text => timed(() => {
  const box = document.querySelector(".search input");
  box.value = text;
  box.dispatchEvent(new Event("input"));
})"""


def settled(page, script, argument=None):
    page.wait_for_timeout(250)
    return page.evaluate(script, argument)


def click(page, selector, place=0):
    return settled(
        page,
        "([it, n]) => timed(() => document.querySelectorAll(it)[n].click())",
        [selector, place],
    )


def page_load(browser, url):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.add_init_script(WATCH)
        page = context.new_page()
        page.wait_for_timeout(300)
        page.goto(url)
        return page.evaluate("async () => (await firstCard - performance.timeOrigin) / 1000")


def outside_edit(page, bench, title):
    file = bench.root / page.locator("[data-task]").first.get_attribute("data-task")
    text = re.sub("name: .*", f"name: {title}", file.read_text(), count=1)
    settled(
        page,
        "t => { window.edited = shown(() => document.querySelector('[data-task]').ariaLabel === t) }",
        title,
    )
    start = time.time()
    file.write_text(text)
    time.sleep(0.2)
    return page.evaluate("() => edited") / 1000 - start


def clear_filter(page):
    page.locator("[aria-label^='Clear the']").wait_for()
    seconds = click(page, "[aria-label^='Clear the']")
    page.get_by_role("button", name="Discard").click()
    return seconds


def save_view(bench, name, *settings):
    command = [REVERIE, "-C", bench.root, "views", "save", name, "--shared", *settings]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def first_visits(page, bench):
    """Each view differs from the others in its filter, its groups or its order."""
    kinds = itertools.product(
        ("priority=high,low", "urgency=medium,high"),
        ("due", "name"),
        ("status", "priority", "assignee"),
    )
    for number, (only, order, groups) in enumerate(kinds):
        save_view(bench, f"View {number}", "--filter", only, "--sort", order, "--group-by", groups)
    page.get_by_role("tab", name="View 11").wait_for(state="attached")
    page.wait_for_timeout(1000)
    tabs = itertools.count(3)
    bench.time("switch to a new view", (5, 8), lambda: click(page, "[role=tab]", next(tabs)))


def after_an_edit(page, bench, title, tab):
    outside_edit(page, bench, title)
    return click(page, "[role=tab]", tab)


def measure(bench):
    save_view(bench, "Important", "--filter", "priority=high,medium", "--sort", "due")
    with launch_chromium(bench.playwright) as browser, serving(bench.root) as server:
        bench.time(
            "page load to first card", (30, 45), lambda: page_load(browser, server.url), runs=7
        )
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(WATCH)
        page.goto(server.url)
        page.wait_for_selector("[data-task]")
        words, titles = (
            itertools.cycle(["bi", "bil", "ze", ""]),
            map("Edit {}".format, itertools.count()),
        )
        bench.time("search as you type", (5, 8), lambda: settled(page, TYPE, next(words)))
        bench.time(
            "outside edit to changed card", (5, 5), lambda: outside_edit(page, bench, next(titles))
        )
        tabs = itertools.cycle([2, 0])
        bench.time("switch view", (5, 8), lambda: click(page, "[role=tab]", next(tabs)))
        bench.time(
            "switch view, after an edit",
            (5, 8),
            lambda: after_an_edit(page, bench, next(titles), next(tabs)),
        )
        click(page, "[role=tab]", 2)
        bench.time("clear a filter", (5, 8), lambda: clear_filter(page))
        click(page, "[role=tab]", 0)
        first_visits(page, bench)
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        bench.note("peak memory of `reverie serve`", int(peak[1]) / 1024, (100, 180), "MB")
