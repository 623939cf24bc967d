"""Works out what single graphs say about relations: those that they show, and the entities of which they show all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.entity_map import NodeIds
from docdiff.comparing.relations.facts import Fact, ListKey
from docdiff.inventory.graphs import RELATIONS_DRAWN, DrawnList, SiteGraph
from docdiff.inventory.ids import EntityId
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Graph
from docdiff.model.sides import Side, Sides


class Drawn(Struct, frozen=True):
    """Holds the relations of one graph."""

    facts: Set[Fact]
    possible: Set[Fact] = frozenset()
    """Holds both readings of each edge whose style is not visible."""


class GraphFacts:
    """Puts the nodes and edges of graphs in terms of shared ids, and remembers what is costly to work out."""

    def __init__(self, site: SiteComparison) -> None:
        self._site = site
        self._node_limit = min(build.traits.node_limit for build in site.builds)
        self._ids: dict[SiteGraph, NodeIds] = {}
        self._full_lists: dict[SiteGraph, Mapping[ListKey, bool]] = {}
        self._function_ids: dict[tuple[str | None, EntityId | None, Side], EntityId | None] = {}
        self.overloads: dict[EntityId, set[EntityId]] = defaultdict(set)
        """Maps each function to the links of those of its overloads that graphs draw."""
        self.function_owners: Sides[dict[EntityId, EntityId]] = Sides({}, {})
        """Maps each function to the entity on whose page it stands."""
        for diff in site.diffs:
            if diff.before and diff.after and diff.change.witness == "hunks":
                self._share_ids(diff.before, diff.after, diff.difference.partners.items())

    def ids(self, site_graph: SiteGraph) -> NodeIds:
        if site_graph in self._ids:
            return self._ids[site_graph]
        graph, side = site_graph.graph, site_graph.side
        if graph is None or site_graph.family != "function":
            return self._site.entities.ids(site_graph)
        build = self._site.builds[side]
        ids = [self._function_id(n.label, build.overload_at(site_graph, i), side) for i, n in enumerate(graph.nodes)]
        self._ids[site_graph] = ids
        return ids

    def drawn_for(self, graph: SiteGraph) -> EntityId | None:
        root = graph.graph.root if graph.graph else None
        return self._site.entities.subject_id(graph) if root is None else self.ids(graph)[root]

    def of(self, site_graph: SiteGraph) -> Drawn:
        """Return the relations that a graph's edges stand for."""
        graph, ids, kinds = site_graph.graph, self.ids(site_graph), RELATIONS_DRAWN[site_graph.kind]
        assert graph
        if site_graph.family != "class":
            kind = kinds[0]
            return Drawn({Fact(kind, a, b) for edge in graph.edges if (a := ids[edge.tail]) and (b := ids[edge.head])})
        return _of_class_graph(graph, ids, kinds)

    def lists(self, graph: SiteGraph) -> Iterable[DrawnList]:
        return self._site.generator.lists_in(graph, self._node_limit)

    def full_lists(self, site_graph: SiteGraph) -> Mapping[ListKey, bool]:
        """Return the lists that a graph draws in full, each with whether all of its far ends have names."""
        if site_graph not in self._full_lists:
            graph, ids = site_graph.graph, self.ids(site_graph)
            assert graph
            nameless = {("out", edge.tail) for edge in graph.edges if ids[edge.head] is None}
            nameless |= {("in", edge.head) for edge in graph.edges if ids[edge.tail] is None}
            self._full_lists[site_graph] = {
                ListKey(kind, each.way, entity): (each.way, each.node) not in nameless
                for each in (self.lists(site_graph) if graph.edges_known else ())
                if each.node is not None and (entity := ids[each.node])
                for kind in RELATIONS_DRAWN[site_graph.kind]
            }
        return self._full_lists[site_graph]

    def would_show(self, graph: SiteGraph, fact: Fact) -> bool:
        listed = self.full_lists(graph)
        return any(key in listed and (listed[key] or far.shows_without_label) for key, far in fact.lists)

    def _function_id(self, label: str | None, overload: EntityId | None, side: Side) -> EntityId | None:
        key = label, overload, side
        if key not in self._function_ids:
            entities, name = self._site.entities, label or self._function_names.get(overload)
            function = self._function_ids[key] = entities.function_id(name, side) if name else None
            if function and overload:
                self.overloads[function].add(overload)
                self.function_owners[side][function] = entities.shared_id(overload.page, side)
        return self._function_ids[key]

    @cached_property
    def _function_names(self) -> dict[EntityId | None, str]:
        """Map each function's link to its name.

        A map's nodes have only links, but a function's own graph bears its name.
        """
        graphs = (graph for diff in self._site.diffs for graph in diff.sides)
        return {graph.subject: graph.title for graph in graphs if graph.subject and graph.title}

    def _share_ids(self, before: SiteGraph, after: SiteGraph, partners: Iterable[tuple[int, int]]) -> None:
        """Give paired nodes the id that either has, since hunks may name a node on one side only."""
        if before.graph and after.graph:
            old_ids, new_ids = list(self.ids(before)), list(self.ids(after))
            for old, new in partners:
                old_ids[old], new_ids[new] = old_ids[old] or new_ids[new], new_ids[new] or old_ids[old]
            self._ids[before], self._ids[after] = old_ids, new_ids


def _of_class_graph(graph: Graph, ids: NodeIds, kinds: Collection[RelationKind]) -> Drawn:
    facts, possible = set(), set()
    for edge in graph.edges:
        tail, head = ids[edge.tail], ids[edge.head]
        # The relations of a template's instance only repeat the template's, and an unlinked class is not ours.
        if not tail or not head or edge.style == "template" or tail.arguments or tail.unlinked:
            continue
        if edge.style is None and len(kinds) > 1:
            possible |= {Fact(kind, tail, head) for kind in kinds}
        else:
            facts.add(Fact("uses" if edge.style == "usage" else "inherits", tail, head))
    return Drawn(facts, possible)
