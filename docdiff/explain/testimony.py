"""What one graph says about relations: those that it shows, and the entities of which it shows all."""

from collections.abc import Iterable, Set

from msgspec import Struct

from docdiff.diffing.view import INCOMING, lineage
from docdiff.explain.facts import Fact, Fan
from docdiff.identity.build import SiteGraph
from docdiff.identity.entity_map import NodeIds
from docdiff.identity.grouping import Way
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Graph, GraphKind

RELATIONS_DRAWN: dict[GraphKind, tuple[RelationKind, ...]] = {
    "include": ("includes",),
    "included-by": ("includes",),
    "call": ("calls",),
    "caller": ("calls",),
    "directory": ("depends",),
    "inheritance": ("inherits",),
    "hierarchy": ("inherits",),
    "class": ("inherits",),
    "collaboration": ("inherits", "uses"),
}


class Testimony(Struct, frozen=True):
    facts: Set[Fact]
    possible: Set[Fact] = frozenset()
    """Both readings of each edge whose style is not visible."""


def testify(site_graph: SiteGraph, ids: NodeIds) -> Testimony:
    graph = site_graph.graph
    assert graph
    kinds = RELATIONS_DRAWN[site_graph.kind]
    if site_graph.family != "class":
        kind = kinds[0]
        return Testimony(
            {Fact(kind, tail, head) for edge in graph.edges if (tail := ids[edge.tail]) and (head := ids[edge.head])}
        )
    facts, possible = set(), set()
    for edge in graph.edges:
        tail, head = ids[edge.tail], ids[edge.head]
        # The relations of a template's instance only repeat the template's, and an unlinked class is not ours.
        if not tail or not head or edge.style == "template" or tail.arguments or tail.unlinked:
            continue
        if edge.style is None and len(kinds) > 1:
            possible |= {Fact("inherits", tail, head), Fact("uses", tail, head)}
        else:
            facts.add(Fact("uses" if edge.style == "usage" else "inherits", tail, head))
    return Testimony(facts, possible)


def ways_listed(kind: GraphKind) -> tuple[Way, ...]:
    """The directions in which a graph of this kind follows relations."""
    return ("out", "in") if kind == "inheritance" else ("in",) if kind in INCOMING else ("out",)


def fully_listed(site_graph: SiteGraph, ids: NodeIds, node_limit: int) -> dict[Fan, bool]:
    """For each entity whose relations are all drawn, whether all their other ends have names too."""
    graph, kind, subject = site_graph.graph, site_graph.kind, site_graph.subject
    assert graph
    if not graph.edges_known:
        return {}
    if kind == "directory":
        return {
            Fan("depends", "out", entity): True
            for entity, node in zip(ids, graph.nodes, strict=True)
            if entity and subject and node.name == subject.link
        }
    listed: dict[Fan, bool] = {}
    for way in ways_listed(kind):
        outgoing = way == "out"
        ends = [(edge.tail, edge.head) if outgoing else (edge.head, edge.tail) for edge in graph.edges]
        nameless = {near for near, far in ends if ids[far] is None}
        expanded = _expanded(graph, kind, outgoing)
        if site_graph.family == "class" and room_taken(graph) >= node_limit and _stops_at_root(graph, outgoing):
            expanded = [index for index in expanded if index != graph.root]
        for index in expanded:
            if entity := ids[index]:
                listed |= {Fan(relation, way, entity): index not in nameless for relation in RELATIONS_DRAWN[kind]}
    return listed


def room_taken(graph: Graph) -> int:
    """Of the limit on nodes. An inheritance graph counts its root twice, once for each direction."""
    return len(graph.nodes) + (graph.kind == "inheritance")


def is_lone_root(graph: Graph) -> bool:
    """Only a UML box is drawn for its own sake. Any other root has neighbours, so the limit left no room for them.

    A map does not show which of the two it is, and so counts as the second.
    """
    return graph.whole and len(graph.nodes) == 1 and not graph.nodes[0].compartments


def _expanded(graph: Graph, kind: GraphKind, outgoing: bool) -> list[int]:
    """The nodes that Doxygen followed and did not truncate. An unlinked one looks the same either way."""
    candidates: Iterable[int] = range(len(graph.nodes))
    if kind == "inheritance":
        candidates = lineage(graph.edges, graph.root, outgoing)
    return [
        index
        for index in candidates
        if index == graph.root
        or (((node := graph.nodes[index]).truncated is False or kind == "hierarchy") and node.href is not None)
    ]


def _stops_at_root(graph: Graph, outgoing: bool) -> bool:
    """A root is never marked as truncated, and a full class graph is drawn even if that hides some of its neighbours.

    Graphs fill breadth first, so a node two steps away proves that none is hidden.
    """
    ends = ((edge.tail, edge.head) if outgoing else (edge.head, edge.tail) for edge in graph.edges)
    neighbours = {far for near, far in ends if near == graph.root}
    if not neighbours:
        # The two directions take turns, so only the smallest graph has no room for one of them.
        return len(graph.nodes) <= 2 and (graph.kind != "collaboration" or is_lone_root(graph))
    return lineage(graph.edges, graph.root, outgoing) <= {graph.root, *neighbours}
