"""What the HTML report adds to an item: an address, a neighbourhood, and the graphs that show it."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from docdiff.model.change import SUBSTANTIAL, GraphChange
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, plain_text

_MOST_LINKS = 10
_LINKS_OF_A_SAMPLE = 6
_MOST_HINTS = 40
_NODE_KINDS = (*ENTITY_KINDS, "node")
_NODE_MARKS = {"added": "added", "removed": "removed", "merged": "removed"}


class ItemIndex:
    """Collects, while the template is rendered, the data that the script needs for each item."""

    def __init__(self, graphs: Sequence[GraphChange], names: Names) -> None:
        self.entries: dict[str, dict[str, object]] = {}
        self._graphs = graphs
        self._names = names
        self._seen: Counter[str] = Counter()
        self._by_path: dict[str, list[int]] = defaultdict(list)
        for index, graph in enumerate(graphs):
            self._by_path[graph.path].append(index)

    def register(self, item: Item) -> str:
        """The item's id, which rests on its words so that a link to it outlives a new run."""
        digest = hashlib.sha256(plain_text(item.line).encode()).hexdigest()[:8]
        self._seen[digest] += 1
        item_id = f"finding-{digest}" + f"-{self._seen[digest]}" * (self._seen[digest] > 1)
        graphs, (links, left_out) = self._graphs_of(item.findings), self._neighbourhood(item.findings)
        if graphs or links:
            hints = dict.fromkeys(name for f in item.findings for name in (f.subject, f.object) if name)
            self.entries[item_id] = {
                "graphs": graphs,
                "links": links,
                "marks": self._node_marks(item.findings, {name for link in links for name in link[:2]}),
                "linksLeftOut": left_out,
                "names": [self._names.of(name).text for name in list(hints)[:_MOST_HINTS]],
            }
        return item_id

    def _node_marks(self, findings: Sequence[Finding], drawn: set[str]) -> list[tuple[str, str]]:
        """The entities of a neighbourhood that came or went."""
        marks = (
            (self._names.of(finding.subject).text, _NODE_MARKS[finding.change])
            for finding in findings
            if finding.kind in _NODE_KINDS and finding.change in _NODE_MARKS and finding.confidence == "confirmed"
        )
        return [(name, mark) for name, mark in marks if name in drawn]

    def _graphs_of(self, findings: Sequence[Finding]) -> list[int]:
        """The clearest first: one with two sides that marks the subject, is drawn for it, and has few other changes."""
        if not findings:
            return []
        first = findings[0]
        subject, target = _leaf(first.subject), _leaf(first.object)
        indexes = {index for finding in findings for path in finding.graphs for index in self._at(path, finding)}

        def clarity(index: int) -> tuple[object, ...]:
            graph = self._graphs[index]
            size = len(graph.nodes_added + graph.nodes_removed) + len(graph.edges_added + graph.edges_removed)
            one_sided = graph.status not in ("structural", "details")
            about = _leaf(graph.subject)
            return one_sided, not _marks(graph, first), about != subject, about != target, not graph.exact, size, index

        return sorted(indexes, key=clarity)

    def _at(self, path: str, finding: Finding) -> list[int]:
        """A removed graph shares its path with the one that took its place."""
        indexes = self._by_path.get(path, [])
        if len(indexes) > 1:
            indexes = [index for index in indexes if self._graphs[index].status in SUBSTANTIAL] or indexes
        if len(indexes) > 1:
            gone = finding.change == "removed"
            indexes = [index for index in indexes if (self._graphs[index].after is None) == gone] or indexes
        return indexes

    def _neighbourhood(self, findings: Sequence[Finding]) -> tuple[list[tuple[str, str, str]], int]:
        """The arrows, and how many changed ones did not fit. Each finding's own arrow goes before any context."""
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
        name = self._names.of
        links = [(name(k.tail).text, name(k.head).text, k.change) for k in [*changed, *kept][:most]]
        return list(links), max(len(changed) - most, 0)


def _leaf(name: str | None) -> str:
    """The part in which a finding and a graph agree, however each spells the rest. It only orders graphs."""
    return re.split("/|::", name or "")[-1]


def _marks(graph: GraphChange, finding: Finding) -> bool:
    added = finding.change == "added"
    nodes, edges = (graph.nodes_added, graph.edges_added) if added else (graph.nodes_removed, graph.edges_removed)
    labels = [
        *(node.label for node in nodes),
        *(edge.tail for edge in edges),
        *(detail.before if detail.kind == "label" else detail.node for detail in graph.details),
    ]
    return _leaf(finding.subject) in map(_leaf, labels)
