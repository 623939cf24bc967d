"""Objects wherever a relation could have changed without a finding to say so."""

from collections.abc import Callable, Collection, Iterator

from msgspec import Struct

from docdiff.gates.dossier import Dossier, is_partly_hidden
from docdiff.gates.needs import documented_code, numbered_pages
from docdiff.gates.objections import Charge, Objection, graph_name, unread
from docdiff.model.change import GraphChange
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, RELATION_NOUNS, RelationKind
from docdiff.model.graph import GraphKind
from docdiff.model.report import BlindSpot, Site

_SHOWN_IN: dict[RelationKind, tuple[GraphKind, ...]] = {
    "includes": ("include", "included-by"),
    "inherits": ("inheritance", "collaboration", "class", "hierarchy"),
    "uses": ("collaboration", "class"),
    "calls": ("call", "caller"),
}


class EveryRelation(Struct, frozen=True):
    """Needs each new relation of some kinds to be a finding. Pages that list a kind make up for what graphs hide."""

    kinds: Collection[RelationKind]
    concerns: Callable[[BlindSpot], bool] = lambda spot: True

    def __call__(self, dossier: Dossier) -> Iterator[Objection]:
        yield from documented_code(dossier)
        yield from numbered_pages(dossier)
        yield from _unplaced_pages(dossier)
        # Directories depend on each other only through includes.
        kinds = [kind for kind in _SHOWN_IN if kind in self.kinds and (kind != "calls" or dossier.count_inferred)]
        for site in dossier.sites:
            yield from (unread(graph) for graph in _graphs_of(dossier, site, kinds) if graph.status == "unreadable")
            if site.coverage:
                yield from (
                    f"The input shows no {RELATION_NOUNS[kind]}." for kind in kinds if kind not in site.coverage.shown
                )
            elif site.graph_count == 0:
                yield "The site has no graphs."
            yield from (_unseen(spot) for spot in _blind_spots(site, kinds) if self.concerns(spot))
            if drawn := _only_drawn(site, kinds):
                yield from _hidden_edges(dossier, site, drawn)
                yield from _missing_graphs(dossier, site, drawn)


def some_structure(dossier: Dossier) -> Iterator[Objection]:
    """Object to a site that shows no kind of relation, or that has blind spots. It need not show every kind."""
    yield from numbered_pages(dossier)
    yield from _unplaced_pages(dossier)
    yield from _pages_of_unknown_make(dossier)
    for site in dossier.sites:
        if site.coverage and not site.coverage.shown and not dossier.graphs_in([site]) and not site.graph_count:
            yield "The input shows no graphs, includes or base classes."
        yield from map(_unseen, _blind_spots(site, RELATION_KINDS))


def _pages_of_unknown_make(dossier: Dossier) -> Iterator[Objection]:
    """Object to the pages of a patch that are compared only as text, since their hunks may hide that they show code."""
    if dossier.report.compared.source == "patch":
        roots = {site.root for site in dossier.report.sites if site.text_only}
        yield from (unread(page) for page in dossier.report.pages if page.site in roots and page.status == "unknown")


def _unplaced_pages(dossier: Dossier) -> Iterator[Objection]:
    """Object to the pages whose subject a patch does not show, unless they are objected to as unknown."""
    charged = {page.path for page in dossier.pages_from_hunks() if page.status == "unknown"}
    for site in dossier.sites:
        paths = site.coverage.unplaced_pages if site.coverage else ()
        yield from (Charge(f"page {path} not fully read", None) for path in paths if path not in charged)


def former_bases(dossier: Dossier) -> Iterator[Objection]:
    """Object wherever a class may have lost a base unseen."""
    yield from _unplaced_pages(dossier)
    for site in dossier.sites:
        yield from (_unseen(spot) for spot in _blind_spots(site, ["inherits"]) if not spot.is_new)
        graphs = _graphs_of(dossier, site, _only_drawn(site, ["inherits"]))
        yield from (unread(g) for g in graphs if g.status not in ("added", "removed") and is_partly_hidden(g))


def _blind_spots(site: Site, kinds: Collection[RelationKind]) -> list[BlindSpot]:
    return [spot for spot in site.coverage.blind_spots if spot.kind in kinds] if site.coverage else []


def _unseen(spot: BlindSpot) -> Charge:
    return Charge(f"{RELATION_NOUNS[spot.kind]} of {spot.subject} not fully seen", None)


def _only_drawn(site: Site, kinds: Collection[RelationKind]) -> list[RelationKind]:
    return [kind for kind in kinds if not site.coverage or kind not in site.coverage.listed]


def _graph_kinds(kinds: Collection[RelationKind]) -> set[str]:
    # A graph whose content is hidden may be called plain only because nothing shows its kind.
    return {graph_kind for kind in kinds for graph_kind in (*_SHOWN_IN[kind], "plain")}


def _graphs_of(dossier: Dossier, site: Site, kinds: Collection[RelationKind]) -> list[GraphChange]:
    relevant = _graph_kinds(kinds)
    return [graph for graph in dossier.graphs_in([site]) if graph.kind in relevant]


def _hidden_edges(dossier: Dossier, site: Site, kinds: Collection[RelationKind]) -> Iterator[Objection]:
    cited = {path for f in dossier.findings if f.kind in RELATION_KINDS + ENTITY_KINDS for path in f.graphs}
    for graph in _graphs_of(dossier, site, kinds):
        if graph.status == "removed":
            continue
        if is_partly_hidden(graph):
            yield unread(graph)
        elif graph.edges_added and graph.kind != "plain":
            nameless = any(None in (edge.tail, edge.head) for edge in graph.edges_added)
            if nameless or (graph.path not in cited and site.unexplained):
                yield Charge(f"unexplained edges in {graph_name(graph)}", graph)


def _missing_graphs(dossier: Dossier, site: Site, kinds: Collection[RelationKind]) -> Iterator[Objection]:
    # Graphs that appear in bulk are taken for a change of the Doxyfile, and what they show yields no findings.
    for finding in dossier.select(["graphs"], "added"):
        for kind in sorted(_graph_kinds(kinds).intersection(finding.names)):
            yield Charge(f"newly drawn {kind} graphs", finding)
    # What a graph of incoming relations no longer shows is still drawn from the other end.
    outgoing = _graph_kinds(kinds) - {"included-by", "caller"}
    kind_of = {path: graph.kind for graph in dossier.report.graphs for path in (graph.before, graph.after)}
    for finding in dossier.select(["undrawn_graph"], "added"):
        if not finding.graphs or any(kind_of.get(path, "plain") in outgoing for path in finding.graphs):
            yield Charge(f"undrawn graph of {finding.subject}", finding)
    # A graph whose relations may all still hold did not go for being empty. It may have grown too big.
    removals = dossier.select(kinds, "removed")
    doubted = {path for finding in removals if finding.confidence == "unconfirmed" for path in finding.graphs}
    for graph in dossier.graphs_in([site]):
        if graph.status == "removed" and graph.kind in outgoing - {"hierarchy"} and graph.path in doubted:
            yield Charge(f"undrawn graph of {graph.subject or graph.path}", graph)
