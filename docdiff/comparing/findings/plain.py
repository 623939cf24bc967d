"""Says once what is new to all the changed graphs that no known generator drew. Their edges are no relations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from docdiff.comparing.comparison import paths_of
from docdiff.comparing.confirm import Circumstances, Claim, confirm
from docdiff.comparing.findings.relations import MOST_LINKS
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.model.change import GraphChange
from docdiff.model.finding import Link
from docdiff.model.graph import Graph
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.model.statements import Statement
from docdiff.model.statements.software import EdgeCameOrWent, NodeCameOrWent

Labels = tuple[str, ...]
"""One for a node, two for an edge. A label that nodes share gives way to their names."""


def explain_plain_graphs(diffs: Iterable[PairDiff]) -> Iterator[Statement]:
    plain = [diff for diff in diffs if diff.change.kind == "plain"]
    if any(diff.change.status == "structural" for diff in plain):
        yield from _news(plain, AFTER)
        yield from _news(plain, BEFORE)


def _news(diffs: list[PairDiff], side: Side) -> Iterator[Statement]:
    """Yield the nodes and edges that only one side draws. The edges of such a node are told with it."""
    found, change = _only_drawn_on(diffs, side), side.change
    edges = [Link(ends[0], ends[1], change) for ends in found if len(ends) == 2]
    links: dict[str, list[Link]] = {ends[0]: [] for ends in found if len(ends) == 1}
    for edge in edges:
        for end in links.keys() & {edge.tail, edge.head}:
            links[end].append(edge)
    for ends, showing in found.items():
        statement: Statement
        if len(ends) == 1:
            statement = NodeCameOrWent(change, ends[0], neighbourhood=tuple(links[ends[0]][:MOST_LINKS]))
        elif links.keys().isdisjoint(ends):
            statement = EdgeCameOrWent(change, ends[0], ends[1], neighbourhood=(Link(ends[0], ends[1], change),))
        else:
            continue
        is_exact = any(diff.change.exact for diff in showing)
        [proof] = confirm([Claim(gap=None if is_exact else "a graph is only partly known")], Circumstances())
        sites = tuple(sorted({diff.change.site for diff in showing}))
        yield replace(proof.stamp(statement), graphs=paths_of(showing), sites=sites)


def _only_drawn_on(diffs: list[PairDiff], side: Side) -> dict[Labels, list[PairDiff]]:
    """Return what a graph of one side has and no changed graph of the other draws, with the graphs that show it."""
    elsewhere = {labels for diff in diffs if (other := diff.pair[side.other]) for labels in _all_labels(other.graph)}
    found: dict[Labels, list[PairDiff]] = defaultdict(list)
    for diff in diffs:
        for ends, labels in _differences(diff.change, side).items():
            if all(ends) and labels not in elsewhere:
                found[ends].append(diff)
    return {ends: found[ends] for ends in sorted(found) if any(d.change.status == "structural" for d in found[ends])}


def _all_labels(graph: Graph | None) -> Iterator[tuple[str | None, ...]]:
    if graph:
        yield from ((node.label,) for node in graph.nodes)
        yield from ((graph.nodes[edge.tail].label, graph.nodes[edge.head].label) for edge in graph.edges)


def _differences(change: GraphChange, side: Side) -> dict[Labels, tuple[str | None, ...]]:
    """Return the nodes and edges that only one side of a graph has, each with its labels as they are drawn."""
    nodes = change.nodes_added if side is AFTER else change.nodes_removed
    edges = change.edges_added if side is AFTER else change.edges_removed
    drawn: dict[Labels, tuple[str | None, ...]] = {(n.name or n.label or "",): (n.label,) for n in nodes}
    return drawn | {(e.tail_name or e.tail or "", e.head_name or e.head or ""): (e.tail, e.head) for e in edges}
