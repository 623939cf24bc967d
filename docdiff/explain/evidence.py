"""The graphs that can be asked about a relation. Unchanged ones are read only to settle one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.facts import FAMILY_OF, Fact, Fan
from docdiff.explain.testimony import Testimony, fully_listed, is_lone_root, testify
from docdiff.explain.witnesses import Witnesses
from docdiff.identity.build import SiteGraph
from docdiff.identity.entity_map import NodeIds
from docdiff.identity.ids import EntityId
from docdiff.model.finding import RelationKind
from docdiff.model.graph import UNROOTED, Family, Graph
from docdiff.model.sides import SIDES, Side, Sides

DEFAULT_NODE_LIMIT = 50


class Evidence:
    """It remembers what it has read and worked out, and changes nothing that it was given."""

    def __init__(self, site: SiteComparison) -> None:
        self._site = site
        self._ids: dict[SiteGraph, NodeIds] = {}
        self._testimonies: dict[SiteGraph, Testimony] = {}
        self._listed: dict[SiteGraph, Mapping[Fan, bool]] = {}
        self._compared: dict[tuple[Family, Side], Witnesses] = {}
        self._function_ids: dict[tuple[str | None, EntityId | None, Side], EntityId | None] = {}
        self._overloads: dict[EntityId, set[EntityId]] = defaultdict(set)
        self._function_owners: Sides[dict[EntityId, EntityId]] = Sides({}, {})
        for diff in site.diffs:
            if diff.before and diff.after and diff.change.witness == "hunks":
                self._share_ids(diff.before, diff.after, diff.difference.partners.items())

    @property
    def site(self) -> SiteComparison:
        """With all that was read so far."""
        return self._site

    def ids(self, site_graph: SiteGraph) -> NodeIds:
        if site_graph in self._ids:
            return self._ids[site_graph]
        graph, side = site_graph.graph, site_graph.side
        if graph is None or site_graph.family != "function":
            return self._site.entities.ids(site_graph)
        links = self._site.builds[side].generator.links
        ids = [self._function_id(n.label, site_graph.overload_at(i, links), side) for i, n in enumerate(graph.nodes)]
        self._ids[site_graph] = ids
        return ids

    def owner_of(self, function: EntityId, side: Side) -> EntityId | None:
        """The entity on whose page a function stands."""
        return self._function_owners[side].get(function)

    def testimony(self, graph: SiteGraph) -> Testimony:
        if graph.family != "class":  # Those of files are many times larger, and each is asked for once or twice.
            return testify(graph, self.ids(graph))
        if graph not in self._testimonies:
            self._testimonies[graph] = testify(graph, self.ids(graph))
        return self._testimonies[graph]

    def fans(self, graph: SiteGraph) -> Mapping[Fan, bool]:
        """Those of which the graph shows every relation, each with whether all the far ends have names."""
        if graph not in self._listed:
            self._listed[graph] = fully_listed(graph, self.ids(graph), self._node_limit)
        return self._listed[graph]

    def would_show(self, graph: SiteGraph, fact: Fact) -> bool:
        listed = self.fans(graph)
        return any(fan in listed and (listed[fan] or far.shows_without_label) for fan, far in fact.fans)

    def compared(self, kind: RelationKind, side: Side) -> Witnesses:
        """The graphs that took part in the comparison. They speak first: an unchanged one may be a leftover."""
        family = FAMILY_OF[kind]
        if (family, side) not in self._compared:
            graphs = (diff.pair[side] for diff in self._site.diffs)
            self._compared[family, side] = Witnesses(self, (g for g in graphs if g and g.family == family))
        return self._compared[family, side]

    def own_graphs(self, entities: Iterable[EntityId], side: Side) -> Witnesses:
        """The graphs that are drawn for them."""
        site, subjects = self._site, set()
        for end in set(entities):
            entity = site.entity_on(end, side) or site.entity_on(end, side.other)
            own = entity.id if entity else site.entities.own_id(end, side)
            subjects |= self._overloads.get(end) or ({own} if own else set())
        names = [name for subject in sorted(subjects) for name in site.builds[side].own_graphs(subject)]
        return Witnesses(self, self._read(names, side))

    def all_graphs(self, family: Family, side: Side) -> Witnesses:
        """The last resort of a proof."""
        graphs = self._read(self._site.builds[side].graphs_that_may_draw(family), side)
        return Witnesses(self, (graph for graph in graphs if graph.family == family))

    def _read(self, names: list[str], side: Side) -> list[SiteGraph]:
        self._site = self._site.with_graphs(side, names)
        graphs = self._site.builds[side].graphs
        return [graphs[name] for name in dict.fromkeys(names) if name in graphs]

    def _function_id(self, label: str | None, overload: EntityId | None, side: Side) -> EntityId | None:
        key = label, overload, side
        if key not in self._function_ids:
            entities, name = self._site.entities, label or self._function_names.get(overload)
            function = self._function_ids[key] = entities.function_id(name, side) if name else None
            if function and overload:
                self._overloads[function].add(overload)
                self._function_owners[side][function] = entities.shared_id(overload.page, side)
        return self._function_ids[key]

    @cached_property
    def _node_limit(self) -> int:
        """The least that the site's limit on nodes can be, if truncation shows that it matters; else its default."""
        rooted = [each for diff in self._site.diffs for each in diff.sides if each.kind not in UNROOTED]
        return min(_limit_of([each.graph for each in rooted if each.graph and each.side is side]) for side in SIDES)

    @cached_property
    def _function_names(self) -> dict[EntityId | None, str]:
        """For a map's nodes, which have only links: each function's own graph bears its name."""
        graphs = (graph for diff in self._site.diffs for graph in diff.sides)
        return {graph.subject: graph.title for graph in graphs if graph.subject and graph.title}

    def _share_ids(self, before: SiteGraph, after: SiteGraph, partners: Iterable[tuple[int, int]]) -> None:
        """Hunks may name a node on one side only."""
        if before.graph and after.graph:
            old_ids, new_ids = list(self.ids(before)), list(self.ids(after))
            for old, new in partners:
                old_ids[old], new_ids[new] = old_ids[old] or new_ids[new], new_ids[new] or old_ids[old]
            self._ids[before], self._ids[after] = old_ids, new_ids


def _limit_of(graphs: Collection[Graph]) -> int:
    """An inheritance graph may take one place more than the limit has, so its root counts only once here."""
    largest = max((len(graph.nodes) for graph in graphs), default=0)
    truncated = any(node.truncated for graph in graphs for node in graph.nodes) or any(map(is_lone_root, graphs))
    return largest if truncated else max(largest, DEFAULT_NODE_LIMIT)
