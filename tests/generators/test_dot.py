"""Graphs in the dot language."""

import subprocess

import pytest
from support.doxygen import document
from support.folders import write_files
from support.programs import need
from support.repository import Repository
from support.sites import build_both, facts, includes

import docdiff
from docdiff import InputError, Settings
from docdiff.generators.outline import outline_file

LIBRARY = {
    "io/base.h": "#include <vector>\nclass Base { public: virtual ~Base(); };\n",
    "ui/box.h": '#include "../io/base.h"\ntemplate <class T> class Box { public: T value;\n'
    "int size() { return count(); }\n"
    "int count() { return 1; } bool operator|(int); int a_member_whose_name_is_long_enough_to_be_wrapped; };\n"
    "class Panel : protected Box<int>, private Base { public: Base first, second; };\n",
}
PYREVERSE = """digraph "classes" {
rankdir=BT
charset="utf-8"
"tide.Sea" [color="black", label=<{Sea|depth : int<br ALIGN="LEFT"/>|ebb(): None<br ALIGN="LEFT"/>}>, shape="record"];
"tide.Bay" [color="black", label=<{Bay|<br ALIGN="LEFT"/>|}>, shape="record", style="solid"];
"tide.Bay" -> "tide.Sea" [arrowhead="empty", arrowtail="none"];
}
"""


def meaning(graph):
    assert not hasattr(graph, "reason"), graph
    nodes = [(node.label, node.href, node.members, node.truncated) for node in graph.nodes]
    edges = sorted((nodes[edge.tail][0], nodes[edge.head][0], edge.style or "", edge.label) for edge in graph.edges)
    return graph.kind, graph.title, sorted(nodes, key=str), edges, graph.root is not None and nodes[graph.root]


@pytest.mark.parametrize("options", [{"DOT_GRAPH_MAX_NODES": 3}, {"UML_LOOK": True}, {"SHORT_NAMES": True}], ids=str)
def test_a_dot_file_of_doxygen_reads_as_its_svg_does(tmp_path, options):
    site = document(LIBRARY, tmp_path, DOT_CLEANUP=False, CALL_GRAPH=True, TEMPLATE_RELATIONS=True, **options)
    sources = [path for path in site.glob("*.dot") if path.stem != "graph_legend"]
    assert len(sources) > 8
    for path in sources:
        source, drawn = (outline_file(each.name, each.read_bytes()) for each in (path, path.with_suffix(".svg")))
        assert meaning(source) == meaning(drawn), path.name
        assert all(node.box is None for node in source.nodes)


@pytest.mark.parametrize(
    "text",
    [
        PYREVERSE,
        'digraph G { node [label="\\N!"]; a -> {b c} -> d [label="x\\ny"]; node [label=z]; e; b -> e [dir=back] }',
        'strict graph { /* a -- z */ b -- a; a -- b; "say \\"hi\\"" -- 1.5 [style=dashed] // done\n}',
        'digraph { subgraph cluster_x { label="In"; node [shape=record]; a [label="<p> one|two \\| 2"] } a:p -> b }',
        'digraph { "std::map" -> "a->b"; nodes -> edge_1; hidden [style=invis]; c [label="R&amp;D" + " lab"] }',
        "digraph { label=All; subgraph cluster_a { a } subgraph cluster_empty { label=None } }",
        'digraph { subgraph Cluster_a { label="\\G"; subgraph cluster_b { a } } label=Later }',
        'digraph { a [href="h.html" URL="u.html"]; 1a -> 2.5.5 }',
        r'digraph { "a\nb" -> c; c [xlabel=X]; d [shape=point label=none]; r [shape=record label="{two  spaces|z}"] }',
        "digraph { subgraph cluster_a { label=Hidden; style=invis; a } }",
        "digraph { t [label=<<table><tr><td>users</td></tr><tr><td>id</td><td>int</td></tr></table>>] }",
    ],
)
def test_any_dot_file_reads_as_graphviz_draws_it(text):
    svg = subprocess.run([need("dot"), "-Tsvg"], input=text.encode(), capture_output=True, check=True).stdout
    source, drawn = outline_file("g.gv", text.encode()), outline_file("g.svg", svg)
    assert (meaning(source), source.captions) == (meaning(drawn), drawn.captions)


def test_a_site_without_its_pictures_still_shows_the_change(tmp_path):
    sources = {"a.h": includes("vector"), "b.h": includes("a.h")}
    before, after = build_both(tmp_path, sources, {"a.h": includes("vector", "map")}, DOT_CLEANUP=False)
    for path in [*after.glob("*incl.svg"), *after.glob("*.map")]:
        path.unlink()
    report = docdiff.compare(before, after, settings=Settings(fail_on=("broken-site",)))
    faults = {("unrendered_graphs", "added", ""), ("broken_build", "added", "pictures")}
    assert facts(report) == {("includes", "added", "a.h", "map"), *faults}
    assert (report.gates[0].outcome, any(graph.nodes_moved for graph in report.graphs)) == ("tripped", False)


def test_two_files_or_a_folder_or_a_patch(tmp_path):
    edited = PYREVERSE.replace('none"];', 'none"];\n"tide.Sea" -> "tide.Ocean";').replace("depth", "height")
    write_files(tmp_path, {"a/classes.dot": PYREVERSE, "b/classes.dot": edited, "b/letter.dot": b"\xd0\xcf\x11\xe0"})
    repository = Repository(tmp_path / "repository")
    for side in "ab":
        repository.commit({"uml": tmp_path / side})
    write_files(tmp_path, {f"{n}.patch": repository.git("show", f"-U{n}", "--", "*classes.dot") for n in (0, 9)})
    for inputs in (["a/classes.dot", "b/classes.dot"], ["a", "b"], ["9.patch"]):
        report, drawings = docdiff.compare_and_draw(*(tmp_path / name for name in inputs))
        [graph] = report.graphs
        assert (graph.witness, [(edge.tail, edge.head) for edge in graph.edges_added]) == (
            "dot",
            [("Sea", "tide.Ocean")],
        )
        assert 0 in drawings.packed
    assert docdiff.compare(tmp_path / "0.patch").verdict == "incomplete"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"digraph {\na -> b;\nc ->", "not valid dot, at line 3"),
        (b"digraph { a } trailing", "not valid dot"),
        (b"digraph { a } digraph { b }", "more than one graph"),
        (b'digraph { a [label="caf\xe9"] }', "not UTF-8"),
        (b"digraph {\na -- b }", "not valid dot, at line 2"),
        (b'digraph {\na [label="open] }\n', "not valid dot, at line 2"),
        (b"digraph {" + b"subgraph {" * 400 + b"a" + b"}" * 401, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        docdiff.compare(write_files(tmp_path, {"g.dot": content}) / "g.dot")
