"""The details of single graphs, on output of the real Doxygen and Graphviz."""

from support.doxygen import document
from support.graphs import FILE_NAME, ROOT, Includes, dot, write_folder
from support.sites import compare_sources, includes

import docdiff
from docdiff.reports.markdown.report import FLAVOURS, render_markdown

SMALL = Includes({ROOT: ["a.h", "b.h"], "a.h": ["c.h", "d.h"], "b.h": ["e.h"]})


def lines(report):
    return [line.strip() for line in docdiff.render(report, full=True).splitlines()]


def gerrit(report):
    return render_markdown(report, FLAVOURS["gerrit"])


def test_an_edge_that_is_pushed_out_of_a_full_graph_is_not_called_removed(tmp_path):
    before = {"top.h": includes("a.h"), "a.h": includes("b.h"), "b.h": includes("c.h"), "c.h": "", "new.h": ""}
    edits = {"top.h": includes("a.h", "new.h")}
    said = lines(compare_sources(tmp_path, before, edits, DOT_GRAPH_MAX_NODES=4))
    assert {"edge + top.h → new.h", "went out of view: b.h → c.h"} <= set(said)
    assert not any(line.startswith("edge −") for line in said)


def test_only_the_edge_that_was_cut_is_called_removed(tmp_path):
    before = {"top.h": includes("a.h", "map"), "a.h": includes("b.h"), "b.h": ""}
    said = lines(compare_sources(tmp_path, before, {"top.h": includes("map")}))
    assert {line for line in said if line.startswith("edge ")} == {"edge − top.h → a.h"}
    assert "went out of view: a.h → b.h" in said


def test_files_with_one_name_are_told_apart(tmp_path):
    both = {"top.h": includes("a/x.h", "b/y.h"), "a/x.h": includes("util.h"), "b/y.h": includes("util.h")}
    before = both | {"a/util.h": includes("map"), "b/util.h": includes("set")}
    report = compare_sources(tmp_path, before, {"a/util.h": includes("set"), "b/util.h": includes("map")})
    assert {"edge + a/util.h → set", "edge − b/util.h → set"} <= set(lines(report))


def plain(tmp_path, before, after):
    files = write_folder(tmp_path, {"a.svg": dot(f"digraph {{{before}}}"), "b.svg": dot(f"digraph {{{after}}}")})
    return docdiff.compare(files / "a.svg", files / "b.svg")


def test_other_nodes_with_one_label_are_told_apart(tmp_path):
    nodes = 'x [label="index.js" URL="a/"]; y [label="index.js" URL="b/"];'
    said = lines(plain(tmp_path, nodes, nodes + "x -> y"))
    assert "edge + index.js (a/) → index.js (b/)" in said
    assert "+ 1 edge now drawn in 1 graph: index.js (a/) → index.js (b/)." in said


def test_a_changed_link_is_a_detail(tmp_path):
    report = plain(tmp_path, 'Dog [URL="zoo.html"]; Cat -> Dog', 'Dog [URL="farm.html"]; Cat -> Dog')
    assert [graph.status for graph in report.graphs] == ["details"]
    assert "Dog now links to farm.html instead of zoo.html" in lines(report)


def test_a_wrapped_member_name_is_one_name(tmp_path):
    name = "the_very_long_member_name_that_is_wrapped_over_lines"
    source = "class P {{}}; class Q {{ public: P p, _under{}; }};"
    report = compare_sources(tmp_path, {"q.h": source.format("")}, {"q.h": source.format(f", {name}")})
    assert f"edge Q → P: label _under, p is now _under, p, {name}" in lines(report)


def test_diagrams_drawn_without_graphviz_are_counted(tmp_path):
    before = {"a.h": "class A {}; class B : public A {}; class C {}; class D : public C {};"}
    report = compare_sources(tmp_path, before, {"b.h": "class E {}; class F : public E {};"}, HAVE_DOT=False)
    assert "2 of 6 graphs changed" in lines(report)[-1]


def test_a_new_graph_says_what_it_shows(tmp_path):
    report = docdiff.compare(write_folder(tmp_path, SMALL.files()) / f"{FILE_NAME}.svg")
    assert "2 direct includes (`a.h` and `b.h`) and reaches 5 files in all." in gerrit(report)
    assert "a.h → c.h, d.h" in lines(report)
    assert "→ c.h" not in docdiff.render(report)


def test_a_patch_of_one_new_graph_shows_no_new_file(tmp_path):
    rows = SMALL.files()[f"{FILE_NAME}.svg"].splitlines(keepends=True)
    head = f"--- /dev/null\n+++ b/docs/{FILE_NAME}.svg\n@@ -0,0 +1,{len(rows)} @@\n"
    (tmp_path / "new.patch").write_text(head + "".join(f"+{row}" for row in rows))
    assert gerrit(docdiff.compare(tmp_path / "new.patch")).startswith(
        f"Docs: 1 graph added.\n\n- Include graph of `{ROOT}`"
    )


def test_a_truncated_graph_gives_a_lower_bound(tmp_path):
    sources = {"top.h": includes("a.h"), "a.h": includes("b.h"), "b.h": includes("c.h"), "c.h": ""}
    report = docdiff.compare(document(sources, tmp_path, DOT_GRAPH_MAX_NODES=3) / "top_8h__incl.svg")
    assert "reaches at least 2 files" in gerrit(report)


def test_a_pasted_map_is_named_after_its_id(tmp_path):
    (tmp_path / "pasted.txt").write_text(dot(SMALL.dot_source(), "cmapx"))
    assert f"Graph of `{ROOT}`" in gerrit(docdiff.compare(tmp_path / "pasted.txt"))


def test_a_header_that_a_map_cannot_name_is_placed(tmp_path):
    grown = Includes(SMALL.includes | {"a.h": ["c.h", "unordered_map", "d.h"]})
    maps = [
        write_folder(tmp_path / side, {f"{FILE_NAME}.map": dot(graph.dot_source(), "cmapx")}) / f"{FILE_NAME}.map"
        for side, graph in (("old", SMALL), ("new", grown))
    ]
    message = gerrit(docdiff.compare(*maps))
    assert f"`{ROOT}` gained 1 header that the image map cannot name, in row 3 of 3 between `c.h` and `d.h`" in message
    assert "The layout shifted: " in message
