"""The page of a changelog, in a browser."""

from itertools import pairwise

import pytest
from support.deploys import Deploys

SITE = "https://example.org/docs"
DESKTOP, PHONE = (1200, 800), (360, 700)


def job(*members, top=""):
    return {"job.h": f"/** @file */\n{top}\nnamespace lib {{\nclass Job {{\npublic:\n{' '.join(members)}\n}};\n}}\n"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Deploys(tmp_path_factory.mktemp("changelog"))
    project.days_apart = 7
    run, heavy = "void run();", '#include "pool.h"'
    project.deploy(job(run) | {"pool.h": "/** @file */\n#include <map>\n#include <set>\n"}, tag="v1.0")
    project.deploy(job(run, "void halt();", "void wait();"), "Add halt")
    project.deploy(job(run, "void halt();", "void wait();", top=heavy), "Use the pool", "v1.1")
    project.commit({"notes.txt": "One"}, "Write <b>notes</b>")
    project.deploy(job(run, "void halt(int code);", "void wait();", top=heavy), "Take a code", "v2.0")
    project.days_apart = 2000
    project.deploy(job(run, "void wait();", top=heavy), "Drop halt")
    return project


@pytest.fixture(scope="module")
def pages(project, tmp_path_factory):
    paths = {by: tmp_path_factory.mktemp(by) / "changelog.html" for by in ("week", "tag")}
    for by, path in paths.items():
        project.text("changelog", "gh-pages", "--by", by, "--site-url", SITE, "-o", path)
    return paths


@pytest.mark.parametrize("by", ["week", "tag"])
def test_a_search_shows_the_events_of_a_name_and_its_first_release(visit, pages, by):
    page = visit(pages[by])
    page.fill("#query", "job.HALT()")
    assert page.text("#found h3") == "lib::Job::halt added in v1.1"
    assert page.each("it.ariaLabel", "#found .sign") == ["removed", "changed", "added"]
    page.click("#found li:nth-child(2) a")
    assert page.count(":target", "Take a code") == 1
    page.fill("#query", "job.h->pool")
    assert page.text("#found h3") == "job.h -> pool.h added in v1.1"
    assert not page.shown("#nothing")
    page.fill("#query", "<b>(")
    assert (page.count("#found h3"), page.shown("#nothing")) == (0, 1)


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_click_on_a_jump_opens_its_period_and_names_the_include(visit, pages, size):
    page = visit(pages["week"], size=size)
    assert not page.shown(".causes")
    page.click(".jump circle")
    assert page.in_view(":target .causes")
    assert page.texts(":target .causes li") == ["job.h → pool.h is new."]
    assert "on average from 1.0 to 2.5" in page.text(":target .causes")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_chart_has_every_period_and_labels_that_fit(visit, pages, size):
    page = visit(pages["week"], size=size)
    assert page.count("#changes-chart a") == page.count("section") == 5
    labels = [box for box in page.boxes("#changes-chart .label text") if box.height]
    assert len(labels) > 1
    assert not any(one.overlaps(other) for one, other in pairwise(labels))
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")
    page = visit(pages["tag"], size=size)
    assert page.texts("#changes-chart .label") == ["v1.0", "v1.1", "v2.0", "Unreleased"]
    assert not page.count("#changes-chart .wide")


def test_a_fold_lists_the_source_commits_that_it_counts(visit, pages):
    listed = visit(pages["week"]).texts("details.totals:has(li + li) li")
    assert [line.partition(" (")[0] for line in listed] == ["Take a code", "Write <b>notes</b>"]


def test_links_lead_only_to_anchors_that_still_exist(visit, project, pages):
    page = visit(pages["week"])
    published = (project.site / "classlib_1_1Job.html").read_text()
    assert {f'id="{link[1:]}"' in published for link in page.each("it.hash", "a.name", "wait")} == {True}
    assert set(page.each("it.href", "a.name", "halt")) == {f"{SITE}/classlib_1_1Job.html"}
