import pytest
from support.cli import FIXTURES
from support.doxygen import document
from support.graphs import write_folder
from support.repository import Repository

import docdiff
from docdiff.generators.outline import outline_file

SITE = FIXTURES / "svg-interactive" / "after"
WITH_EDGES = [path.name for path in sorted(SITE.glob("*.map")) if not path.name.startswith(("dir_", "group__"))]


def read(name):
    return outline_file(name, (SITE / name).read_bytes())


@pytest.mark.parametrize("name", WITH_EDGES)
def test_a_map_agrees_with_its_svg(name):
    image_map, svg = read(name), read(name.removesuffix(".map") + ".svg")
    assert image_map.edges_known
    assert sorted((image_map.nodes[e.tail].id, image_map.nodes[e.head].id) for e in image_map.edges) == sorted(
        (svg.nodes[e.tail].id, svg.nodes[e.head].id) for e in svg.edges
    )
    boxes = {node.id: node.box for node in svg.nodes}
    for area in image_map.nodes:
        assert area.box == pytest.approx(boxes[area.id], abs=2)


def test_maps_with_edges_prove_relations():
    report = docdiff.compare(FIXTURES / "png" / "before", FIXTURES / "png" / "after")
    bases = {
        (f.change, f.subject.rpartition(":")[2], f.object.rpartition(":")[2], f.confidence)
        for f in report.findings
        if f.kind == "inherits"
    }
    assert bases == {("added", "Square", "Polygon", "confirmed"), ("removed", "Square", "Shape", "confirmed")}
    [graph] = [graph for graph in report.graphs if graph.path == "shape_8h__incl.map"]
    assert ([node.label for node in graph.nodes_added], graph.exact) == ([None], False)


@pytest.mark.parametrize(("before", "after"), [("png", "svg-interactive"), ("svg-interactive", "png")])
def test_a_switch_of_image_format_changes_no_relation(before, after):
    report = docdiff.compare(FIXTURES / before / "after", FIXTURES / after / "after")
    assert [finding for finding in report.findings if finding.kind in ("includes", "inherits", "uses")] == []
    assert "structural" not in {graph.status for graph in report.graphs if graph.kind in ("include", "included-by")}


def test_maps_inside_pages_stand_in_for_map_files(tmp_path):
    sites = []
    for side, text in (("old", '#include "b.h"\n'), ("new", '#include "b.h"\n#include "c.h"\n')):
        sites.append(document({"a.h": text, "b.h": "", "c.h": ""}, tmp_path / side, DOT_IMAGE_FORMAT="png"))
        for path in [*sites[-1].glob("*.map"), *sites[-1].glob("*.md5")]:
            path.unlink()
    [graph] = [graph for graph in docdiff.compare(*sites).graphs if graph.path == "a_8h__incl.png"]
    assert (graph.status, graph.witness, graph.edges_known) == ("structural", "page", False)
    assert [node.label for node in graph.nodes_added] == ["c.h"]


@pytest.mark.parametrize("name", ["structD.png", "dot_inline_dotgraph_1.png", "a_8h__incl.png", "a_8h__incl.md5"])
def test_a_graph_of_which_a_patch_holds_no_text_is_unknown(tmp_path, name):
    repository = Repository(tmp_path / "repo")
    for content in (b"\0old", b"\0new"):
        repository.commit({name: content})
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    assert docdiff.compare(tmp_path / "change.patch", repo=tmp_path).verdict == "incomplete"


def test_a_change_that_a_map_cannot_show_is_unknown(tmp_path):
    name = next(SITE.glob("*Square__inherit__graph.map"))
    for side in ("old", "new"):
        write_folder(tmp_path / side, {name.name: name.read_text(), f"{name.stem}.md5": side, f"{name.stem}.png": side})
    assert [graph.status for graph in docdiff.compare(tmp_path / "old", tmp_path / "new").graphs] == ["unknown"]
