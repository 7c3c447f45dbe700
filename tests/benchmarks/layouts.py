"""Each layout in Chromium, timed from the action to the frame that shows its result."""

import itertools
import random
import shutil
import subprocess
from datetime import date, timedelta

from tests.benchmarks.pages import WATCH, settled
from tests.support.browser import launch_chromium
from tests.support.processes import REVERIE, serving

LAYOUTS = {
    "list": ".list [data-task]",
    "eisenhower": ".matrix [data-task]",
    "timeline": ".timeline [data-task]",
    "calendar": ".calendar [data-task]",
    "scatter": ".scatter [data-task]",
    "heatmap": ".heatmap [data-task]",
}
SWITCH = """async ([name, drawn]) => {
  const tab = [...document.querySelectorAll(".tab-name")].find((it) => it.textContent === name);
  const [start, end] = [Date.now(), shown(() => document.querySelector(drawn))];
  tab.click();
  return ((await end) - start) / 1000;
}"""
# A chart may keep its listed cards, but the tab's count changes in the same frame as the chart.
TYPE = """async (text) => {
  const count = () => document.querySelector(".tab[aria-selected=true] .count").textContent;
  const [before, start] = [count(), Date.now()];
  const end = shown(() => count() !== before);
  const box = document.querySelector(".search input");
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return ((await end) - start) / 1000;
}"""


def planned_copy(bench):
    """The tasks with scores, and with dates around today, so that every layout is full."""
    root, rng = bench.root.with_name(f"{bench.root.name}-layouts"), random.Random(7)
    state = shutil.copytree(bench.state, root / "_dream_context/state")
    for file in sorted(state.glob("*.md")):
        due = date.today() + timedelta(rng.randrange(-60, 120))
        lines = [
            f"due_date: '{due}'",
            f"start_date: '{due - timedelta(rng.randrange(20))}'",
            f"created_at: '{date.today() - timedelta(rng.randrange(360))}'",
            f"rice: {{reach: {rng.randint(1, 10)}, impact: {rng.randint(1, 5)}, "
            f"confidence: {rng.choice((25, 50, 75, 100))}, effort: {rng.randint(1, 24) / 2}}}",
        ]
        first, *rest = file.read_text().split("\n")
        kept = [line for line in rest if not line.startswith(("due_date:", "created_at:"))]
        file.write_text("\n".join([first, *lines, *kept]))
    for layout in LAYOUTS:
        view = ["views", "save", layout, "--shared", "--layout", layout]
        subprocess.run([REVERIE, "-C", root, *view], check=True, stdout=subprocess.DEVNULL)
    return root


def measure_layout(bench, page, layout):
    def switch():
        page.get_by_role("tab", name="All Tasks").click()
        page.wait_for_selector(".columns [data-task]")
        return settled(page, SWITCH, [layout, LAYOUTS[layout]])

    bench.time(f"{layout}: switch to it", (5, 8), switch, runs=7)
    words = itertools.cycle(["ca", "cac", "ca", ""])
    bench.time(f"{layout}: search as you type", (5, 8), lambda: settled(page, TYPE, next(words)), 7)


def measure(bench):
    with launch_chromium(bench.playwright) as browser, serving(planned_copy(bench)) as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(WATCH)
        page.goto(server.url)
        for layout in LAYOUTS:
            measure_layout(bench, page, layout)
