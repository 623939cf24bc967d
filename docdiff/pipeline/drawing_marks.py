"""Makes one drawing of the two sides of a graph, and marks in it only what the change lists."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.figures import Figures, is_sane
from docdiff.generators.sites import LONE_FILES
from docdiff.model.change import EdgeRef, GraphChange, NodeMove, NodeRef
from docdiff.model.drawing import Drawing, DrawnEdge, DrawnNode, Figure, Mark
from docdiff.model.graph import Edge, Graph, Node

Pair = tuple[int | None, int | None]
"""An index before and an index after."""
Details = Mapping[tuple[str | None, ...], Sequence[int]]


class DrawnSide(Struct, frozen=True):
    graph: Graph
    figures: Figures | None

    def node(self, index: int, listed: Mapping[str, str | None]) -> Figure:
        """Return a node's drawing. `listed` holds the change's labels by id, some of which the hunks hide."""
        node = self.graph.nodes[index]
        label = node.label
        if label is None:
            label = (listed.get(node.id) if node.id else None) or (node.href and LONE_FILES.subject_at(node.href).name)
        box = tuple(round(value, 1) for value in node.box) if node.box and is_sane(node.box) else None
        return replace(self.figures.nodes[index] if self.figures else Figure(), box=box, label=label)

    def edge(self, index: int) -> Figure:
        return self.figures.edges[index] if self.figures else Figure()

    @property
    def backdrop(self) -> Figure:
        return self.figures.backdrop if self.figures else Figure()


_NOTHING = DrawnSide(Graph("plain", "svg", None, (), ()), None)


def combine(
    before: DrawnSide | None, after: DrawnSide | None, partners: Mapping[int, int], change: GraphChange
) -> Drawing:
    old, new = before or _NOTHING, after or _NOTHING
    origins = {to: start for start, to in partners.items()}
    pairs: list[Pair] = [(origins.get(index), index) for index in range(len(new.graph.nodes))]
    pairs += [(index, None) for index in range(len(old.graph.nodes)) if index not in partners]
    details = _detail_indexes(change)
    nodes = list(_nodes(old, new, pairs, change, details))
    places = {start: place for place, (start, _) in enumerate(pairs) if start is not None}
    edges = list(_edges(old, new, places, details))
    _mark_edges(edges, nodes, "added", change.edges_added)
    _mark_edges(edges, nodes, "removed", change.edges_removed)
    sketched = any(side and side.figures is None for side in (before, after))
    partial = any(side.graph.witness == "hunks" for side in (old, new))
    backdrops = before.backdrop if before else None, after.backdrop if after else None
    return Drawing(*backdrops, nodes, edges, sketched, partial)


def _detail_indexes(change: GraphChange) -> Details:
    """Index the changed details by the label of a node, or by the labels of an edge's ends."""
    indexes: dict[tuple[str | None, ...], list[int]] = defaultdict(list)
    for index, detail in enumerate(change.details):
        indexes[(detail.node, detail.to) if detail.kind.startswith("edge") else (detail.node,)].append(index)
    return indexes


def _nodes(
    old: DrawnSide, new: DrawnSide, pairs: list[Pair], change: GraphChange, details: Details
) -> Iterator[DrawnNode]:
    added, removed, moved = _labels(change.nodes_added), _labels(change.nodes_removed), _labels(change.nodes_moved)
    known_after = {**moved, **added}
    for start, to in pairs:
        was = None if start is None else old.graph.nodes[start]
        now = None if to is None else new.graph.nodes[to]
        node = now or was
        assert node
        own = tuple(details.get((now.label,), ())) if was and now and _wording(was) != _wording(now) else ()
        mark: Mark = "changed" if own else ""
        if was is None and node.id in added:
            mark = "added"
        elif now is None and node.id in removed:
            mark = "removed"
        yield DrawnNode(
            None if start is None else old.node(start, removed),
            None if to is None else new.node(to, known_after),
            node.href,
            mark,
            root=to == new.graph.root if now else start == old.graph.root,
            truncated=bool(node.truncated),
            moved=bool(was and now and now.box and now.id in moved),
            details=own,
        )


def _labels(nodes: Iterable[NodeRef | NodeMove]) -> dict[str, str | None]:
    return {node.id: node.label for node in nodes}


def _wording(node: Node) -> tuple[object, ...]:
    """Return what a detail is about. Overloads share a label, so it belongs only to the one in which this differs."""
    return node.label, node.href is None, node.members, node.truncated


def _edges(old: DrawnSide, new: DrawnSide, places: Mapping[int, int], details: Details) -> Iterator[DrawnEdge]:
    for start, to in _edge_pairs(old.graph.edges, new.graph.edges, places):
        before = None if start is None else old.edge(start)
        if to is None:
            assert start is not None
            yield DrawnEdge(places[old.graph.edges[start].tail], places[old.graph.edges[start].head], before)
            continue
        edge, nodes = new.graph.edges[to], new.graph.nodes
        restyled = start is not None and old.graph.edges[start].appearance != edge.appearance
        own = tuple(details.get((nodes[edge.tail].label, nodes[edge.head].label), ())) if restyled else ()
        yield DrawnEdge(edge.tail, edge.head, before, new.edge(to), "changed" if own else "", own)


def _edge_pairs(olds: Sequence[Edge], news: Sequence[Edge], places: Mapping[int, int]) -> list[Pair]:
    """Pair the edges between the same two nodes. Of parallel ones, those that look alike pair first."""
    origins: dict[int, int] = {}
    for by_look in (True, False):
        taken = set(origins.values())
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for index, edge in enumerate(olds):
            if index not in taken:
                waiting[places[edge.tail], places[edge.head], by_look and edge.appearance].append(index)
        for index, edge in enumerate(news):
            if index not in origins and (queue := waiting.get((edge.tail, edge.head, by_look and edge.appearance))):
                origins[index] = queue.popleft()
    gone = sorted(set(range(len(olds))).difference(origins.values()))
    return [*((origins.get(index), index) for index in range(len(news))), *((index, None) for index in gone)]


def _mark_edges(edges: list[DrawnEdge], nodes: list[DrawnNode], mark: Mark, listed: Sequence[EdgeRef]) -> None:
    """Mark the edges that the change lists. One that only one side shows may be hidden on the other."""
    one_sided = [i for i, edge in enumerate(edges) if (edge.before if mark == "added" else edge.after) is None]
    with_node = [i for i in one_sided if mark in (nodes[edges[i].tail].mark, nodes[edges[i].head].mark)]
    labels = [side and side.label for side in (node.after if mark == "added" else node.before for node in nodes)]
    in_view = {(edge.tail, edge.head) for edge in listed if not edge.out_of_view}
    hidden = {(edge.tail, edge.head) for edge in listed} - in_view
    for index in one_sided if len(one_sided) == len(listed) else with_node if listed else ():
        edge = edges[index]
        edges[index] = replace(edge, mark=mark, out_of_view=(labels[edge.tail], labels[edge.head]) in hidden)
