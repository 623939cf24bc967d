"""How large an HTML report is, and how fast it opens in Chromium."""

import base64
import json
import re
import shutil
import sys
import zlib
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

_RUNS = 3
_LARGEST_GRAPHS = 25
_DATA_BLOCK = re.compile(r'<script type="application/octet-stream" id="([\w-]+)">([^<]*)')
_QUIET = ["--disable-background-networking", "--disable-component-update"]

# A frame is on the screen once the task that follows its animation callback runs.
_WHEN_USABLE = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.usable = new Promise((done) => {
  new MutationObserver(() => done(painted())).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});
"""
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
    the slowest of the 25 largest drawings, from following its link until it is painted.
    """
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        raise FileNotFoundError("chromium is not on PATH")
    fragments = _largest_graphs(path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        runs = [_load(browser, path, fragments) for _ in range(_RUNS)]
        browser.close()
    return {
        "megabytes": round(path.stat().st_size / 1e6, 2),
        "usable_seconds": round(median(usable for usable, _ in runs) / 1000, 2),
        "open_milliseconds": round(median(opening for _, opening in runs), 1),
    }


def _largest_graphs(path: Path) -> list[str]:
    """Their fragments. They are found outside the browser, so that the search does not slow what is measured."""
    blocks = dict(_DATA_BLOCK.findall(path.read_text(encoding="utf-8")))
    graphs = json.loads(zlib.decompress(base64.b64decode(blocks["data"])))["graphs"]
    sizes = {graph["fragment"]: len(blocks.get(f"drawing-{graph['index']}", "")) for graph in graphs}
    return sorted(sizes, key=lambda fragment: -sizes[fragment])[:_LARGEST_GRAPHS]


def _load(browser: Browser, path: Path, fragments: list[str]) -> tuple[float, float]:
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.add_init_script(_WHEN_USABLE)
        page.goto(path.resolve().as_uri())
        page.wait_for_selector("body[data-ready]")
        usable = page.evaluate("usable")
        openings = [page.evaluate(_OPEN, fragment) for fragment in fragments]
        return usable, max(openings, default=0.0)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, measure_page(Path(name)))
