"""Finds what changed between two outlines of a graph. The callers add where the graph lives."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.graphs.details import compare_details, is_other_link
from docdiff.comparing.graphs.identified import IdentifiedGraph
from docdiff.comparing.graphs.layout import compare_layout
from docdiff.comparing.graphs.matching import match_nodes
from docdiff.comparing.graphs.pair_diff import Difference
from docdiff.comparing.graphs.proof import doubt_about_edges, doubt_about_nodes
from docdiff.comparing.graphs.refs import Ends, Refs, shared_labels
from docdiff.comparing.graphs.view import out_of_view
from docdiff.model.change import GraphChange, Status
from docdiff.model.doubt import Doubt
from docdiff.model.graph import Graph
from docdiff.model.sides import Sides


def with_doubt(
    change: GraphChange, doubt: Doubt | None, partners: Mapping[int, int] | None = None, proved: bool = False
) -> Difference:
    noted = replace(change, exact=doubt is None, note=doubt and doubt.value)
    return Difference(noted, partners or {}, proved, doubt)


def unknown(template: GraphChange, doubt: Doubt) -> Difference:
    return with_doubt(replace(template, status="unknown"), doubt)


def whole_graph(identified: IdentifiedGraph, template: GraphChange) -> Difference:
    """Return the difference for a graph that exists on one side only, which lists all that the graph holds."""
    graph = identified.graph
    refs = Refs(graph, shared_labels(_labels(graph)), identified.path)
    nodes, edges = refs.nodes(range(len(graph.nodes))), refs.edges((edge.tail, edge.head) for edge in graph.edges)
    doubt = Doubt.PARTLY_SHOWN if not graph.whole else Doubt.NO_EDGES if not graph.edges_known else None
    doubt = doubt or (_nameless(graph) if any(node.label is None for node in nodes) else None)
    change = replace(template, edges_known=graph.edges_known)
    if template.after:
        return with_doubt(replace(change, status="added", nodes_added=nodes, edges_added=edges), doubt)
    return with_doubt(replace(change, status="removed", nodes_removed=nodes, edges_removed=edges), doubt)


def diff_graphs(
    before: IdentifiedGraph,
    after: IdentifiedGraph,
    template: GraphChange,
    threshold: float,
    same_source: bool = False,
) -> Difference:
    """Compare two sides of a graph. `same_source` says that, by a checksum, both were drawn from the same dot text."""
    old, new = before.graph, after.graph
    if _is_only_relinked(before, after):
        return Difference(template, {index: index for index in range(len(new.nodes))}, proved=True)
    edges_known = old.edges_known and new.edges_known
    doubt = doubt_about_nodes(old, new)
    if doubt == Doubt.OTHER_GRAPH and same_source:
        return Difference(replace(template, status="layout", edges_known=edges_known))
    if doubt:
        return unknown(replace(template, edges_known=edges_known), doubt)

    matching = match_nodes(before, after)
    partners = _by_id(old, new) if same_source and matching.guessed else matching.partners
    layout, moves = compare_layout(old, new, partners, threshold)
    redrawn = layout is not None or bool(new.gaps and new.gaps.loose_edges)
    change = replace(template, edges_known=edges_known, nodes_moved=moves, layout=layout)
    unpaired = _unpaired(old, new, partners)
    details = compare_details(before, after, partners)
    # The checksum vouches only for what is not in sight: it can outlive an edit of the image.
    if same_source and unpaired.is_empty and not details:
        return Difference(replace(change, status="layout" if redrawn else "noise"), partners, proved=True)

    doubt = doubt_about_edges(old, new, partners) if edges_known else Doubt.NO_EDGES
    certain = unpaired.with_edges_of_own_nodes(partners) if doubt else unpaired
    change = _with_lists(replace(change, details=details), Sides(before, after), partners, certain)
    inexact = doubt or _doubt_about_names(change, old, new, matching.guessed)
    status = _status(change, bool(doubt), redrawn)
    return with_doubt(replace(change, status=status), inexact, partners, proved=doubt is None)


class _Unpaired(Struct, frozen=True):
    """Holds the nodes and edges that only one side has, by their indexes on that side."""

    nodes: Sides[list[int]]
    edges: Sides[list[Ends]]

    @property
    def is_empty(self) -> bool:
        return not any((*self.nodes, *self.edges))

    def with_edges_of_own_nodes(self, partners: Mapping[int, int]) -> "_Unpaired":
        """Keep only the edges that came or went with a node. Those are certain even where other edges are hidden."""
        added = set(self.nodes.after)
        went = [ends for ends in self.edges.before if not all(end in partners for end in ends)]
        return _Unpaired(self.nodes, Sides(went, [ends for ends in self.edges.after if not added.isdisjoint(ends)]))


def _unpaired(old: Graph, new: Graph, partners: Mapping[int, int]) -> _Unpaired:
    nodes = Sides(_unmatched(old, partners.keys(), new.all_nodes), _unmatched(new, partners.values(), old.all_nodes))
    edges = _edge_changes(old, new, partners) if old.edges_known and new.edges_known else ([], [])
    return _Unpaired(nodes, Sides(*edges))


def _doubt_about_names(change: GraphChange, old: Graph, new: Graph, is_guessed: bool) -> Doubt | None:
    """Return the doubt that remains if nodes were paired by a guess, or one that changed has no label."""
    if not is_guessed and not _lacks_a_name(change):
        return None
    return _nameless(old if old.gaps or not old.labelled else new)


def _is_only_relinked(before: IdentifiedGraph, after: IdentifiedGraph) -> bool:
    """Tell whether both are the same picture of the same entities, as nearly all are when pages are numbered anew."""
    old, new = before.graph, after.graph
    if not (old.witness == new.witness == "svg" and old.edges == new.edges and before.ids == after.ids):
        return False
    return (old.size, old.captions) == (new.size, new.captions) and all(
        was == now or (replace(was, href=now.href) == now and not is_other_link(was.href, now.href, after))
        for was, now in zip(old.nodes, new.nodes, strict=True)
    )


def _status(change: GraphChange, in_doubt: bool, redrawn: bool) -> Status:
    if change.nodes_added or change.nodes_removed or change.edges_added or change.edges_removed:
        return "structural"
    if in_doubt:
        return "unknown"
    return "details" if change.details else "layout" if redrawn else "noise"


def _by_id(before: Graph, after: Graph) -> dict[int, int]:
    """Pair nodes by their ids, which do identify them when the dot text is the same."""
    places = {node.id or node.name: index for index, node in enumerate(after.nodes)}
    return {index: places[key] for index, node in enumerate(before.nodes) if (key := node.id or node.name) in places}


def _unmatched(graph: Graph, matched: Iterable[int], other_has_all: bool) -> list[int]:
    """Return the nodes without a partner. An unlinked one is left out if the other side is a map that omits those."""
    left = set(range(len(graph.nodes))).difference(matched)
    return sorted(index for index in left if other_has_all or graph.nodes[index].href)


def _edge_changes(before: Graph, after: Graph, partners: Mapping[int, int]) -> tuple[list[Ends], list[Ends]]:
    # A node without a partner gets a number that the after side does not use.
    place = [partners.get(index, -1 - index) for index in range(len(before.nodes))]
    old = [(place[edge.tail], place[edge.head]) for edge in before.edges]
    new = [(edge.tail, edge.head) for edge in after.edges]
    if old == new:
        return [], []
    old_set, new_set = set(old), set(new)
    if len(old_set) == len(old) and len(new_set) == len(new):
        lost, gained = list(old_set - new_set), list(new_set - old_set)
    else:
        had, has = Counter(old), Counter(new)
        lost, gained = list((had - has).elements()), list((has - had).elements())
    origin = {number: index for index, number in enumerate(place)}
    return [(origin[tail], origin[head]) for tail, head in lost], gained


def _with_lists(
    change: GraphChange, sides: Sides[IdentifiedGraph], partners: Mapping[int, int], unpaired: _Unpaired
) -> GraphChange:
    """Return the change with its lists of the nodes and edges that came and went."""
    if unpaired.is_empty:
        return change
    nodes, edges = unpaired.nodes, unpaired.edges
    old, new = sides.before.graph, sides.after.graph
    replaced = [old.nodes[index].label for index in nodes.before] + [new.nodes[index].label for index in nodes.after]
    shared = shared_labels(_labels(old), _labels(new), replaced)
    went, came = Refs(old, shared, sides.before.path), Refs(new, shared, sides.after.path)
    backwards = {after: before for before, after in partners.items()}
    return replace(
        change,
        nodes_added=came.nodes(nodes.after, placed=True),
        nodes_removed=went.nodes(nodes.before, placed=True),
        edges_added=came.edges(edges.after, out_of_view(edges.after, new, old, backwards)),
        edges_removed=went.edges(edges.before, out_of_view(edges.before, old, new, partners)),
    )


def _labels(graph: Graph) -> list[str | None]:
    return [node.label for node in graph.nodes]


def _lacks_a_name(change: GraphChange) -> bool:
    return any(node.label is None for node in change.nodes_added + change.nodes_removed) or any(
        edge.tail is None or edge.head is None for edge in change.edges_added + change.edges_removed
    )


def _nameless(graph: Graph) -> Doubt:
    return Doubt.UNNAMED_END if graph.witness == "hunks" else Doubt.ANONYMOUS
