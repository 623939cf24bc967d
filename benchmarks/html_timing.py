"""How large an HTML report is, and how fast it opens in Chromium."""

import base64
import json
import re
import sys
import zlib
from pathlib import Path
from statistics import median

from selenium.webdriver.remote.webdriver import WebDriver

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import browsers

_RUNS = 3
_LARGEST_GRAPHS = 25
_DATA_BLOCK = re.compile(r'<script type="application/octet-stream" id="([\w-]+)">([^<]*)')

# A frame is on the screen once the task that follows its animation callback runs.
_WHEN_USABLE = """() => {
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.usable = new Promise((done) => {
  new MutationObserver(() => done(painted())).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});
}"""
_OPEN = """return new Promise((done) => {
  const viewer = document.getElementById("viewer");
  const start = performance.now();
  const observer = new MutationObserver(async () => {
    if (viewer.ariaBusy === "true") return;
    observer.disconnect();
    done((await painted()) - start);
  });
  observer.observe(viewer, { attributeFilter: ["aria-busy"] });
  location.hash = arguments[0];
})"""


def measure_page(path: Path) -> dict[str, float]:
    """Medians of three loads, each from a blank page.

    `usable_seconds` runs from the navigation until the list and the first graph are painted. `open_milliseconds` is
    the slowest of the 25 largest drawings, from following its link until it is painted.
    """
    fragments = _largest_graphs(path)
    with browsers.start("chromium") as driver:
        browsers.set_viewport(driver, 1440, 900)
        driver.script.pin(_WHEN_USABLE)
        runs = [_load(driver, path, fragments) for _ in range(_RUNS)]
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


def _load(driver: WebDriver, path: Path, fragments: list[str]) -> tuple[float, float]:
    driver.get("about:blank")
    driver.get(path.resolve().as_uri())
    usable = driver.execute_script("return usable")
    return usable, max((driver.execute_script(_OPEN, fragment) for fragment in fragments), default=0.0)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, measure_page(Path(name)))
