"""The nodes and edges of a graph by name, and what a new graph shows."""

from collections.abc import Iterator
from typing import NamedTuple

from docdiff.model.change import EdgeRef, GraphChange, NodeRef
from docdiff.model.graph import FAMILIES, GraphKind
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Line, Name, Span, by, count, joined, listed

_LISTED_NEIGHBOURS = 10
_LISTED_NODES = 6


class _Neighbour(NamedTuple):
    """What lies next to the root of a graph that follows one relation."""

    noun: str
    outgoing: bool


_NEIGHBOURS: dict[GraphKind, _Neighbour] = {
    "include": _Neighbour("direct include", outgoing=True),
    "included-by": _Neighbour("direct includer", outgoing=False),
    "call": _Neighbour("direct call", outgoing=True),
    "caller": _Neighbour("direct caller", outgoing=False),
}


def node_noun(graph: GraphChange) -> str:
    return "header" if graph.kind == "include" else FAMILIES[graph.kind]


def node_name(node: NodeRef, names: Names) -> Name:
    if node.label is None:
        return Name(node.href or f"unnamed {node.id}".strip())
    return names.of(node.name or node.label)


def end_name(label: str | None, names: Names) -> Span:
    return "an unnamed node" if label is None else names.of(label)


def edge_ends(edge: EdgeRef, names: Names) -> Line:
    return end_name(_tail(edge), names), " → ", end_name(_head(edge), names)


def what_it_shows(graph: GraphChange, names: Names) -> Line:
    """Return a sentence about a new graph, after a space, or nothing if there is nothing to name."""
    nodes = graph.nodes_added
    others = [node for node in nodes if not node.root]
    if direct := _direct_neighbours(graph):
        # Only an SVG shows whether a node is truncated.
        is_whole = graph.witness in ("svg", "dot") and not any(node.truncated for node in nodes)
        total = f"{'' if is_whole else 'at least '}{count(len(others), FAMILIES[graph.kind])}"
        further = f" and reaches {total} in all" if len(others) > len(direct) else ""
        opening = f" It shows {count(len(direct), _NEIGHBOURS[graph.kind].noun)} ("
        return opening, *listed([names.of(name) for name in direct], _LISTED_NEIGHBOURS), f"){further}."
    named = list(dict.fromkeys(node_name(node, names) for node in others if node.label is not None))
    unnamed = sum(node.label is None for node in others)
    nameless = f", as well as {count(unnamed, 'node')} without a name" if unnamed else ""
    return (" It shows ", *listed(named, _LISTED_NODES), f"{nameless}.") if named and len(nodes) > 1 else ()


def _direct_neighbours(graph: GraphChange) -> list[str]:
    """Return the root's neighbours, or none unless all of them are known by name."""
    root = next((node for node in graph.nodes_added if node.root), None)
    if graph.kind not in _NEIGHBOURS or root is None or (graph.witness == "hunks" and not graph.exact):
        return []
    near, far = (_tail, _head) if _NEIGHBOURS[graph.kind].outgoing else (_head, _tail)
    found = [far(edge) for edge in graph.edges_added if near(edge) == (root.name or root.label)]
    return [] if None in found else list(dict.fromkeys(filter(None, found)))


def contents(graph: GraphChange, names: Names) -> Iterator[Line]:
    """List a graph that only one side has: each node with the heads of its edges, then the nodes without edges."""
    edges = graph.edges_added + graph.edges_removed
    for tail, leaving in by(edges, _tail).items():
        yield end_name(tail, names), " → ", *joined(((end_name(_head(edge), names),) for edge in leaving), ", ")
    ends = {end for edge in edges for end in (_tail(edge), _head(edge))}
    nodes = graph.nodes_added + graph.nodes_removed
    yield from ((node_name(node, names),) for node in nodes if node.label and (node.name or node.label) not in ends)
    if unnamed := sum(node.label is None for node in nodes):
        yield (f"{count(unnamed, 'node')} without a name",)


def _tail(edge: EdgeRef) -> str | None:
    return edge.tail_name or edge.tail


def _head(edge: EdgeRef) -> str | None:
    return edge.head_name or edge.head
