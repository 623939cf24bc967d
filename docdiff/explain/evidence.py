"""Answers whether a build has a relation: present, absent or unknown. Unchanged graphs are read only to settle one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from docdiff.explain.comparison import FUNCTION, SiteComparison
from docdiff.explain.testimony import RELATIONS_DRAWN, Fact, Listed, Testimony, fully_listed, testify
from docdiff.generators.doxygen.names import link_of
from docdiff.identity.build import SiteGraph
from docdiff.identity.entity_map import UNLINKED
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Family, GraphKind
from docdiff.readers.assemble import UNROOTED

DEFAULT_NODE_LIMIT = 50
FAMILY_OF: dict[RelationKind, Family] = {
    "includes": "file",
    "inherits": "class",
    "uses": "class",
    "calls": "function",
    "depends": "directory",
}


class Witnesses:
    """What a set of one build's graphs says together."""

    def __init__(self, evidence: "Evidence", graphs: Iterable[SiteGraph]) -> None:
        self._evidence = evidence
        self._graphs = [graph for graph in graphs if graph.graph and not graph.stale and graph.kind in RELATIONS_DRAWN]
        self._shown: dict[GraphKind, set[Fact]] = defaultdict(set)
        self._possible: dict[tuple[RelationKind, str], set[str]] = defaultdict(set)
        self.facts: set[Fact] = set()
        for graph in self._graphs:
            testimony = evidence.testimony(graph)
            self._shown[graph.kind] |= testimony.facts
            self._shown[graph.kind] |= testimony.possible
            self.facts |= testimony.facts
            for kind, subject, target in testimony.possible:
                self._possible[kind, subject].add(target)
        self._denials: dict[Fact, set[GraphKind]] = {}

    @cached_property
    def _holders(self) -> dict[str | None, list[SiteGraph]]:
        holders = defaultdict(list)
        for graph in self._graphs:
            if graph.graph and graph.graph.whole:
                for entity in self._evidence.ids(graph):
                    holders[entity].append(graph)
        return holders

    @cached_property
    def _ends(self) -> dict[Listed, set[str]]:
        ends = defaultdict(set)
        for kind, subject, target in self.facts:
            ends[kind, True, subject].add(target)
            ends[kind, False, target].add(subject)
        return ends

    def targets(self, kind: RelationKind, subject: str) -> set[str]:
        return self._ends.get((kind, True, subject), set())

    def possible_targets(self, kind: RelationKind, subject: str) -> set[str]:
        """Also those at the end of edges that may stand for another kind of relation."""
        return self.targets(kind, subject) | self._possible.get((kind, subject), set())

    def sources(self, kind: RelationKind, target: str) -> set[str]:
        return self._ends.get((kind, False, target), set())

    def deniers(self, fact: Fact) -> set[GraphKind]:
        """The kinds of graph that would show the relation if it held, and do not."""
        if fact not in self._denials:
            found: set[GraphKind] = set()
            for graph in self._holders.get(fact[1], []) + self._holders.get(fact[2], []):
                if (
                    graph.kind not in found
                    and fact not in self._shown[graph.kind]
                    and self._evidence.would_show(graph, fact)
                ):
                    found.add(graph.kind)
            self._denials[fact] = found
        return self._denials[fact]


class Evidence:
    def __init__(self, site: SiteComparison) -> None:
        self._site = site
        self._ids: dict[SiteGraph, list[str | None]] = {}
        self._listed: dict[SiteGraph, dict[Listed, bool]] = {}
        self._compared: dict[tuple[Family, bool], Witnesses] = {}
        self._function_id = cache(self._name_function)
        self._function_links: dict[str, set[str]] = defaultdict(set)
        self.function_pages: dict[str, str] = {}
        """The id of the page of each function that some testimony names."""
        for diff in site.diffs:
            if diff.before and diff.after and diff.change.witness == "hunks":
                self._share_ids(diff.before, diff.after, diff.difference.partners.items())

    def ids(self, site_graph: SiteGraph) -> Sequence[str | None]:
        if site_graph in self._ids:
            return self._ids[site_graph]
        graph, is_after = site_graph.graph, site_graph.is_after
        if graph is None or site_graph.family != "function":
            return self._site.entities.ids(site_graph)
        ids = [self._function_id(node.label, node.href and link_of(node.href), is_after) for node in graph.nodes]
        if graph.root is not None:
            ids[graph.root] = self._function_id(graph.nodes[graph.root].label, site_graph.subject, is_after)
        self._ids[site_graph] = ids
        return ids

    def _name_function(self, label: str | None, link: str | None, is_after: bool) -> str | None:
        entities, label = self._site.entities, label or self._function_names.get(link or "")
        if not label:
            return None
        function = FUNCTION + entities.current_name("function", label, is_after)
        if link:
            self._function_links[function].add(link)
            self.function_pages[function] = entities.link_id(link.partition("#")[0], is_after)
        return function

    def testimony(self, graph: SiteGraph) -> Testimony:
        return testify(graph, self.ids(graph))

    def would_show(self, graph: SiteGraph, fact: Fact) -> bool:
        if graph not in self._listed:
            self._listed[graph] = fully_listed(graph, self.ids(graph), self._node_limit)
        kind, subject, target = fact
        for outgoing, near, far in ((True, subject, target), (False, target, subject)):
            all_named = self._listed[graph].get((kind, outgoing, near))
            if all_named or (all_named is not None and not far.startswith((UNLINKED, FUNCTION))):
                return True
        return False

    def compared(self, kind: RelationKind, is_after: bool) -> Witnesses:
        """The graphs that took part in the comparison. They speak first: an unchanged one may be a leftover."""
        family = FAMILY_OF[kind]
        if (family, is_after) not in self._compared:
            graphs = (diff.after if is_after else diff.before for diff in self._site.diffs)
            self._compared[family, is_after] = Witnesses(self, (g for g in graphs if g and g.family == family))
        return self._compared[family, is_after]

    def own_graphs(self, facts: Iterable[Fact], is_after: bool) -> Witnesses:
        """The graphs that are drawn for the ends of these relations."""
        build, entities = self._site.build(is_after), self._site.entities
        links: set[str] = set()
        for end in {end for fact in facts for end in fact[1:]}:
            entity = entities.entity(end, is_after) or entities.entity(end, not is_after)
            links |= {entity.link} if entity else self._function_links.get(end, set())
        names = (name for link in sorted(links) for name in build.own_graphs(link))
        return self._witnesses(build.read_graphs(names), is_after)

    def all_graphs(self, family: Family, is_after: bool) -> Witnesses:
        return self._witnesses(self._site.build(is_after).read_family(family), is_after)

    def _witnesses(self, graphs: list[SiteGraph], is_after: bool) -> Witnesses:
        self._site.entities.side(is_after).catch_up()
        return Witnesses(self, graphs)

    @cached_property
    def _node_limit(self) -> int:
        """The least that DOT_GRAPH_MAX_NODES can be, if truncation shows that it matters; else its default."""
        sides = (side for diff in self._site.diffs for side in diff.sides if side.kind not in UNROOTED)
        graphs = [side.graph for side in sides if side.graph]
        largest = max((len(graph.nodes) for graph in graphs), default=0)
        truncated = any(node.truncated for graph in graphs for node in graph.nodes)
        return largest if truncated else max(largest, DEFAULT_NODE_LIMIT)

    @cached_property
    def _function_names(self) -> dict[str, str]:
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
