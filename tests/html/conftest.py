import shutil
import subprocess
from contextlib import chdir

import browsers
import pytest
from support.browser import WATCH_FOR_FAULTS, Page
from support.programs import need
from support.samples import GRAPHS_PATCH

import docdiff


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def driver(request):
    for names in browsers.PROGRAMS[request.param]:
        need(*names)
    with browsers.start(request.param) as started:
        started.script.pin(WATCH_FOR_FAULTS)
        yield started


@pytest.fixture(scope="session")
def write_report(tmp_path_factory):
    """Compares the inputs, or takes a report that is already made."""

    def write(*inputs, repo=None, **settings):
        path = tmp_path_factory.mktemp("report") / "report.html"
        report, drawings = inputs[0], None
        if not isinstance(report, docdiff.Report):
            with chdir(path.parent):  # A clone around the tests might complete a patch.
                report, drawings = docdiff.compare_and_draw(*inputs, repo=repo, settings=docdiff.Settings(**settings))
        path.write_text(docdiff.render(report, "html", drawings=drawings), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def sample(write_report):
    return write_report(GRAPHS_PATCH)


@pytest.fixture
def visit(driver, tmp_path):
    """Loads a report anew, always from one address. The test fails on any error, dialog or request."""
    page, faults = Page(driver), []

    def leave():
        if driver.current_url.startswith("file:"):
            faults.extend(page.take_faults())
            driver.get("about:blank")

    def open_page(path, fragment="", size=(1400, 860)):
        leave()
        browsers.set_viewport(driver, *size)
        return page.open(shutil.copyfile(path, tmp_path / "visited.html").as_uri() + fragment)

    yield open_page
    if driver.current_url.startswith("file:"):
        page.run("localStorage.clear()")
    leave()
    assert faults == []


@pytest.fixture(scope="session")
def draw():
    """Writes a picture with the real Graphviz."""

    def write(path, source):
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([need("dot"), "-Tsvg", "-o", path], input=source.encode(), check=True)
        return path

    return write


@pytest.fixture
def dot(draw, tmp_path):
    return lambda name, source: draw(tmp_path / name, source)
