"""What a report offers a gate, and what it leaves open."""

from collections.abc import Collection, Iterator

from docdiff.model.change import UNREAD, GraphChange
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, FindingKind, Relation, RelationKind
from docdiff.model.graph import GraphKind
from docdiff.model.report import Report, Site, Violation

Objection = Violation | str
"""A violation, or a sentence in docdiff's own words on why the gate cannot pass."""

_SHOWN_IN: dict[RelationKind, tuple[GraphKind, ...]] = {
    "includes": ("include", "included-by"),
    "inherits": ("inheritance", "collaboration", "class", "hierarchy"),
    "uses": ("collaboration", "class"),
    "calls": ("call", "caller"),
    "depends": ("directory",),
}


class Dossier:
    """The part of a report that counts: no stale graphs, and nothing inferred unless that is asked for."""

    def __init__(self, report: Report, count_inferred: bool) -> None:
        self.report = report
        self._count_inferred = count_inferred
        ignored = ("legend",) if count_inferred else ("legend", *_SHOWN_IN["calls"])
        self.graphs = [graph for graph in report.graphs if not graph.stale and graph.kind not in ignored]
        self.findings = [finding for finding in report.findings if self._counts(finding)]
        self.sites = self._remaining_sites()

    def select(self, kinds: Collection[FindingKind], *changes: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in kinds and finding.change in changes]

    def folded(self, finding: Finding) -> Iterator[Relation]:
        """The relations inside a finding about an entity. None is surer than the finding itself."""
        for relation in filter(self._counts, finding.relations):
            confidence = "unconfirmed" if finding.confidence == "unconfirmed" else relation.confidence
            yield Relation(relation.kind, relation.subject, relation.object, confidence, relation.spelled)

    def new_relations(self, kinds: Collection[RelationKind]) -> Iterator[Relation]:
        for finding in self.findings:
            if finding.change != "added":
                continue
            for kind in kinds:
                if finding.kind == kind and finding.object is not None:
                    yield Relation(kind, finding.subject, finding.object, finding.confidence, finding.spelled)
            yield from (relation for relation in self.folded(finding) if relation.kind in kinds)

    def blind_spots(self, kinds: Collection[RelationKind]) -> Iterator[Objection]:
        """Where a new relation of these kinds could be without a finding to say so."""
        # A graph whose content is hidden may be called plain only because nothing shows its kind.
        relevant = {"plain"}.union(*(_SHOWN_IN[kind] for kind in kinds))
        cited = {path for f in self.findings if f.kind in RELATION_KINDS + ENTITY_KINDS for path in f.graphs}
        explained = {site.root for site in self.sites if not site.unexplained} - self._sites_that_were("added")
        for graph in self.graphs:
            if graph.kind not in relevant or graph.status == "removed":
                continue
            if is_partly_hidden(graph):
                yield unread(graph)
            elif graph.edges_added and graph.kind != "plain":
                nameless = any(None in (edge.tail, edge.head) for edge in graph.edges_added)
                if nameless or (graph.path not in cited and graph.site not in explained):
                    yield Violation(f"unexplained edges in {graph_name(graph)}", certain=False)
        yield from self._missing_graphs(kinds, relevant)

    def _missing_graphs(self, kinds: Collection[RelationKind], relevant: set[str]) -> Iterator[Objection]:
        # Graphs that appear in bulk are taken for a change of the Doxyfile, and what they show yields no findings.
        for finding in self.select(["graphs"], "added"):
            for kind in sorted(relevant.intersection(finding.names)):
                yield Violation(f"newly drawn {kind} graphs", certain=False)
        if self.sites and all(site.graph_count == 0 for site in self.sites):
            yield "The site has no graphs."
        # What a graph of incoming relations no longer shows is still drawn from the other end.
        outgoing = relevant - {"included-by", "caller"}
        kind_of = {path: graph.kind for graph in self.report.graphs for path in (graph.before, graph.after)}
        for finding in self.select(["undrawn_graph"], "added"):
            if not finding.graphs or any(kind_of.get(path, "plain") in outgoing for path in finding.graphs):
                yield Violation(f"undrawn graph of {finding.subject}", certain=False)
        # A graph whose relations may all still hold did not go for being empty. It may have grown too big.
        doubted = {path for f in self.select(kinds, "removed") if f.confidence == "unconfirmed" for path in f.graphs}
        for graph in self.graphs:
            if graph.status == "removed" and graph.kind in outgoing - {"hierarchy"} and graph.path in doubted:
                yield Violation(f"undrawn graph of {graph.subject or graph.path}", certain=False)

    def general_doubts(self) -> Iterator[str]:
        """What stands in the way of every gate."""
        if self.report.verdict == "incomplete" and not any(graph.status in UNREAD for graph in self.report.graphs):
            yield "Part of the input was not read."

    def _counts(self, fact: Finding | Relation) -> bool:
        return self._count_inferred or (fact.kind != "calls" and fact.confidence != "inferred")

    def _sites_that_were(self, change: str) -> set[str]:
        return {root for finding in self.select(["site"], change) for root in finding.sites or [finding.subject]}

    def _remaining_sites(self) -> list[Site]:
        report = self.report
        if not report.sites and (report.graphs or any(count.role in ("graph", "page") for count in report.files)):
            return [Site("")]  # Loose files: nothing is known of the site around them.
        removed = self._sites_that_were("removed")
        return [site for site in report.sites if site.root not in removed]


def is_partly_hidden(graph: GraphChange) -> bool:
    # A map without edges gets one of these two statuses only when its edges are known to be the same.
    edges_hidden = not graph.edges_known and graph.status not in ("layout", "noise")
    return graph.status in UNREAD or not graph.exact or edges_hidden


def graph_name(graph: GraphChange) -> str:
    """By subject where there is one, as file names shift between builds."""
    if graph.subject is None or graph.kind == "plain":
        return f"graph {graph.path}"
    return f"{graph.kind} graph of {graph.subject}"


def unread(graph: GraphChange) -> Violation:
    return Violation(f"{graph_name(graph)} not fully read", certain=False)


def relation_name(relation: Relation | Finding, removed: bool = False) -> str:
    verb = "depends on" if relation.kind == "depends" else relation.kind
    return f"{relation.subject} {'no longer ' if removed else ''}{verb} {relation.object}"
