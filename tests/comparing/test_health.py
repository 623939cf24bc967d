"""Warnings about the site, on real Doxygen output."""

import shutil

from support.doxygen import document
from support.graphs import write_folder
from support.sites import LEAN, build_both, compare_sources, facts, includes, only

import docdiff

SOURCES = {"a.h": includes("b.h", "map") + "class A {}; class B : public A {};", "b.h": includes("set")}


def test_an_include_that_stops_resolving_is_a_warning_and_no_change_of_relations(tmp_path):
    report = compare_sources(tmp_path, SOURCES, {"b.h": None})
    assert facts(report) == {("unresolved_include", "added", "a.h", "b.h"), ("file", "removed", "b.h")}


def test_a_dead_link_is_reported_once(tmp_path):
    before, after = build_both(tmp_path, SOURCES, {})
    (after / "classA.html").unlink()
    report = docdiff.compare(before, after)
    assert ("dead_link", "added", "classA.html") in facts(report)
    assert facts(report, "class", "inherits") == set()
    later = shutil.copytree(after, tmp_path / "later")
    with (later / "classB__inherit__graph.svg").open("a") as graph:
        graph.write("<!-- rebuilt -->")
    assert facts(docdiff.compare(after, later)) == set()


def test_a_graph_left_behind_proves_nothing(tmp_path):
    before = shutil.copytree(document(SOURCES, tmp_path / "build", **LEAN), tmp_path / "before")
    after = document(SOURCES | {"b.h": ""}, tmp_path / "build", **LEAN)
    assert facts(docdiff.compare(before, after)) == {
        ("stale_graph", "added", "b_8h__incl.svg"),
        ("includes", "removed", "b.h", "set"),
    }


def test_a_graph_that_became_too_big_is_no_removal(tmp_path):
    report = compare_sources(
        tmp_path, SOURCES, {"a.h": includes("list", "deque", "array") + SOURCES["a.h"]}, DOT_GRAPH_MAX_NODES=5
    )
    new_includes = {("includes", "added", "a.h", header) for header in ("list", "deque", "array")}
    assert facts(report) == {("undrawn_graph", "added", "a.h"), *new_includes}


def test_a_build_that_lost_its_graphs_leads_the_report_and_confirms_nothing(tmp_path):
    sources = {f"h{n}.h": includes("map", "core.h") for n in range(6)} | {"core.h": ""}
    report = compare_sources(tmp_path, sources, {}, {"INCLUDE_GRAPH": False, "INCLUDED_BY_GRAPH": False})
    assert facts(report) == {("broken_build", "added", "graphs")}
    assert docdiff.render(report).startswith("Docs: the build looks broken.")
    assert facts(docdiff.compare(tmp_path / "after/html", tmp_path / "before/html")) == {("graphs", "added", "graphs")}


def test_absolute_paths(tmp_path):
    report = compare_sources(tmp_path, SOURCES, {}, {"STRIP_FROM_PATH": "/nowhere"})
    assert only(report, "absolute_path").subject.endswith("/after/source/")
    assert facts(report, "file", "includes") == set()


def test_a_new_toolchain_is_named_and_is_no_change(tmp_path):
    before, after = build_both(tmp_path, SOURCES, {})
    for path in [*after.glob("*.html"), *after.glob("*.svg")]:
        text = (
            path.read_text()
            .replace('content="Doxygen ', 'content="Doxygen 9')
            .replace("graphviz version ", "graphviz version 9")
        )
        path.write_text(text)
    report = docdiff.compare(before, after)
    assert facts(report) == {("toolchain", "changed", "Doxygen"), ("toolchain", "changed", "Graphviz")}
    assert all(finding.names[1] == f"9{finding.names[0]}" for finding in report.findings)
    assert report.verdict == "no_graph_changes"


def test_other_files_are_accounted_for_by_folder(tmp_path):
    before, after = build_both(tmp_path, SOURCES, {})
    write_folder(before, {f"coverage/part{n % 3}/{n}.gcov.html": "x" for n in range(12)})
    write_folder(after, {"app.js.map": "{}", "logo.svg": "<svg/>"})
    report = docdiff.compare(before, after)
    assert [(each.folder, each.role, each.added, each.removed) for each in report.files] == [
        ("", "other", 2, 0),
        ("coverage", "other", 0, 12),
    ]
    text = docdiff.render(report)
    assert text.startswith(
        "Docs: no change to the public API, the text or the graphs. 14 other files changed, not compared.\n"
    )
    assert "12 files under coverage/ deleted." in text
