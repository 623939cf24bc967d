"""Graphs that are not Doxygen's say nothing of relations. What many of them show alike is still said once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from docdiff.model.change import GraphChange
from docdiff.model.finding import Change, Finding, Link


def explain_plain_graphs(changes: Iterable[GraphChange]) -> Iterator[Finding]:
    nodes: dict[tuple[Change, str], list[GraphChange]] = defaultdict(list)
    edges: dict[tuple[Change, str, str], list[GraphChange]] = defaultdict(list)
    for graph in changes:
        if graph.kind != "plain" or graph.status != "structural":
            continue
        sides: tuple[Change, ...] = ("added", "removed")
        for change, node_refs, edge_refs in zip(
            sides, (graph.nodes_added, graph.nodes_removed), (graph.edges_added, graph.edges_removed), strict=True
        ):
            labels = {node.label for node in node_refs}
            for label in filter(None, labels):
                nodes[change, label].append(graph)
            for tail, head in {(edge.tail, edge.head) for edge in edge_refs}:
                if tail and head and labels.isdisjoint((tail, head)):
                    edges[change, tail, head].append(graph)
    for (change, label), graphs in sorted(nodes.items()):
        refs = graphs[0].edges_added if change == "added" else graphs[0].edges_removed
        links = {Link(e.tail, e.head, change) for e in refs if e.tail and e.head and label in (e.tail, e.head)}  # type: ignore[arg-type]
        yield _finding("node", change, label, None, graphs, sorted(links, key=lambda link: (link.tail, link.head))[:12])
    for (change, tail, head), graphs in sorted(edges.items()):
        yield _finding("edge", change, tail, head, graphs, [Link(tail, head, change)])  # type: ignore[arg-type]


def _finding(
    kind: str, change: Change, subject: str, target: str | None, graphs: list[GraphChange], links: list[Link]
) -> Finding:
    confidence = "confirmed" if any(graph.exact for graph in graphs) else "unconfirmed"
    paths, sites = (tuple(sorted(set(values))) for values in ((g.path for g in graphs), (g.site for g in graphs)))
    return Finding(kind, change, subject, target, confidence, paths, sites, neighbourhood=tuple(links))  # type: ignore[arg-type]
