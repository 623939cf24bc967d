import random

import pytest

from docdiff.comparing.graphs.graph_diff import diff_graphs
from docdiff.comparing.graphs.identified import IdentifiedGraph
from docdiff.generators.sites import LONE_FILES
from docdiff.inventory.ids import linked
from docdiff.model.change import GraphChange
from docdiff.model.graph import Edge, Graph, Node

MANY = 5000


def node_id(node):
    key = node.href or node.label
    return key and linked(key)


def diff(before, after, same_source=False):
    sides = (IdentifiedGraph(graph, list(map(node_id, graph.nodes)), LONE_FILES) for graph in (before, after))
    return diff_graphs(*sides, GraphChange("a", "a", "noise"), 5.0, same_source).change


def box(x, y=0.0, width=30.0):
    return x, y, x + width, y + 18


def drawn(labels, pairs=(), boxes=None):
    nodes = tuple(Node(f"node{n}", label, box=boxes[n] if boxes else None) for n, label in enumerate(labels))
    return Graph("call", "svg", None, nodes, tuple(Edge(*pair, "plain") for pair in pairs))


def areas(widths, hrefs=()):
    links = dict(hrefs)
    nodes = (Node(f"node{n}", None, links.get(n), box(n * 100.0, width=width)) for n, width in enumerate(widths))
    return Graph("include", "map", None, tuple(nodes), (), edges_known=False)


def shuffled(graph, rng):
    order = rng.sample(range(len(graph.nodes)), len(graph.nodes))
    place = {old: new for new, old in enumerate(order)}
    return drawn([graph.nodes[old].label for old in order], [(place[e.tail], place[e.head]) for e in graph.edges])


def test_overloads_are_told_apart_by_their_neighbours():
    before = drawn(["main", "f", "f", "x", "y"], [(0, 1), (0, 2), (1, 3), (2, 4)])
    after = drawn(["main", "f", "f", "x", "y", "z"], [(0, 1), (0, 2), (2, 3), (1, 4), (1, 5)])
    change = diff(before, after)
    assert [(edge.tail, edge.head) for edge in change.edges_added] == [("f", "z")]
    assert change.edges_removed == change.nodes_removed == ()


@pytest.mark.parametrize("seed", range(20))
def test_reordering_nodes_that_share_labels_is_noise(seed):
    rng = random.Random(seed)
    graph = drawn(rng.choices("fg", k=14), [(rng.randrange(n), n) for n in range(1, 14)])
    assert diff(graph, shuffled(graph, rng)).status == "noise"


@pytest.mark.parametrize("parent", [lambda n: 0, lambda n: n - 1, lambda n: n // 2], ids=["star", "chain", "tree"])
def test_thousands_of_nodes_with_one_label(parent):
    graph = drawn(["main", *["f"] * MANY], [(parent(n), n) for n in range(1, MANY + 1)])
    assert diff(graph, shuffled(graph, random.Random(1))).status == "noise"


def test_anonymous_areas_match_by_order_and_size_with_jitter():
    change = diff(areas([60, 30, 45, 30], {0: "a.html"}), areas([60, 30.75, 90, 45, 29.25], {0: "a.html"}))
    assert [node.id for node in change.nodes_added] == ["node2"]
    assert (change.status, change.exact, change.edges_known, change.nodes_removed) == ("structural", False, False, ())


def test_thousands_of_anonymous_areas():
    change = diff(areas([30] * MANY), areas([30] * 10 + [90] + [30] * (MANY - 10)))
    assert ([node.id for node in change.nodes_added], change.nodes_removed) == (["node10"], ())


def test_a_map_without_edges_is_unknown_unless_its_source_is_the_same():
    assert diff(areas([30, 45]), areas([30, 45.75])).status == "unknown"
    assert diff(areas([30, 45]), areas([30, 45.75]), same_source=True).status == "layout"


def test_a_checksum_does_not_outweigh_what_is_in_sight():
    assert diff(drawn("ab"), drawn("ab", [(0, 1)]), same_source=True).status == "structural"


def test_a_move_is_measured_against_the_median_shift():
    before = drawn("abcd", boxes=[box(0), box(50), box(100), box(150)])
    change = diff(before, drawn("abcd", boxes=[box(20), box(73), box(120), box(-40)]))
    assert [(move.label, move.dx, move.dy) for move in change.nodes_moved] == [("d", -190, 0)]
    assert (change.status, change.layout.share_moved, change.layout.changed_order) == ("layout", 0.25, 1)
