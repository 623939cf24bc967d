"""Remake docs/report.png from the demo patch. Run it with the Python of .venv, and with chromium on PATH."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import docdiff

ROOT = Path(__file__).resolve().parent.parent
PATCH = "samples/tally-1.1.patch"
PICTURE = ROOT / "docs" / "report.png"
FINDING = "now derives from"


def main() -> int:
    chromium = shutil.which("chromium")
    if chromium is None:
        print("chromium is not on PATH.", file=sys.stderr)
        return 2
    os.chdir(ROOT)  # The page names the patch as it was given.
    report, drawings = docdiff.compare_and_draw(PATCH)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        file.write_text(docdiff.render(report, "html", drawings=drawings), encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 1400, "height": 860}, device_scale_factor=1.25)
        page.goto(file.as_uri())
        page.wait_for_selector("body[data-ready]")
        page.locator("summary", has_text=FINDING).click()
        page.locator(".evidence a", has_text="Collaboration graph").first.click()
        page.wait_for_selector("#viewer[aria-busy=false]")
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)
        browser.close()
    print(f"Wrote {PICTURE.relative_to(ROOT)}, {PICTURE.stat().st_size // 1000} KB.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
