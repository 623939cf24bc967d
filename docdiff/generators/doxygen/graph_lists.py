"""Tells of which nodes one of Doxygen's graphs shows all relations. It truncates some, and does not follow others."""

from collections.abc import Iterable, Iterator

from docdiff.inventory.fragment import Extent
from docdiff.inventory.graphs import DrawnList, SiteGraph, ways_followed
from docdiff.model.graph import Graph, GraphKind, inheritance_line

_ROUNDING = 2
"""So many pixels may lie between the middles of boxes that Graphviz lined up."""


def lists_in(site_graph: SiteGraph, node_limit: int) -> Iterator[DrawnList]:
    graph, kind = site_graph.graph, site_graph.kind
    assert graph
    is_full = site_graph.family == "class" and _room_taken(graph) >= node_limit
    if not graph.edges_known:
        yield from _bases_by_rows(graph, kind, is_full)
    elif kind == "directory":
        own = site_graph.subject and site_graph.subject.link
        yield from (DrawnList(index, "out") for index, node in enumerate(graph.nodes) if node.name == own)
    else:
        for way in ways_followed(kind):
            hides_at_root = is_full and _stops_at_root(graph, way == "out")
            followed = _followed(graph, kind, way == "out")
            yield from (DrawnList(index, way) for index in followed if index != graph.root or not hides_at_root)


def is_lone_root(graph: Graph) -> bool:
    """Tell whether the limit on nodes left no room for the root's neighbours.

    Only a UML box is drawn for its own sake. A map does not show whether its root is one, and so counts as full.
    """
    return graph.whole and len(graph.nodes) == 1 and not graph.nodes[0].compartments


def _room_taken(graph: Graph) -> int:
    """Return its share of the limit on nodes. An inheritance graph counts its root once for each direction."""
    return len(graph.nodes) + (graph.kind == "inheritance")


def _followed(graph: Graph, kind: GraphKind, outgoing: bool) -> list[int]:
    """Return the nodes that Doxygen followed and did not truncate. An unlinked one looks the same either way."""
    candidates: Iterable[int] = range(len(graph.nodes))
    if kind == "inheritance":
        candidates = inheritance_line(graph.edges, graph.root, outgoing)
    return [
        index
        for index in candidates
        if index == graph.root
        or (((node := graph.nodes[index]).truncated is False or kind == "hierarchy") and node.href is not None)
    ]


def _stops_at_root(graph: Graph, outgoing: bool) -> bool:
    """Tell whether a full graph may hide some neighbours of its root, which is never marked as truncated.

    Graphs fill breadth first, so a node two steps away proves that none is hidden.
    """
    ends = ((edge.tail, edge.head) if outgoing else (edge.head, edge.tail) for edge in graph.edges)
    neighbours = {far for near, far in ends if near == graph.root}
    if not neighbours:
        # The two directions take turns, so only the smallest graph has no room for one of them.
        return len(graph.nodes) <= 2 and (graph.kind != "collaboration" or is_lone_root(graph))
    return inheritance_line(graph.edges, graph.root, outgoing) <= {graph.root, *neighbours}


def _bases_by_rows(graph: Graph, kind: GraphKind, is_full: bool) -> Iterator[DrawnList]:
    """Read the root's bases from a map without edges. A collaboration graph at least rules some out."""
    if kind not in ("inheritance", "collaboration") or not graph.whole or (graph.all_nodes and len(graph.nodes) == 1):
        return
    linked = {index for index, node in enumerate(graph.nodes) if node.href}
    rows = _rows_above_root(graph) if kind == "inheritance" else None
    nearest, *further = [[], linked] if rows is None else rows or [[]]
    implied, possible = linked.intersection(nearest), linked.intersection(index for row in further for index in row)
    yield DrawnList(graph.root, "out", Extent.SOME if is_full else Extent.LINKED, tuple(implied), tuple(possible))


def _rows_above_root(graph: Graph) -> list[list[int]] | None:
    """Return the rows above the root, nearest first. An inheritance graph has only ancestors there."""
    boxes = [node.box for node in graph.nodes if node.box]
    if graph.root is None or not graph.all_nodes or len(boxes) != len(graph.nodes):
        return None
    root, others = boxes[graph.root], [index for index in range(len(boxes)) if index != graph.root]
    # A wide graph is drawn from left to right. Either way, the root has its row to itself, and the boxes of
    # a row have their middles on one line.
    layouts = []
    for axis in (1, 0):
        if not any(boxes[i][axis] < root[axis + 2] and root[axis] < boxes[i][axis + 2] for i in others):
            rows: list[list[int]] = []
            for index in sorted(others, key=lambda index: -boxes[index][axis + 2]):
                if not rows or boxes[index][axis + 2] <= boxes[rows[-1][0]][axis]:
                    rows.append([])
                rows[-1].append(index)
            middles = ([(boxes[index][axis] + boxes[index][axis + 2]) / 2 for index in row] for row in rows)
            if all(max(own) - min(own) <= _ROUNDING for own in middles):
                layouts.append((len(rows), [row for row in rows if boxes[row[0]][axis] < root[axis]]))
    layouts.sort(key=lambda layout: layout[0])
    is_clear = len(layouts) == 1 or (len(layouts) == 2 and layouts[0][0] < layouts[1][0])
    return layouts[0][1] if is_clear else None
