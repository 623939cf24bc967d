import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from support.programs import need
from support.samples import DEMO_PATCH

import docdiff

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def write_report(tmp_path_factory):
    def write(*inputs, **settings):
        report, drawings = docdiff.compare_and_draw(*inputs, settings=docdiff.Settings(**settings))
        path = tmp_path_factory.mktemp("report") / "report.html"
        path.write_text(docdiff.render(report, "html", drawings=drawings), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def sample(write_report):
    return write_report(DEMO_PATCH)


@pytest.fixture
def visit(browser):
    """Opens a report offline. The test fails on any error, dialog, or request for something else."""
    contexts, faults = [], []

    def open_page(path, fragment="", **options):
        defaults = {"viewport": {"width": 1400, "height": 860}, "reduced_motion": "reduce", "offline": True}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        page.faults = faults
        page.goto(path.as_uri() + fragment)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def dot(tmp_path):
    """Writes an SVG with the real Graphviz."""

    def draw(name, source):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([need("dot"), "-Tsvg", "-o", path], input=source.encode(), check=True)
        return path

    return draw
