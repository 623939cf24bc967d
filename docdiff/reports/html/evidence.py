"""Finds what shows a finding: its graphs, the clearest first, and a small neighbourhood."""

import re
from collections.abc import Sequence

from docdiff.model.change import SUBSTANTIAL, EdgeRef, GraphChange, NodeRef
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.graph import FAMILIES
from docdiff.reports.wording.graphs import is_call_graph
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import by

_MOST_LINKS = 10
_LINKS_OF_A_SAMPLE = 6
_MOST_HINTS = 40
_NODE_KINDS = (*ENTITY_KINDS, "node")
_NODE_MARKS = {"added": "added", "removed": "removed", "merged": "removed"}


class GraphFinder:
    """Its answers are indexes into the report's graphs."""

    def __init__(self, graphs: Sequence[GraphChange]) -> None:
        self._graphs = graphs
        self._by_path = by(range(len(graphs)), lambda index: graphs[index].path)
        self._by_subject: dict[tuple[str, str | None], list[int]] = by(
            range(len(graphs)), lambda index: (FAMILIES[graphs[index].kind], graphs[index].subject)
        )

    def own_graphs(self, finding: Finding) -> list[int]:
        """Return the graphs that came or went with an entity, whether or not the finding cites them."""
        graphs = ((index, self._graphs[index]) for index in self._by_subject.get((finding.kind, finding.subject), ()))
        return [
            index
            for index, graph in graphs
            if graph.status == finding.change and (not finding.sites or graph.site in finding.sites)
        ]

    def showing(self, findings: Sequence[Finding]) -> list[int]:
        """Return the findings' graphs. First is one of the right kind that marks most of them and little else."""
        if not findings:
            return []
        first = findings[0]
        subject, target = _leaf(first.subject), _leaf(first.object)
        indexes = {index for finding in findings for path in finding.graphs for index in self._at(path, finding)}
        indexes.update(*map(self.own_graphs, findings))
        about_calls = first.kind in ("calls", "function")

        def clarity(index: int) -> tuple[object, ...]:
            graph = self._graphs[index]
            size = len(graph.nodes_added + graph.nodes_removed) + len(graph.edges_added + graph.edges_removed)
            about = _leaf(graph.subject)
            # Of one entity that came or went, its own graph says most. Otherwise a graph with two sides does.
            is_own = len(findings) == 1 and first.kind in ENTITY_KINDS and about == subject
            is_bare = graph.status in ("added", "removed") and size <= 1
            one_sided = graph.status not in ("structural", "details")
            kind = is_call_graph(graph) != about_calls, not is_own, is_bare, one_sided, graph.kind == "hierarchy"
            return *kind, -_marked(graph, findings), about != subject, about != target, not graph.exact, size, index

        return sorted(indexes, key=clarity)

    def _at(self, path: str, finding: Finding) -> list[int]:
        """Return the graphs at a path. A removed graph shares its path with the one that took its place."""
        indexes = self._by_path.get(path, [])
        if len(indexes) > 1:
            indexes = [index for index in indexes if self._graphs[index].status in SUBSTANTIAL] or indexes
        if len(indexes) > 1:
            gone = finding.change == "removed"
            indexes = [index for index in indexes if (self._graphs[index].after is None) == gone] or indexes
        return indexes


def neighbourhood(findings: Sequence[Finding], names: Names) -> dict[str, object]:
    """Return the findings' arrows and marks, and the names that the viewer should look for in a graph."""
    links, left_out = _links(findings, names)
    hints = dict.fromkeys(name for finding in findings for name in (finding.subject, finding.object) if name)
    return {
        "links": links,
        "marks": _node_marks(findings, {name for link in links for name in link[:2]}, names),
        "linksLeftOut": left_out,
        "names": [names.of(name).text for name in list(hints)[:_MOST_HINTS]],
    }


def _links(findings: Sequence[Finding], names: Names) -> tuple[list[tuple[str, str, str]], int]:
    """Return the arrows, and how many changed ones did not fit. Each finding's own arrow goes before any context."""
    ordered = [link for finding in findings for link in finding.neighbourhood[:1]]
    ordered += [link for finding in findings for link in finding.neighbourhood[1:]]
    changed = list(dict.fromkeys(link for link in ordered if link.change != "kept"))
    most = _MOST_LINKS if len(changed) <= _MOST_LINKS else _LINKS_OF_A_SAMPLE
    if len(changed) > most:
        # Arrows of one node stay together, so that a cut does not show only the half that was removed.
        tails = {tail: rank for rank, tail in enumerate(dict.fromkeys(link.tail for link in changed))}
        changed.sort(key=lambda link: tails[link.tail])
    ends = {(link.tail, link.head) for link in changed}
    kept = dict.fromkeys(link for link in ordered if (link.tail, link.head) not in ends)
    name = names.of
    links = [(name(k.tail).text, name(k.head).text, k.change) for k in [*changed, *kept][:most]]
    return list(links), max(len(changed) - most, 0)


def _node_marks(findings: Sequence[Finding], drawn: set[str], names: Names) -> list[tuple[str, str]]:
    """Return the entities of a neighbourhood that came or went."""
    marks = (
        (names.of(finding.subject).text, _NODE_MARKS[finding.change])
        for finding in findings
        if finding.kind in _NODE_KINDS and finding.change in _NODE_MARKS and finding.confidence == "confirmed"
    )
    return [(name, mark) for name, mark in marks if name in drawn]


def _leaf(name: str | None) -> str:
    """Return the last part of a name, in which a finding and a graph agree. It only serves to order graphs."""
    return re.split("/|::", name or "")[-1]


def _marked(graph: GraphChange, findings: Sequence[Finding]) -> int:
    """Count the findings whose subject is marked in the graph."""
    changed = [detail.before if detail.kind == "label" else detail.node for detail in graph.details]

    def leaves(nodes: Sequence[NodeRef], edges: Sequence[EdgeRef]) -> set[str]:
        return set(map(_leaf, [*(node.label for node in nodes), *(edge.tail for edge in edges), *changed]))

    came, went = leaves(graph.nodes_added, graph.edges_added), leaves(graph.nodes_removed, graph.edges_removed)
    return sum(_leaf(f.subject) in (came if f.change == "added" else went) for f in findings[:_MOST_HINTS])
