"""Says once what is new to all the changed graphs that no known generator drew. Their edges are no relations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from docdiff.comparing.comparison import paths_of
from docdiff.comparing.confirm import Circumstances, Claim, confirm
from docdiff.comparing.findings.relations import MOST_LINKS
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.model.finding import Link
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
    change = side.change
    elsewhere: set[tuple[str | None, ...]] = set()
    as_drawn: dict[Labels, tuple[str | None, ...]] = {}
    found: dict[Labels, list[PairDiff]] = defaultdict(list)
    for diff in diffs:
        other, graph = diff.pair[side.other], diff.change
        if other and other.graph:
            labels = [node.label for node in other.graph.nodes]
            elsewhere.update(
                ((label,) for label in labels), ((labels[e.tail], labels[e.head]) for e in other.graph.edges)
            )
        nodes, edges = (
            (graph.nodes_added, graph.edges_added) if side is AFTER else (graph.nodes_removed, graph.edges_removed)
        )
        drawn: dict[Labels, tuple[str | None, ...]] = {(n.name or n.label or "",): (n.label,) for n in nodes}
        drawn |= {(e.tail_name or e.tail or "", e.head_name or e.head or ""): (e.tail, e.head) for e in edges}
        as_drawn |= drawn
        for ends in drawn:
            found[ends].append(diff)
    news = [
        ends
        for ends in sorted(found)
        if all(ends) and as_drawn[ends] not in elsewhere and any(d.change.status == "structural" for d in found[ends])
    ]
    links: dict[str, list[Link]] = {ends[0]: [] for ends in news if len(ends) == 1}
    for ends in news:
        for end in links.keys() & ends if len(ends) > 1 else ():
            links[end].append(Link(ends[0], ends[1], change))
    for ends in news:
        statement: Statement
        if len(ends) == 1:
            statement = NodeCameOrWent(change, ends[0], neighbourhood=tuple(links[ends[0]][:MOST_LINKS]))
        elif links.keys().isdisjoint(ends):
            statement = EdgeCameOrWent(change, ends[0], ends[1], neighbourhood=(Link(ends[0], ends[1], change),))
        else:
            continue
        is_exact = any(diff.change.exact for diff in found[ends])
        [proof] = confirm([Claim(gap=None if is_exact else "a graph is only partly known")], Circumstances())
        yield replace(
            proof.stamp(statement),
            graphs=paths_of(found[ends]),
            sites=tuple(sorted({diff.change.site for diff in found[ends]})),
        )
