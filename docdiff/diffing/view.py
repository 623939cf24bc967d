"""A graph shows only what lies near its root. An edge can come and go for that reason alone."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from docdiff.diffing.refs import Ends
from docdiff.model.graph import UNROOTED, Edge, Graph, GraphKind

INCOMING: tuple[GraphKind, ...] = ("included-by", "caller")


def out_of_view(edges: Collection[Ends], graph: Graph, other: Graph, partners: Mapping[int, int]) -> set[Ends]:
    """Those of the graph's edges that the other side would not draw, whether or not their relations hold there."""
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
        return lineage(graph.edges, graph.root, outgoing)
    is_followed = graph.kind in ("inheritance", "class") or outgoing != (graph.kind in INCOMING)
    return range(len(graph.nodes)) if is_followed else ()


def lineage(edges: Sequence[Edge], root: int | None, upwards: bool) -> set[int]:
    """An inheritance graph shows all bases only for its root and the root's ancestors, and likewise downwards."""
    steps = defaultdict(list)
    for edge in edges:
        if edge.style != "template":
            steps[edge.tail if upwards else edge.head].append(edge.head if upwards else edge.tail)
    pending = [] if root is None else [root]
    reached = set(pending)
    while pending:
        further = set(steps[pending.pop()]) - reached
        reached |= further
        pending += further
    return reached
