"""Remake docs/report.png from the sample. Run it with the Python of .venv. It needs Chromium and its driver."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import browsers
from selenium.webdriver.common.by import By

import docdiff

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "v1.1..v1.2"
PICTURE = ROOT / "docs" / "report.png"


def main() -> int:
    with TemporaryDirectory() as folder, browsers.start("chromium") as driver:
        sample = Path(folder, "tally")
        subprocess.run([sys.executable, ROOT / "samples" / "make_repository.py", sample], check=True)
        report, drawings = docdiff.compare_and_draw(RELEASE, repo=sample)
        file = Path(folder, "report.html")
        file.write_text(docdiff.render(report, "html", drawings=drawings), encoding="utf-8")
        browsers.set_viewport(driver, 1400, 860)
        driver.implicitly_wait(10)
        driver.get(file.as_uri())
        driver.find_element(By.CSS_SELECTOR, "body[data-ready]")
        driver.find_element(By.CSS_SELECTOR, "#viewer[aria-busy=false]")
        driver.save_screenshot(PICTURE)
    print(f"Wrote {PICTURE.relative_to(ROOT)}, {PICTURE.stat().st_size // 1000} KB.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
