"""Findings about files, classes, functions, namespaces, groups and pages, on real Doxygen output."""

import pytest
from support.doxygen import document
from support.graphs import dot, write_folder
from support.repository import Repository
from support.sites import LEAN, compare_sources, facts, includes, only

import docdiff

BASE = {"base.h": includes("string") + "class Base {};", "main.cpp": includes("base.h")}
WIDGET = {"widget.h": includes("base.h") + "class Widget : public Base {};", "main.cpp": includes("base.h", "widget.h")}


@pytest.mark.parametrize("short_names", [False, True])
def test_a_new_file_and_class_hold_their_own_relations(tmp_path, short_names):
    report = compare_sources(tmp_path, BASE, WIDGET, SHORT_NAMES=short_names)
    assert facts(report) == {
        ("file", "added", "widget.h"),
        ("class", "added", "Widget"),
        ("includes", "added", "main.cpp", "widget.h"),
    }
    assert [(r.kind, r.subject, r.object) for r in only(report, "class").relations] == [("inherits", "Widget", "Base")]
    assert {("page", "added", "widget.h"), ("page", "added", "Widget")} <= facts(report, "page")


def test_a_removed_file_takes_its_includers_and_its_url_along(tmp_path):
    report = compare_sources(tmp_path, BASE | WIDGET, BASE | {"widget.h": None})
    assert only(report, "file").group == only(report, "includes").group is not None
    text = docdiff.render(report)
    assert "File widget.h is no longer documented. It was included by main.cpp." in text
    assert "2 pages removed; their URLs stop working: Widget and widget.h." in text


def test_a_renamed_header_is_one_finding(tmp_path):
    report = compare_sources(
        tmp_path, BASE, {"base.h": None, "basis.h": BASE["base.h"], "main.cpp": includes("basis.h")}
    )
    assert facts(report) == {("file", "renamed", "base.h", "basis.h")}
    assert {graph.status for graph in report.graphs} <= {"details", "layout", "noise"}
    [moved] = [finding for finding in report.findings if finding.change == "moved"]
    assert (moved.subject_page, moved.object_page) == ("base_8h.html", "basis_8h.html")


def test_a_moved_header(tmp_path):
    before = {"a/x.h": "", "a/y.h": "", "main.cpp": includes("a/x.h", "a/y.h")}
    report = compare_sources(tmp_path, before, {"a/x.h": None, "b/x.h": "", "main.cpp": includes("b/x.h", "a/y.h")})
    assert facts(report, "file", "includes") == {("file", "moved", "a/x.h", "b/x.h")}


def test_a_renamed_class_keeps_its_relations(tmp_path):
    text = "class %s {}; class User { public: %s part; };"
    report = compare_sources(tmp_path, {"a.h": text % ("Part", "Part")}, {"a.h": text % ("PartInfo", "PartInfo")})
    assert facts(report) == {("class", "renamed", "Part", "PartInfo")}


def test_a_swap_for_something_unrelated_is_no_rename(tmp_path):
    text = "class %s {}; class User : public %s {};"
    report = compare_sources(tmp_path, {"a.h": text % ("Json", "Json")}, {"a.h": text % ("Pipe", "Pipe")})
    assert facts(report, "class") == {("class", "removed", "Json"), ("class", "added", "Pipe")}


def test_a_rename_that_only_a_few_neighbours_suggest_is_unconfirmed(tmp_path):
    report = compare_sources(tmp_path, BASE, {"base.h": None, "root.h": BASE["base.h"], "main.cpp": includes("root.h")})
    assert facts(report) == {("file", "renamed", "base.h", "root.h", "unconfirmed")}


def test_a_file_that_gains_a_namesake_has_not_changed(tmp_path):
    before = {"a/u.h": includes("map"), "m.h": includes("a/u.h")}
    report = compare_sources(tmp_path, before, {"b/u.h": includes("set")}, FULL_PATH_NAMES=False)
    assert facts(report, "file") == {("file", "added", "b/u.h")}


def test_numbered_pages_in_another_language(tmp_path):
    report = compare_sources(tmp_path, BASE, WIDGET, SHORT_NAMES=True, OUTPUT_LANGUAGE="German")
    assert facts(report, "file", "class", "inherits") == {("file", "added", "widget.h"), ("class", "added", "Widget")}


def test_a_merge_is_followed_although_the_survivor_takes_over_the_link(tmp_path):
    users = [f"u{n}.h" for n in range(3)]
    before = {"util.h": includes("inner/util.h"), "inner/util.h": includes("map")} | dict.fromkeys(
        users, includes("./util.h")
    )
    edits = {"util.h": None, "inner/util.h": includes("map", "utility")} | dict.fromkeys(
        users, includes("inner/util.h")
    )
    report = compare_sources(tmp_path, before, edits)
    merge = only(report, "file")
    assert (merge.change, merge.subject, merge.object, merge.count) == ("merged", "util.h", "inner/util.h", 3)
    loose = [f for f in report.findings if f.kind == "includes" and f.group != merge.group]
    assert [(f.subject, f.object) for f in loose] == [("inner/util.h", "utility")]


def test_a_namespace_rename_is_one_finding(tmp_path):
    inner = "namespace x { class I {}; } namespace y { class I : public B {}; }"
    text = "namespace %s { class A {}; class B : public A {}; " + inner + " }"
    report = compare_sources(tmp_path, {"a.h": text % "old"}, {"a.h": text % "fresh"})
    assert facts(report) == {("namespace", "renamed", "old", "fresh")}
    assert only(report, "namespace").count == 4


def test_a_dropped_path_prefix_is_one_finding(tmp_path):
    before = {"include/a.h": includes("b.h"), "include/b.h": includes("map")}
    report = compare_sources(tmp_path, before, {}, {"STRIP_FROM_PATH": "include"})
    assert facts(report, "path_prefix", "file", "includes") == {("path_prefix", "changed", "include/", "")}


def test_functions(tmp_path):
    def source(**calls):
        bodies = {"leaf": "1"} | calls
        return {"a.c": "".join(f"int {name}() {{\n  return {body};\n}}\n" for name, body in bodies.items())}

    before = source(old="leaf()", f="old()", gone="0", h="gone()")
    after = source(fresh="leaf()", f="fresh()", h="0", born="f() + h()")
    assert facts(compare_sources(tmp_path, before, after, CALL_GRAPH=True, CALLER_GRAPH=True), "function") == {
        ("function", "renamed", "old", "fresh"),
        ("function", "added", "born"),
        ("function", "removed", "gone"),
    }


def test_groups(tmp_path):
    before = {"a.h": "/** \\defgroup io Input */ /** \\defgroup net Network \n \\ingroup io */"}
    report = compare_sources(tmp_path, before, {"a.h": before["a.h"] + "/** \\defgroup db Storage \n \\ingroup io */"})
    assert facts(report) == {("group", "added", "Storage")}


def test_a_file_that_gains_its_documentation_has_not_moved(tmp_path):
    report = compare_sources(tmp_path, {"a.h": "int a;"}, {"a.h": "/** \\file */ int a;"}, EXTRACT_ALL=False)
    assert ("page", "added", "a.h") in facts(report, "page")
    assert all(finding.change == "added" for finding in report.findings)


def test_hierarchy_graphs_are_followed_to_their_new_numbers(tmp_path):
    before = {"a.h": "class M {}; class N : public M {}; class X {}; class Y : public X {};"}
    report = compare_sources(tmp_path, before, {"a.h": "class A {};" + before["a.h"]})
    assert {(g.before, g.after, g.status) for g in report.graphs if g.kind == "hierarchy"} == {
        (None, "inherit_graph_0.svg", "added"),
        ("inherit_graph_0.svg", "inherit_graph_1.svg", "noise"),
        ("inherit_graph_1.svg", "inherit_graph_2.svg", "noise"),
    }


def test_numbered_leftovers_of_an_older_build_prove_nothing(tmp_path):
    classes = {"z.h": "class P {}; class Q : public P {}; class R : public Q { public: P p; };"}
    repository = Repository(tmp_path / "repo")
    for sources in (classes, classes | {"a.h": includes("z.h"), "b.h": includes("a.h")}):
        repository.commit({"docs": document(sources, tmp_path / "build", SHORT_NAMES=True, **LEAN)})
    assert facts(docdiff.compare("HEAD", repo=repository.path), "class", "inherits", "uses") == set()
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    from_patch = docdiff.compare(tmp_path / "change.patch", repo=tmp_path)
    assert all(fact[-1] == "unconfirmed" for fact in facts(from_patch, "class", "inherits", "uses"))


@pytest.mark.parametrize(
    "after",
    ["a -> b [dir=both]", "a -> b [style=dotted]", "a -> b [arrowhead=diamond]", "a:w -> b", 'label="x"; a -> b'],
)
def test_what_a_hand_written_graph_may_mean_by_its_look_is_a_detail(tmp_path, after):
    sides = (("old", "a -> b"), ("new", after))
    report = docdiff.compare(
        *(write_folder(tmp_path / name, {"g.svg": dot(f"digraph {{ {text} }}")}) for name, text in sides)
    )
    assert [graph.status for graph in report.graphs] == ["details"]


def test_other_generators_get_their_new_nodes_and_edges_said_once(tmp_path):
    old = {"one.svg": dot("digraph { a -> b; c }"), "two.svg": dot("digraph { a }")}
    new = {"one.svg": dot("digraph { a -> b; b -> c; a -> n }"), "two.svg": dot("digraph { a -> n; a -> b }")}
    report = docdiff.compare(write_folder(tmp_path / "old", old), write_folder(tmp_path / "new", new))
    assert facts(report) == {("node", "added", "n"), ("edge", "added", "b", "c")}
    assert only(report, "node").graphs == ("one.svg", "two.svg")
