"""Finds the edges that came or went only because a graph shows no more than what lies near its root."""

from collections.abc import Collection, Mapping

from docdiff.comparing.graphs.refs import Ends
from docdiff.model.graph import INCOMING, UNROOTED, Graph, inheritance_line


def out_of_view(edges: Collection[Ends], graph: Graph, other: Graph, partners: Mapping[int, int]) -> set[Ends]:
    """Return those of the edges that the other side would not draw, whether or not their relations hold there."""
    if not edges or other.kind in UNROOTED or other.kind == "group":
        return set()
    # A map does not mark truncated nodes. But a graph that has lost a node without shrinking may be full.
    may_be_full = len(other.nodes) >= len(graph.nodes)

    def is_drawn_from(near: int, far: int, followed: Collection[int]) -> bool:
        index = partners.get(near)
        if index is None or index not in followed:
            return False
        truncated = other.nodes[index].truncated
        return far in partners or not (may_be_full if truncated is None else truncated)

    outwards, inwards = _followed(other, outgoing=True), _followed(other, outgoing=False)
    return {
        (tail, head)
        for tail, head in edges
        if not is_drawn_from(tail, head, outwards) and not is_drawn_from(head, tail, inwards)
    }


def _followed(graph: Graph, outgoing: bool) -> Collection[int]:
    if graph.kind == "inheritance" and graph.root is not None and graph.whole:
        return inheritance_line(graph.edges, graph.root, outgoing)
    is_followed = graph.kind in ("inheritance", "class") or outgoing != (graph.kind in INCOMING)
    return range(len(graph.nodes)) if is_followed else ()
