"""How large an HTML report is, and how fast it opens in Chromium."""

import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

_RUNS = 3
_LARGEST_GRAPHS = 5
_QUIET = ["--disable-background-networking", "--disable-component-update"]

# A frame is on the screen once the task that follows its animation callback runs.
_WHEN_USABLE = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.usable = new Promise((done) => {
  new MutationObserver(() => done(painted())).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});
"""
_LARGEST = """async (count) => {
  const block = document.getElementById("data").textContent;
  const bytes = new Blob([Uint8Array.from(atob(block), (sign) => sign.charCodeAt(0))]);
  const { graphs } = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const size = (graph) => document.getElementById(`drawing-${graph.index}`)?.textContent.length ?? 0;
  return graphs.filter(size).sort((a, b) => size(b) - size(a)).slice(0, count).map((graph) => graph.fragment);
}"""
_OPEN = """(fragment) => new Promise((done) => {
  const viewer = document.getElementById("viewer");
  const start = performance.now();
  const observer = new MutationObserver(async () => {
    if (viewer.ariaBusy === "true") return;
    observer.disconnect();
    done((await painted()) - start);
  });
  observer.observe(viewer, { attributeFilter: ["aria-busy"] });
  location.hash = fragment;
})"""


def measure_page(path: Path) -> dict[str, float]:
    """Medians of three loads, each in a new tab.

    `usable_seconds` runs from the navigation until the list and the first graph are painted. `open_milliseconds` is
    the slowest of the five largest drawings, from following its link until it is painted.
    """
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        raise FileNotFoundError("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        runs = [_load(browser, path) for _ in range(_RUNS)]
        browser.close()
    return {
        "megabytes": round(path.stat().st_size / 1e6, 2),
        "usable_seconds": round(median(usable for usable, _ in runs) / 1000, 2),
        "open_milliseconds": round(median(opening for _, opening in runs), 1),
    }


def _load(browser: Browser, path: Path) -> tuple[float, float]:
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.add_init_script(_WHEN_USABLE)
        page.goto(path.resolve().as_uri())
        page.wait_for_selector("body[data-ready]")
        usable = page.evaluate("usable")
        openings = [page.evaluate(_OPEN, fragment) for fragment in page.evaluate(_LARGEST, _LARGEST_GRAPHS)]
        return usable, max(openings, default=0.0)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, measure_page(Path(name)))
