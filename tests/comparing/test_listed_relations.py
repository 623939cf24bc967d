"""Pages and listings as witnesses beside the graphs."""

import re

import pytest
from support.repository import Repository
from support.sites import build_both, compare_sources, facts, includes, only

import docdiff

NO_DOT = {"HAVE_DOT": False}
RELATIONS = "includes", "inherits"
LIBRARY = {
    "base.h": includes("vector") + "class Base { public: void run(); };\nclass Other { public: void go(); };\n",
    "left.h": includes("base.h") + "class Left : public Base {};\n",
    "top.h": includes("left.h", "map", "set") + "class Top : public Left {};\n",
}


def as_patch(tmp_path, before, after):
    repository = Repository(tmp_path / "repo")
    for build in (before, after):
        old = dict.fromkeys(path.name for path in repository.path.iterdir() if path.is_file())
        repository.commit(old | {path.name: path.read_bytes() for path in build.iterdir() if path.is_file()})
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    return docdiff.compare(tmp_path / "change.patch", repo=tmp_path)


def edit_pages(build, pattern, edit):
    for page in build.glob(pattern):
        page.write_text(edit(page.read_text()))


def without_map_edges(*builds):
    """As Doxygen wrote its maps before 1.9.7."""
    for build in builds:
        edit_pages(build, "*.map", lambda text: re.sub(r'<area shape="poly".*\n', "", text))


@pytest.mark.parametrize("options", [{}, {"SHORT_NAMES": True}, {"OUTPUT_LANGUAGE": "German"}, {"CLASS_GRAPH": "TEXT"}])
def test_a_site_without_graphviz_has_relations(tmp_path, options):
    edit = {"top.h": includes("left.h", "map", "list") + "class Top : public Other {};\n"}
    assert facts(compare_sources(tmp_path, LIBRARY, edit, **NO_DOT, **options), *RELATIONS) == {
        ("includes", "added", "top.h", "list"),
        ("includes", "removed", "top.h", "set"),
        ("inherits", "added", "Top", "Other"),
        ("inherits", "removed", "Top", "Left"),
    }


def test_without_pages_only_graphs_are_asked(tmp_path):
    builds = build_both(tmp_path, LIBRARY, {"base.h": includes("list") + LIBRARY["base.h"]}, **NO_DOT)
    assert facts(docdiff.compare(*builds, settings=docdiff.Settings(pages=False)), *RELATIONS) == set()


def test_the_hunks_of_a_page_prove_an_include(tmp_path):
    builds = build_both(tmp_path, LIBRARY, {"base.h": includes("list") + LIBRARY["base.h"]}, **NO_DOT)
    assert facts(as_patch(tmp_path, *builds), *RELATIONS) == {("includes", "added", "base.h", "list")}


def test_a_header_that_is_only_spelled_anew_is_no_change(tmp_path):
    sources = {"lib/a.h": "int a;", "lib/b.h": includes("a.h", "map")}
    assert facts(compare_sources(tmp_path, sources, {"lib/b.h": includes("lib/a.h", "map")}, **NO_DOT)) == set()


def test_an_undocumented_header_is_followed_into_a_folder_with_a_namesake_beside_it(tmp_path):
    top = "/** @file */\n"
    sources = {"top.h": top + includes("kernel.h"), "kernel.h": includes("index.h") + "int k;", "index.h": "int i;"}
    edits = {"top.h": top + includes("big/kernel.h"), "kernel.h": None, "small/kernel.h": "int s;"}
    edits["big/kernel.h"] = includes("../index.h") + "int k;"
    builds = build_both(tmp_path, sources, edits, EXTRACT_ALL=False, **NO_DOT)
    assert facts(docdiff.compare(*builds), "unresolved_include") == set()
    assert not [fact for fact in facts(as_patch(tmp_path, *builds), "includes") if "index.h" in fact[3]]


def test_a_system_header_is_not_its_namesake_in_the_project(tmp_path):
    sources = {"a.h": includes("sys/time.h", "map")}
    report = compare_sources(tmp_path, sources, {"a.h": includes("sys/time.h", "time.h", "map")}, **NO_DOT)
    assert facts(report) == {("includes", "added", "a.h", "time.h")}


def test_an_include_that_no_longer_resolves_is_a_warning(tmp_path):
    report = compare_sources(tmp_path, LIBRARY, {"base.h": None}, **NO_DOT)
    assert facts(report, "includes", "unresolved_include") == {("unresolved_include", "added", "left.h", "base.h")}


def test_a_file_without_a_page_has_its_listing(tmp_path):
    guarded = "#ifndef A_H\n#define A_H\n{}#endif\n"
    sources = {"a.h": guarded.format(""), "dir/b.h": "int b;"}
    edit = {"a.h": guarded.format(includes("dir/b.h") + "#ifdef WIN32\n" + includes("io") + "#endif\n")}
    assert facts(compare_sources(tmp_path, sources, edit, EXTRACT_ALL=False), "includes") == {
        ("includes", "added", "a.h", "dir/b.h"),
        ("includes", "added", "a.h", "io", "unconfirmed"),
    }


@pytest.mark.parametrize("form", [docdiff.compare, None], ids=["folders", "patch"])
def test_a_graph_that_grew_too_big_loses_no_include(tmp_path, form):
    few, many = (includes(*(f"s{number}" for number in range(count))) for count in (4, 6))
    builds = build_both(tmp_path, {"hub.h": few, "z.h": includes("q")}, {"hub.h": many}, DOT_GRAPH_MAX_NODES=5)
    report = form(*builds) if form else as_patch(tmp_path, *builds)
    assert facts(report, "includes") == {("includes", "added", "hub.h", name) for name in ("s4", "s5")}
    assert only(report, "undrawn_graph").subject == "hub.h"


@pytest.mark.parametrize("listings", [True, False])
def test_a_build_that_drops_a_files_includes_confirms_nothing(tmp_path, listings):
    before, after = build_both(tmp_path, LIBRARY, {}, VERBATIM_HEADERS=listings, **NO_DOT)
    edit_pages(after, "top_8h.html", lambda text: re.sub(r"<code>#include .*</code><br />\n", "", text))
    confidences = {f.confidence for f in docdiff.compare(before, after).findings if f.kind == "includes"}
    assert confidences == (set() if listings else {"unconfirmed"})


@pytest.mark.parametrize("setting", [{"SHOW_INCLUDE_FILES": False}, {"CLASS_GRAPH": False}, {"HAVE_DOT": True}])
@pytest.mark.parametrize("listings", [True, False])
def test_a_setting_that_hides_relations_removes_none(tmp_path, setting, listings):
    builds = build_both(tmp_path, LIBRARY, {}, setting, VERBATIM_HEADERS=listings, **NO_DOT)
    assert facts(docdiff.compare(*builds), *RELATIONS) == facts(docdiff.compare(*builds[::-1]), *RELATIONS) == set()


def test_a_relation_whose_code_is_unchanged_is_not_confirmed(tmp_path):
    sources = {"a.h": includes("map") + "#ifdef FAST\n" + includes("simd") + "#endif\n"}
    report = compare_sources(tmp_path, sources, {}, {"PREDEFINED": "FAST"})
    assert not facts(report, "includes")
    assert [f.names for f in report.findings if f.kind == "documented"] == [("a.h → simd",)]
    edited = compare_sources(tmp_path / "edited", sources, {"b.h": "#define FAST"}, {"PREDEFINED": "FAST"})
    assert facts(edited, "includes") == {("includes", "added", "a.h", "simd", "unconfirmed")}


def test_an_include_that_the_preprocessor_skips_is_unconfirmed(tmp_path):
    edit = {"base.h": LIBRARY["base.h"] + "#ifdef WIN32\n" + includes("windows") + "#endif\n"}
    assert facts(compare_sources(tmp_path, LIBRARY, edit)) == {
        ("includes", "added", "base.h", "windows", "unconfirmed")
    }


@pytest.mark.parametrize("options", [NO_DOT, {"MAX_DOT_GRAPH_DEPTH": 1}])
def test_a_cycle_is_followed_through_unchanged_pages(tmp_path, options):
    chain = {f"h{n}.h": "#pragma once\n" + (includes(f"h{n + 1}.h") if n < 5 else "") for n in range(6)}
    report = compare_sources(tmp_path, chain, {"h5.h": "#pragma once\n" + includes("h0.h")}, **options)
    assert only(report, "include_cycle").names == ("h5.h", *(f"h{n}.h" for n in range(6)))
    assert report.sites[0].coverage.cycles_searched


def test_a_search_for_cycles_that_meets_a_hidden_file_says_so(tmp_path):
    builds = build_both(tmp_path, LIBRARY | {"new.h": includes("q")}, {"new.h": includes("q", "top.h")}, **NO_DOT)
    assert docdiff.compare(*builds).sites[0].coverage.cycles_searched
    assert not as_patch(tmp_path, *builds).sites[0].coverage.cycles_searched


class TestMapsWithoutEdges:
    def compare(self, tmp_path, edits):
        builds = build_both(tmp_path, LIBRARY, edits, DOT_IMAGE_FORMAT="png")
        without_map_edges(*builds)
        return docdiff.compare(*builds)

    def test_the_page_names_a_new_system_header(self, tmp_path):
        report = self.compare(tmp_path, {"base.h": includes("list") + LIBRARY["base.h"]})
        finding = only(report, "includes")
        assert (finding.subject, finding.object, len(finding.graphs)) == ("base.h", "list", 3)
        assert {node.label for graph in report.graphs for node in graph.nodes_added} == {"list"}
        assert report.sites[0].unexplained == 0

    def test_the_row_above_a_class_holds_its_bases(self, tmp_path):
        report = self.compare(tmp_path, {"left.h": includes("base.h") + "class Left : public Other {};\n"})
        assert facts(report, "inherits") == {
            ("inherits", "added", "Left", "Other"),
            ("inherits", "removed", "Left", "Base"),
        }

    def test_includes_in_another_order_leave_nothing_unknown(self, tmp_path):
        report = self.compare(tmp_path, {"top.h": includes("set", "map", "left.h") + "class Top : public Left {};\n"})
        assert {graph.status for graph in report.graphs} == {"layout"}
        assert report.verdict == "no_graph_changes"


def test_a_link_in_the_code_after_an_include_is_not_that_of_the_header(tmp_path):
    code = "/** A scope. */ namespace lib { class A {}; }\n"
    report = compare_sources(tmp_path, {"a.h": code}, {"a.h": includes("map") + code}, SHOW_FILES=False, **NO_DOT)
    assert facts(report, "includes") == {("includes", "added", "a.h", "map")}


def test_a_base_that_only_a_sentence_names_keeps_its_spelling(tmp_path):
    text = "struct Failure %s {};"
    edits = {"a.h": text % ": std::runtime_error"}
    report = compare_sources(tmp_path, {"a.h": text % ""}, edits, HAVE_DOT=False, CLASS_GRAPH="TEXT")
    assert facts(report, "inherits") == {("inherits", "added", "Failure", "std::runtime_error")}
