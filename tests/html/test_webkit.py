"""A smoke test in WebKit, the engine of Safari. Its driver needs a screen, and cannot watch a page as it loads."""

import subprocess

import browsers
import pytest
from support.browser import WATCH_FOR_FAULTS, Page
from support.programs import need

# Selenium's own WebKit class calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture
def webkit():
    need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as screen:
        try:
            with browsers.start_webkit(f":{int(screen.stdout.readline())}") as driver:
                driver.set_window_size(1400, 860)
                driver.set_script_timeout(120)  # One script opens every graph in every view.
                yield Page(driver)
        finally:
            screen.terminate()


def test_the_report_works_in_webkit(webkit, sample):
    page = webkit.open(sample.as_uri())
    page.run(f"({WATCH_FOR_FAULTS})()")
    page.click("summary", "no longer shows the include")
    assert page.shown(".map-row.lit", "iostream") and page.count(".wire.lit") == 1
    page.click(".current .entry-row a")
    page.press("nnnx")
    assert page.shown("#stage .node.removed.selected", "iostream")
    assert page.count("#entry-tick:checked")
    opened, empty = page.open_every_graph()
    assert opened > 5 and empty == [] and page.take_faults() == []
