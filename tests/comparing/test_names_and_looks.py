"""A file's name is only a hint, and a graph's looks are a setting."""

import shutil
import subprocess

import pytest
from support.doxygen import document
from support.programs import need
from support.sites import LEAN, build_both, compare_as_patch, compare_sources, facts, includes

import docdiff

FEW_GRAPHS = {"INCLUDED_BY_GRAPH": False, "COLLABORATION_GRAPH": False, "GRAPHICAL_HIERARCHY": False}


def pages(report):
    return {(f.change, f.subject) for f in report.findings if f.kind == "page" and f.subject_page}


@pytest.mark.parametrize("language", ["English", "French"])
def test_a_written_page_is_what_its_markup_says(tmp_path, language):
    def written(*names):
        return "".join(f"/** @page {name} On {name}\nWords. */\n" for name in names)

    sites = build_both(
        tmp_path,
        {"a.h": "class A {};", "old.dox": written("examples", "team-members")},
        {"old.dox": None, "new.dox": written("structure", "namespaces_guide")},
        OUTPUT_LANGUAGE=language,
    )
    for report in (docdiff.compare(*sites), compare_as_patch(tmp_path, *sites)):
        assert not facts(report, "class", "namespace")
    assert pages(docdiff.compare(*sites)) >= {
        ("removed", "On examples"),
        ("removed", "On team-members"),
        ("added", "On structure"),
        ("added", "On namespaces_guide"),
    }


@pytest.mark.parametrize("name", ["structure", "classDiagram"])
def test_a_written_page_of_an_old_version_is_no_class(tmp_path, name):
    before, after = build_both(tmp_path, {"a.h": "class A {};"}, {"b.dox": f"/** @page {name} Our layers\nWords. */"})
    page = after / f"{name}.html"
    page.write_text(page.read_text().replace('<div><div class="header">', '<div class="header">'))
    assert not facts(docdiff.compare(before, after), "class")


@pytest.mark.parametrize("extension", [".shtml", ".page", ".html.en"])
def test_pages_under_any_extension(tmp_path, extension):
    before = {"a.h": "class A {};", "b.h": "class B {};", "c.h": "int c;"}
    edits = {"a.h": includes("b.h") + "class A {};", "c.h": None}
    report = compare_sources(tmp_path, before, edits, HTML_FILE_EXTENSION=extension, **FEW_GRAPHS)
    assert facts(report) == {("includes", "added", "a.h", "b.h"), ("file", "removed", "c.h")}
    assert pages(report) == {("removed", "c.h")}


def test_the_page_of_a_member_is_no_class(tmp_path):
    before, edits = {"a.h": "struct A { void f(); };"}, {"a.h": "struct A { void f(); void g(); };"}
    assert not facts(compare_sources(tmp_path, before, edits, SEPARATE_MEMBER_PAGES=True), "class", "file")


def test_a_name_that_is_not_utf8(tmp_path):
    before = {"süß.h": includes("map"), "top.h": includes("süß.h")}
    sites = build_both(tmp_path, before, {"süß.h": includes("map", "set")}, ALLOW_UNICODE_NAMES=True)
    for report in (docdiff.compare(*sites), compare_as_patch(tmp_path, *sites)):
        assert facts(report) == {("includes", "added", "süß.h", "set")}


@pytest.mark.parametrize("length", [100, 130], ids=["graphs", "pages too"])
@pytest.mark.parametrize(
    "options", [{"DOT_IMAGE_FORMAT": "png"}, {"CASE_SENSE_NAMES": False, "HIDE_SCOPE_NAMES": True}]
)
def test_a_hashed_name_keeps_its_kind_and_subject(tmp_path, length, options):
    scope = "n" * length

    def source(base):
        return f"namespace {scope} {{ struct A {{}}; struct B {{}}; struct LongName : {base} {{}}; }}"

    report = compare_sources(tmp_path, {"a.h": source("A")}, {"a.h": source("B")}, **options)
    kinds = {graph.kind for graph in report.graphs if graph.subject and graph.subject.endswith("LongName")}
    assert kinds == {"inheritance", "collaboration"}
    assert not facts(report, "uses", "class", "node")


def test_numbered_names_with_hidden_scopes_in_german(tmp_path):
    def source(base):
        return (
            f"namespace db {{ class Base {{}}; }} namespace ui {{ class Base {{}}; class View : public {base} {{}}; }}"
        )

    options = {"SHORT_NAMES": True, "OUTPUT_LANGUAGE": "German", "HIDE_SCOPE_NAMES": True}
    report = compare_sources(tmp_path, {"a.h": source("ui::Base")}, {"a.h": source("db::Base")}, **options)
    assert facts(report) == {
        ("inherits", "added", "ui::View", "db::Base"),
        ("inherits", "removed", "ui::View", "ui::Base"),
    }


def test_a_file_name_that_kept_its_old_case(tmp_path):
    source = "class Base {}; class Url : public Base {};"
    before, after = build_both(tmp_path, {"a.h": source}, {"a.h": source.replace("Url", "URL")})
    for path in list(after.glob("classURL*")):
        path.rename(path.with_name(path.name.replace("URL", "Url")))
    assert facts(docdiff.compare(before, after), "class", "inherits") == {("class", "renamed", "Url", "URL")}


def redrawn(site, *attributes):
    """As DOT_NODE_ATTR and DOT_EDGE_ATTR of newer versions would have it, with their fill for truncated nodes."""
    for source in site.glob("*.dot"):
        text = source.read_text().replace('color="red", fillcolor="white"', 'color="red", fillcolor="#FFF0F0"')
        text = text.replace("shape=record]", "]")
        command = [need("dot"), "-Tsvg", *attributes, "-o", source.with_suffix(".svg")]
        subprocess.run(command, input=text.encode(), check=True)
        source.unlink()
    return site


@pytest.mark.parametrize("shape", ["plain", "ellipse", "note"])
def test_truncation_shows_in_any_shape(tmp_path, shape):
    before = dict.fromkeys(["p.h", "q.h", "r.h", "x.h", "y.h"], "") | {"mid.h": includes("p.h", "q.h", "r.h")}
    before["top.h"] = includes("mid.h")
    options = {"DOT_GRAPH_MAX_NODES": 5, "DOT_CLEANUP": False, **FEW_GRAPHS}
    sites = build_both(tmp_path, before, {"top.h": includes("mid.h", "x.h", "y.h")}, **options)
    report = docdiff.compare(*(redrawn(site, f"-Nshape={shape}") for site in sites))
    assert facts(report, "includes") == {("includes", "added", "top.h", "x.h"), ("includes", "added", "top.h", "y.h")}


@pytest.mark.parametrize("arrow", ["open", "diamond", "dot"])
def test_a_base_is_a_base_under_any_arrowhead(tmp_path, arrow):
    source = "class A {}; class B {}; class C : public %s {};"
    sites = build_both(tmp_path, {"a.h": source % "A"}, {"a.h": source % "B"}, DOT_CLEANUP=False)
    report = docdiff.compare(*(redrawn(site, f"-Earrowhead={arrow}", f"-Earrowtail={arrow}") for site in sites))
    assert facts(report) == {("inherits", "added", "C", "B"), ("inherits", "removed", "C", "A")}


def test_an_unlinked_file_may_be_truncated_without_a_mark(tmp_path):
    before = {"mid.h": includes("p", "q", "r"), "top.h": "/** @file */\n" + includes("mid.h")}
    options = {"EXTRACT_ALL": False, "VERBATIM_HEADERS": False, "HIDE_UNDOC_RELATIONS": False, "DOT_GRAPH_MAX_NODES": 5}
    report = compare_sources(tmp_path, before, {"top.h": before["top.h"] + includes("x")}, **options)
    assert ("includes", "added", "top.h", "x") in facts(report)
    assert ("includes", "removed", "mid.h", "r") not in facts(report)


def test_a_directory_that_becomes_a_frame_stays(tmp_path):
    before = {"core/k.h": "int k;", "tools/t.h": includes("core/k.h")}
    options = {"DIRECTORY_GRAPH": True, "DOT_IMAGE_FORMAT": "png", "INCLUDE_GRAPH": False, **FEW_GRAPHS}
    report = compare_sources(tmp_path, before, {"tools/util/u.h": includes("core/k.h")}, **options)
    assert any(graph.nodes_added for graph in report.graphs if graph.status == "structural")
    assert not any(graph.nodes_removed for graph in report.graphs)


def test_the_legend_is_no_graph_of_the_project(tmp_path):
    before = document({"a.h": includes("map")}, tmp_path, **LEAN)
    after = shutil.copytree(before, tmp_path / "after")
    shutil.copy(after / "a_8h__incl.svg", after / "graph_legend.svg")
    report = docdiff.compare(before, after)
    assert (report.verdict, report.graphs) == ("no_graph_changes", ())


def test_maps_that_are_no_longer_published_change_no_graph(tmp_path):
    before = document({"a.h": includes("b.h"), "b.h": includes("map")}, tmp_path, DOT_IMAGE_FORMAT="png", **LEAN)
    after = shutil.copytree(before, tmp_path / "after", ignore=shutil.ignore_patterns("*.map", "*.md5"))
    report = docdiff.compare(before, after)
    assert (report.verdict, {graph.status for graph in report.graphs}) == ("no_graph_changes", {"noise"})
    from_patch = compare_as_patch(tmp_path, before, after)
    assert (from_patch.findings, {graph.status for graph in from_patch.graphs}) == ((), {"unknown"})


def test_a_new_graph_without_a_new_page_is_no_new_file(tmp_path):
    sites = build_both(tmp_path, {"a.h": "int a;"}, {"a.h": includes("map")})
    report = compare_as_patch(tmp_path, *sites, "*.svg")
    assert [graph.status for graph in report.graphs] == ["added"]
    assert not facts(report, "file")


def test_the_id_of_a_node_without_a_label_is_no_name(tmp_path):
    for name, joint in (("old", "n17"), ("new", "n42")):
        source = f"digraph {{ {joint} [shape=point]; a -> {joint} -> b }}"
        subprocess.run([need("dot"), "-Tsvg", "-o", tmp_path / f"{name}.svg"], input=source.encode(), check=True)
    report = docdiff.compare(tmp_path / "old.svg", tmp_path / "new.svg")
    assert ([graph.status for graph in report.graphs], report.findings) == (["noise"], ())


def test_file_pages_that_are_switched_off_are_removed_and_not_moved(tmp_path):
    sites = build_both(tmp_path, {"a.h": "class A {};"}, {}, {"SHOW_FILES": False})
    assert pages(docdiff.compare(*sites)) == {("removed", "a.h")}
    assert pages(docdiff.compare(*reversed(sites))) == {("added", "a.h")}


def test_a_diagram_without_a_map_goes_with_its_class(tmp_path):
    before = {"a.h": "class Gone : public Unknown {}; class Kept {};"}
    report = compare_sources(tmp_path, before, {"a.h": "class Kept {};"}, HAVE_DOT=False)
    assert [(graph.status, graph.subject) for graph in report.graphs] == [("removed", "Gone")]


def test_numbered_listings_do_not_look_like_another_case_of_names(tmp_path):
    sources = {"Alpha.h": "int alpha();\n", "Beta.h": "int beta();\n"}
    old = document(sources, tmp_path / "old", SHOW_FILES=False)
    new = document(sources, tmp_path / "new", SHOW_FILES=False, SHORT_NAMES=True)
    assert [each.subject for each in docdiff.compare(old, new).findings if each.kind == "setting"] == ["SHORT_NAMES"]
