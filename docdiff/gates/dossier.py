"""Selects from a report what counts for a gate."""

from collections.abc import Collection, Iterator
from itertools import chain

from msgspec.structs import replace

from docdiff.model.change import UNREAD, GraphChange
from docdiff.model.finding import ENTITY_KINDS, Finding, FindingKind, Relation, RelationKind
from docdiff.model.page_change import PageChange
from docdiff.model.report import Report, Site


class Dossier:
    """Holds the part of a report that counts: no stale graphs, and nothing inferred unless that is asked for."""

    def __init__(self, report: Report, count_inferred: bool) -> None:
        self.report = report
        self.count_inferred = count_inferred
        ignored = ("legend",) if count_inferred else ("legend", "call", "caller")
        self.graphs = [graph for graph in report.graphs if not graph.stale and graph.kind not in ignored]
        self.findings = [finding for finding in report.findings if self._counts(finding)]
        self.sites = self._compared_sites()
        """Holds the sites that exist on both sides, apart from those of which only the text is compared."""

    def select(self, kinds: Collection[FindingKind], *changes: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in kinds and finding.change in changes]

    def graphs_in(self, sites: Collection[Site]) -> list[GraphChange]:
        roots = {site.root for site in sites}
        return [graph for graph in self.graphs if graph.site in roots]

    def pages_from_hunks(self) -> list[PageChange]:
        roots = {site.root for site in self.sites if site.graph_count is None}
        return [page for page in self.report.pages if page.site in roots]

    def guessed_renames(self) -> list[Finding]:
        """Return the unconfirmed renames and moves. Each may just as well be one entity that went and one that came."""
        renames = self.select(ENTITY_KINDS, "renamed", "moved")
        return [finding for finding in renames if finding.confidence == "unconfirmed"]

    def folded(self, finding: Finding) -> Iterator[Relation]:
        """Yield the relations inside a finding about an entity. None of them is surer than the finding itself."""
        for relation in filter(self._counts, finding.relations):
            yield replace(relation, confidence="unconfirmed") if finding.confidence == "unconfirmed" else relation

    def new_relations(self, kinds: Collection[RelationKind]) -> Iterator[tuple[Relation, Finding]]:
        """Yield each new relation of some kinds, with the finding that tells of it."""
        for finding in chain((f for f in self.findings if f.change == "added"), self.guessed_renames()):
            for kind in kinds:
                if finding.kind == kind and finding.object is not None:
                    yield Relation(kind, finding.subject, finding.object, finding.confidence, finding.spelled), finding
            yield from ((relation, finding) for relation in self.folded(finding) if relation.kind in kinds)

    def _counts(self, fact: Finding | Relation) -> bool:
        return self.count_inferred or (fact.kind != "calls" and fact.confidence != "inferred")

    def _compared_sites(self) -> list[Site]:
        report = self.report
        if not report.sites and (report.graphs or any(count.role in ("graph", "page") for count in report.files)):
            return [Site("")]  # Loose files: nothing is known of the site around them.
        one_sided = {root for f in self.select(["site"], "added", "removed") for root in f.sites or [f.subject]}
        return [site for site in report.sites if site.root not in one_sided and not site.text_only]


def is_partly_hidden(graph: GraphChange) -> bool:
    # A map without edges gets one of these two statuses only when its edges are known to be the same.
    edges_hidden = not graph.edges_known and graph.status not in ("layout", "noise")
    return graph.status in UNREAD or not graph.exact or edges_hidden
