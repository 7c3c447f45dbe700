"""The palette and the graph in Chromium."""

import itertools
import time

from tests.benchmarks.pages import WATCH, settled
from tests.support.browser import launch_chromium
from tests.support.processes import serving

TYPE = """async (text) => {
  const box = document.querySelector("dialog input");
  const results = () => document.querySelector("dialog [role=listbox]").innerHTML;
  const [before, start] = [results(), Date.now()];
  const end = shown(() => results() !== before && results().includes("<mark"));
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return ((await end) - start) / 1000;
}"""
ZOOM = """async () => {
  const [canvas, start, frames] = [document.querySelector("canvas"), performance.now(), 60];
  for (let frame = 0; frame < frames; frame++) {
    const deltaY = frame < frames / 2 ? -15 : 15;
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 800, clientY: 450 }));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / frames;
}"""


def measure(bench):
    with launch_chromium(bench.playwright) as browser, serving(bench.root) as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(WATCH)
        page.goto(server.url)
        page.wait_for_selector("[data-task]", timeout=600_000)
        page.keyboard.press("Control+k")
        page.keyboard.type("cache")
        page.wait_for_selector("dialog mark", timeout=600_000)
        page.get_by_text("Still indexing").wait_for(state="detached", timeout=600_000)
        words = itertools.cycle(["bil", "billing web", "late", "latency time", "retry the queue"])
        bench.time("palette: search as you type", (5, 8), lambda: settled(page, TYPE, next(words)))
        page.keyboard.press("Escape")
        start = time.perf_counter()
        page.goto(f"{server.url}#graph")
        page.wait_for_selector("canvas[aria-busy=false]", timeout=600_000)
        bench.note("graph: until it is at rest", (time.perf_counter() - start) * 1000, None, "ms")
        bench.note("graph: a frame while zooming", page.evaluate(ZOOM), None, "ms")
