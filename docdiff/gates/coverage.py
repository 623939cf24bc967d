"""The need to see relations: where one could have changed without a finding to say so."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from docdiff.gates.dossier import Dossier, is_partly_hidden
from docdiff.gates.needs import documented_code
from docdiff.gates.objections import Charge, Objection, graph_name, unread
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, RelationKind
from docdiff.model.graph import GraphKind

_SHOWN_IN: dict[RelationKind, tuple[GraphKind, ...]] = {
    "includes": ("include", "included-by"),
    "inherits": ("inheritance", "collaboration", "class", "hierarchy"),
    "uses": ("collaboration", "class"),
    "calls": ("call", "caller"),
    "depends": ("directory",),
}


@dataclass(frozen=True)
class EveryRelation:
    kinds: Collection[RelationKind]

    def __call__(self, dossier: Dossier) -> Iterator[Objection]:
        yield from documented_code(dossier)
        if any(site.graph_count == 0 for site in dossier.sites):
            yield "The site has no graphs."
        yield from self._hidden_edges(dossier)
        yield from self._missing_graphs(dossier)

    @property
    def _graph_kinds(self) -> set[str]:
        # A graph whose content is hidden may be called plain only because nothing shows its kind.
        return {"plain"}.union(*(_SHOWN_IN[kind] for kind in self.kinds))

    def _hidden_edges(self, dossier: Dossier) -> Iterator[Objection]:
        cited = {path for f in dossier.findings if f.kind in RELATION_KINDS + ENTITY_KINDS for path in f.graphs}
        explained = {site.root for site in dossier.sites if not site.unexplained}
        relevant = self._graph_kinds
        for graph in dossier.graphs_in(dossier.sites):
            if graph.kind not in relevant or graph.status == "removed":
                continue
            if is_partly_hidden(graph):
                yield unread(graph)
            elif graph.edges_added and graph.kind != "plain":
                nameless = any(None in (edge.tail, edge.head) for edge in graph.edges_added)
                if nameless or (graph.path not in cited and graph.site not in explained):
                    yield Charge(f"unexplained edges in {graph_name(graph)}", graph)

    def _missing_graphs(self, dossier: Dossier) -> Iterator[Objection]:
        # Graphs that appear in bulk are taken for a change of the Doxyfile, and what they show yields no findings.
        for finding in dossier.select(["graphs"], "added"):
            for kind in sorted(self._graph_kinds.intersection(finding.names)):
                yield Charge(f"newly drawn {kind} graphs", finding)
        # What a graph of incoming relations no longer shows is still drawn from the other end.
        outgoing = self._graph_kinds - {"included-by", "caller"}
        kind_of = {path: graph.kind for graph in dossier.report.graphs for path in (graph.before, graph.after)}
        for finding in dossier.select(["undrawn_graph"], "added"):
            if not finding.graphs or any(kind_of.get(path, "plain") in outgoing for path in finding.graphs):
                yield Charge(f"undrawn graph of {finding.subject}", finding)
        # A graph whose relations may all still hold did not go for being empty. It may have grown too big.
        removals = dossier.select(self.kinds, "removed")
        doubted = {path for finding in removals if finding.confidence == "unconfirmed" for path in finding.graphs}
        for graph in dossier.graphs:
            if graph.status == "removed" and graph.kind in outgoing - {"hierarchy"} and graph.path in doubted:
                yield Charge(f"undrawn graph of {graph.subject or graph.path}", graph)
