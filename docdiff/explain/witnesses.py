"""What several graphs of one build say together about a relation: present, absent or unknown."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from typing import Protocol

from docdiff.explain.facts import Fact, Fan
from docdiff.explain.testimony import RELATIONS_DRAWN, Testimony, ways_listed
from docdiff.identity.build import SiteGraph
from docdiff.identity.entity_map import NodeIds
from docdiff.identity.ids import EntityId
from docdiff.model.finding import RelationKind
from docdiff.model.graph import GraphKind


class GraphReading(Protocol):
    def ids(self, site_graph: SiteGraph) -> NodeIds: ...

    def testimony(self, graph: SiteGraph) -> Testimony: ...

    def fans(self, graph: SiteGraph) -> Mapping[Fan, bool]: ...


class Witnesses:
    def __init__(self, reading: GraphReading, graphs: Iterable[SiteGraph]) -> None:
        self._reading = reading
        self._graphs = [graph for graph in graphs if graph.graph and not graph.stale and graph.kind in RELATIONS_DRAWN]
        self._shown: dict[GraphKind, set[Fact]] = defaultdict(set)
        self._possible: dict[Fan, set[EntityId]] = defaultdict(set)
        self.facts: set[Fact] = set()
        for graph in self._graphs:
            testimony = reading.testimony(graph)
            self._shown[graph.kind].update(testimony.facts, testimony.possible)
            self.facts |= testimony.facts
            for fact in testimony.possible:
                self._possible[Fan(fact.kind, "out", fact.subject)].add(fact.target)
        self._listing: dict[Fan, Mapping[GraphKind, bool]] = {}

    @cached_property
    def _holders(self) -> dict[EntityId | None, list[SiteGraph]]:
        holders = defaultdict(list)
        for graph in self._graphs:
            if graph.graph and graph.graph.whole:
                for entity in self._reading.ids(graph):
                    holders[entity].append(graph)
        return holders

    @cached_property
    def _ends(self) -> dict[Fan, set[EntityId]]:
        ends = defaultdict(set)
        for fact in self.facts:
            ends[Fan(fact.kind, "out", fact.subject)].add(fact.target)
            ends[Fan(fact.kind, "in", fact.target)].add(fact.subject)
        return ends

    def targets(self, kind: RelationKind, subject: EntityId) -> Set[EntityId]:
        return self._ends.get(Fan(kind, "out", subject), frozenset())

    def possible_targets(self, kind: RelationKind, subject: EntityId) -> Set[EntityId]:
        """Also those at the end of edges that may stand for another kind of relation."""
        return self.targets(kind, subject) | self._possible.get(Fan(kind, "out", subject), frozenset())

    def sources(self, kind: RelationKind, target: EntityId) -> Set[EntityId]:
        return self._ends.get(Fan(kind, "in", target), frozenset())

    def shows_all(self, fan: Fan) -> bool:
        return bool(self._kinds_listing(fan))

    def deniers(self, fact: Fact) -> Set[GraphKind]:
        """The kinds of graph that would show the relation if it held, and do not."""
        return {
            kind
            for fan, far in fact.fans
            for kind, all_named in self._kinds_listing(fan).items()
            if (all_named or far.shows_without_label) and fact not in self._shown[kind]
        }

    def _kinds_listing(self, fan: Fan) -> Mapping[GraphKind, bool]:
        """Those of which a graph shows all of the fan, each with whether one also names all its far ends."""
        if fan not in self._listing:
            found: dict[GraphKind, bool] = {}
            for graph in self._holders.get(fan.entity, ()):
                may_list = fan.way in ways_listed(graph.kind) and not found.get(graph.kind)
                if may_list and fan in (fans := self._reading.fans(graph)):
                    found[graph.kind] = fans[fan]
            self._listing[fan] = found
        return self._listing[fan]
