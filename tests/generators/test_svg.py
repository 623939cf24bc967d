import re

import pytest
from support.cli import FIXTURES
from support.graphs import dot, write_folder

import docdiff
from docdiff.generators.outline import outline_file
from docdiff.model.graph import Graph, Unread
from docdiff.model.limits import MAX_GRAPH_MARKUP, MAX_NODES

INTERACTIVE = FIXTURES / "svg-interactive" / "after"
INCLUDE_GRAPH = (INTERACTIVE / "polygon_8h__incl_org.svg").read_text()
NAME = "polygon_8h__incl.svg"


def read(text, name="graph.svg"):
    return outline_file(name, text.encode() if isinstance(text, str) else text)


def edges(graph):
    return {(graph.nodes[edge.tail].label, graph.nodes[edge.head].label) for edge in graph.edges}


def fixture(pattern):
    [path] = INTERACTIVE.glob(pattern)
    return read(path.read_bytes(), path.name)


def test_a_zoomable_graph_reads_like_its_unzoomed_copy():
    zoomable, unzoomed = fixture(NAME), read(INCLUDE_GRAPH, NAME)
    assert 'id="viewport"' in (INTERACTIVE / NAME).read_text()
    assert edges(zoomable) == edges(unzoomed) != set()
    for one, other in zip(zoomable.nodes, unzoomed.nodes, strict=True):
        assert one.box == pytest.approx(other.box, abs=1)


def test_uml_boxes_give_a_name_members_and_edges_from_the_owner():
    graph = fixture("*Polygon__coll__graph.svg")
    root = graph.nodes[graph.root]
    assert root.label.endswith("Polygon")
    assert "+ convex" in root.members
    styles = {
        (graph.nodes[e.tail].label.rpartition(":")[2], graph.nodes[e.head].label.rpartition(":")[2]): e.style
        for e in graph.edges
    }
    assert styles["Polygon", "Shape"] == "plain"
    assert styles["Shape", "Point"] == "usage"
    assert "template" in styles.values()


@pytest.mark.parametrize("path", sorted(p.name for p in INTERACTIVE.glob("*.svg") if not p.stem.endswith("_org")))
def test_a_graph_without_its_name_keeps_its_edges(path):
    assert edges(read((INTERACTIVE / path).read_bytes(), "a00012.svg")) == edges(fixture(path))


def test_a_uml_box_that_is_drawn_as_its_source():
    label = r"{A\n|+ size\l|+ operator|()\l+ run()\l}"
    source = f'digraph "A" {{ Node1 [shape=box,style=filled,fillcolor=grey60,label="{label}"] }}'
    graph = read(dot(source), "a00001.svg")
    assert (graph.kind, graph.nodes[0].label) == ("class", "A")
    assert graph.nodes[0].members == ("+ size", "+ operator|()", "+ run()")


def test_plain_graphs_follow_their_arrows():
    graph = read(dot('digraph { a -> b; c -> d [dir=back]; "x->y" -> "p:q"; e:n -> f:s; g [style=invis]; g -> a }'))
    assert graph.kind == "plain"
    assert edges(graph) == {("a", "b"), ("d", "c"), ("x->y", "p:q"), ("e", "f"), ("g", "a")}


def test_an_undirected_edge_is_the_same_either_way():
    assert edges(read(dot("graph { a -- b }"))) == edges(read(dot("graph { b -- a }"))) == {("a", "b")}


def test_clusters_are_not_nodes():
    assert [node.label for node in read(dot('digraph { subgraph cluster_x { label="x"; a } }')).nodes] == ["a"]


def test_a_table_is_named_by_its_first_cell():
    link = "posts:w -> users:id:e [dir=back,arrowtail=crowodot]"
    table = '<<table><tr><td>users</td></tr><tr><td port="id">id</td><td>int</td></tr><tr><td>name</td></tr></table>>'
    graph = read(dot(f"digraph {{ users [shape=none,label={table}]; {link} }}"))
    assert (graph.nodes[0].label, graph.nodes[0].members) == ("users", ("id int", "name"))
    assert edges(graph) == {("posts", "users")}


def test_namespace_prefixes():
    prefixed = re.sub(r"<(/?)(?=[a-z])", r"<\1ns0:", dot("digraph { a -> b }")).replace("xmlns=", "xmlns:ns0=")
    assert edges(read(prefixed)) == {("a", "b")}


@pytest.mark.parametrize(
    "saved",
    [
        INCLUDE_GRAPH.replace("\n", "\r\n").encode(),
        INCLUDE_GRAPH.encode("utf-8-sig"),
        INCLUDE_GRAPH.encode("utf-16"),
        b"\n\n" + INCLUDE_GRAPH.encode(),
        INCLUDE_GRAPH.replace('xlink:title=" "', 'xlink:title="a & b&nbsp;\x01"').encode(),
    ],
    ids=["crlf", "bom", "utf-16", "blank lines", "slips of Graphviz"],
)
def test_files_as_they_are_saved(saved):
    assert read(saved, NAME) == read(INCLUDE_GRAPH, NAME)


def test_entities_are_never_loaded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    declared = f'<!DOCTYPE svg [<!ENTITY leak SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    text = re.sub(r"<!DOCTYPE[^>]*>", declared, dot("digraph { a }")).replace(">a</text>", ">a&leak;b</text>")
    assert read(text).nodes[0].label == "a&leak;b"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (INCLUDE_GRAPH[: len(INCLUDE_GRAPH) // 2], "not well-formed"),
        ("", "not well-formed"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
        ('<svg xmlns="http://www.w3.org/2000/svg"><path d="M0,0"/></svg>', "no Graphviz nodes"),
        (re.sub("<title>.*?</title>", "", INCLUDE_GRAPH), "minified"),
        (INCLUDE_GRAPH.replace("cmath<", "cmäth<").encode("latin-1"), "not UTF-8"),
        (INCLUDE_GRAPH.replace("<title>Node2<", "<title>Node99<"), "does not hold"),
        (INCLUDE_GRAPH.replace('points="', 'points="nan,inf '), "not a number"),
        ("<svg>" + "<g>" * 300 + "</g>" * 300 + "</svg>", "not well-formed"),
        ('<svg><g class="graph">' + '<g id="n" class="node"/>' * (MAX_NODES + 1) + "</g></svg>", "over the limit"),
        (INCLUDE_GRAPH.replace("</svg>", "<g/>" * MAX_GRAPH_MARKUP + "</svg>"), "tags, attributes and entities"),
    ],
    ids=lambda value: value if len(value) < 20 else "text",
)
def test_a_broken_graph_is_unreadable(text, reason):
    outline = read(text, NAME)
    assert isinstance(outline, Unread)
    assert outline.status == "unreadable"
    assert reason in outline.reason


def test_icons_and_source_maps_are_no_graphs():
    assert read('<svg xmlns="http://www.w3.org/2000/svg"><path d="M0,0"/></svg>', "logo.svg") is None
    assert read('{"version": 3}', "bundle.map") is None
    assert isinstance(read(INCLUDE_GRAPH, "logo.svg"), Graph)


def test_a_label_of_line_breaks_alone(tmp_path):
    graph = (INTERACTIVE / next(INTERACTIVE.glob("*Polygon__coll__graph.svg")).name).read_text()
    for side, text in (("a", graph), ("b", re.sub(r"<title>[\w:]*Polygon<", "<title>\n<", graph))):
        write_folder(tmp_path / side, {"classA__coll__graph.svg": text})
    assert len(docdiff.compare(tmp_path / "a", tmp_path / "b").graphs) == 1
