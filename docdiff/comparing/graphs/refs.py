"""Describes nodes and edges as a report refers to them, so that a reader can find each in the picture."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from msgspec import Struct

from docdiff.comparing.graphs.layout import places_of
from docdiff.model.change import EdgeRef, NodeRef, Place
from docdiff.model.graph import Graph

Ends = tuple[int, int]
_ANCHOR_LENGTH = 8


def shared_labels(*groups: Iterable[str | None]) -> set[str]:
    """Return the labels that occur more than once in any one of the groups."""
    return {label for labels in groups for label, times in Counter(labels).items() if label and times > 1}


class Refs(Struct, frozen=True):
    graph: Graph
    shared: Collection[str]
    """Holds the labels that alone do not tell which node is meant."""
    path: Callable[[int], str | None]
    """Gives the full path of a node that is a file."""

    def nodes(self, indexes: Collection[int], *, placed: bool = False) -> tuple[NodeRef, ...]:
        """Describe some nodes, sorted by label. With `placed`, a node that has no label says where it is drawn."""
        places = places_of(self.graph, {index for index in indexes if placed and self.graph.nodes[index].label is None})
        refs = (self._node(index, places.get(index)) for index in indexes)
        return tuple(sorted(refs, key=lambda node: (node.label or "", node.id)))

    def edges(self, edges: Iterable[Ends], out_of_view: Collection[Ends] = ()) -> tuple[EdgeRef, ...]:
        nodes = self.graph.nodes
        refs = (
            EdgeRef(
                nodes[tail].label, nodes[head].label, self._name(tail), self._name(head), (tail, head) in out_of_view
            )
            for tail, head in edges
        )
        return tuple(sorted(refs, key=lambda edge: (edge.tail or "", edge.head or "")))

    def _node(self, index: int, place: Place | None) -> NodeRef:
        node = self.graph.nodes[index]
        return NodeRef(
            node.id, node.label, node.href, self._name(index), index == self.graph.root, bool(node.truncated), place
        )

    def _name(self, index: int) -> str | None:
        node = self.graph.nodes[index]
        if node.label not in self.shared:
            return None
        page, _, anchor = (node.href or "").partition("#")
        sign = f"#{anchor[:_ANCHOR_LENGTH]}" if anchor else page or node.name or node.id
        return self.path(index) or f"{node.label} ({sign})"
