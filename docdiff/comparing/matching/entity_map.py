"""Says what is the same in both builds.

Each build has ids of its own. A shared id holds across both: it is the id that the entity has after the change, or
else one that marks it as gone.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field

from docdiff.comparing.matching.entities import Matching
from docdiff.comparing.matching.respelling import Respelling, respelling_for
from docdiff.inventory.entities import Entity, target_of
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import EntityId, Known, linked, named
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import template_arguments
from docdiff.inventory.units import PageUnit
from docdiff.model.graph import Family, Node
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side

NodeIds = Sequence[EntityId | None]
"""Says what each node of a graph stands for, with None for one that has neither link nor label."""


class EntityMap(Struct, frozen=True, eq=False, dict=True):
    matching: Matching
    renamed_functions: Mapping[str, str] = field(default_factory=dict)

    @property
    def builds(self) -> Sides[Inventory]:
        return self.matching.builds

    def shared_id(self, own: EntityId, side: Side) -> EntityId:
        shared = self._shared[side].get(own.page)
        if shared is None:
            return own
        return EntityId(shared.known, shared.key, own.anchor) if own.anchor else shared

    def own_id(self, shared: EntityId, side: Side) -> EntityId | None:
        """Return its id in one build, or None if that gave the link to another. An instance gives its template."""
        key = shared if shared.known is Known.BY_TITLE else shared.template
        if side is AFTER:
            return key
        own = self._before_ids.get(key, key)
        return own if self.shared_id(own, BEFORE) == key else None

    def subject_id(self, graph: SiteGraph) -> EntityId | None:
        return graph.subject and self.shared_id(graph.subject, graph.side)

    def entity(self, shared: EntityId, side: Side) -> Entity | None:
        own = self.own_id(shared, side)
        return self.builds[side].entities.get(own) if own else None

    def ids(self, site_graph: SiteGraph) -> NodeIds:
        """Return the shared id of each node of a graph."""
        if site_graph not in self._graph_memo:
            graph, family, side = site_graph.graph, site_graph.family, site_graph.side
            assert graph
            ids, memo = [], self._node_memo
            for node in graph.nodes:
                key = side, family, node.href or node.name, node.label
                if key not in memo:
                    memo[key] = self.node_id(node, family, side)
                ids.append(memo[key])
            if graph.root is not None and site_graph.subject:
                ids[graph.root] = self.subject_id(site_graph)
            self._graph_memo[site_graph] = ids
        return self._graph_memo[site_graph]

    def node_id(self, node: Node, family: Family, side: Side) -> EntityId | None:
        target = None if family == "node" else target_of(node, family, self.builds[side].generator)
        if target is None and node.label is None:
            return None
        return self.reference_id(target.link if target else None, node.label or "", family, side)

    def reference_id(self, link: str | None, label: str, family: Family, side: Side) -> EntityId:
        """Return the shared id for a node, or for a name on a page."""
        respelling = self.respellings[side]
        if link is None:
            label = respelling.of(family, label)
            # Some graphs write Python's and Java's dots as C++ does.
            return named(Known.BY_LABEL, label.replace("::", ".") if family == "class" else label)
        shared = self.shared_id(linked(link), side)
        arguments = template_arguments(label) if family == "class" else ""
        if arguments and (shared, arguments) not in self._templates:
            return shared.instance(respelling.of_words(arguments))
        return shared

    def function_id(self, name: str, side: Side) -> EntityId:
        """Return one id for all overloads of a name, so that a new signature is no new call."""
        return EntityId(Known.AS_FUNCTION, self.respellings[side].of("function", name))

    def one_sided(self) -> Iterator[tuple[EntityId, Entity, Side]]:
        """Yield each entity that is gone or new: its shared id, itself, and the side that has it."""
        return ((self.shared_id(e.id, side), e, side) for side in SIDES for e in self.matching.only_in(side))

    def best_known(self, shared: EntityId) -> Entity | None:
        """Return an entity as it is now, or as it last was."""
        old, new = self.entity(shared, BEFORE), self.entity(shared, AFTER)
        return new if new and (new.named_in_full or not old or not old.named_in_full) else old or new

    def is_bare_number(self, shared: EntityId) -> bool:
        """Tell whether a patch shows only links to a numbered page, and nothing of that page or its graphs."""
        after = self.builds.after
        return not after.complete and after.is_numbered(shared) and self.best_known(shared) is None

    def page(self, shared: EntityId, side: Side) -> PageUnit | None:
        """Return the page that describes an entity on one side. That is never a listing."""
        own = self.own_id(shared, side)
        return self.builds[side].own_page(own) if own else None

    def listing(self, shared: EntityId, side: Side) -> PageUnit | None:
        own = self.own_id(shared, side)
        return self.builds[side].listing_of(own) if own else None

    @cached_property
    def obscure(self) -> frozenset[EntityId]:
        """Return the ids of numbered links of which a patch does not show what they stand for."""
        return frozenset(key for key, entity, side in self.one_sided() if not self.matching.is_likely(entity, side))

    @cached_property
    def paths(self) -> Sides[Mapping[EntityId, str]]:
        """Return the full paths of files, where they are known."""

        def on(side: Side) -> dict[EntityId, str]:
            files = (e for e in self.builds[side].entities.values() if e.role == "file" and e.named_in_full)
            return {key: e.name for e in files if self.own_id(key := self.shared_id(e.id, side), side) == e.id}

        return for_each_side(on)

    @cached_property
    def shows_paths(self) -> bool:
        """Tell whether files are named with their folders, so that a title which a patch hides is of one path.

        A site that leaves them out still shows those that tell namesakes apart, but then the link has them too.
        """
        files = (each for build in self.builds for each in build.entities.values() if each.role == "file")
        with_folders = (
            each for each in files if each.named_in_full and "/" in each.name and each.id.known is Known.BY_LINK
        )
        by_link = (self.builds.after.generator.subject_at(each.id.link).name for each in with_folders)
        return any(name and "/" not in name for name in by_link)

    @cached_property
    def spellings(self) -> Mapping[EntityId, str]:
        """Return how class graphs spell what an id evens out: unlinked labels, and the arguments of instances."""
        found: dict[EntityId, str] = {}
        for side, build in self.builds.items():
            graphs = (g.graph for g in build.graphs.values() if g.graph and g.family == "class")
            nodes = (node for graph in graphs for node in graph.nodes)
            uneven = {(n.href, n.label): n for n in nodes if n.label and ("<" in n.label or not n.href)}
            for node in uneven.values():
                shared = self.node_id(node, "class", side)
                if shared and node.label and shared.unlinked:
                    label = self.respellings[side].of("class", node.label)
                    found[shared] = min(label, found.get(shared, label), key=len)
                    found.setdefault(shared.template, label.partition("<")[0].rstrip())
                elif shared and node.label and shared.arguments and (side is AFTER or shared not in found):
                    found[shared] = node.label[node.label.index("<") :]
        return found

    @cached_property
    def respellings(self) -> Sides[Respelling]:
        matching = self.matching
        return Sides(respelling_for(matching.matches, matching.prefix_rules, self.renamed_functions), Respelling())

    @cached_property
    def _graph_memo(self) -> dict[SiteGraph, NodeIds]:
        return {}

    @cached_property
    def _node_memo(self) -> dict[object, EntityId | None]:
        return {}

    @cached_property
    def _successors(self) -> dict[EntityId, EntityId]:
        matched = {old.id: new.id for old, new in self.matching.matches}
        # A number that an entity takes over stood for another before, of which a patch may show only links.
        passed_on = (key for key in matched.values() if key not in matched and self.builds.after.is_numbered(key))
        gone = (*(each.id for each in self.matching.only_in(BEFORE)), *passed_on)
        return matched | {key: EntityId(Known.AS_GONE, key.key, key.anchor) for key in gone}

    @cached_property
    def _before_ids(self) -> dict[EntityId, EntityId]:
        return {shared: own for own, shared in self._successors.items()}

    @cached_property
    def _shared(self) -> Sides[Mapping[EntityId, EntityId]]:
        """Map those own ids that differ from their shared ones."""
        successors, aliases = self._successors, self.matching.aliases
        by_alias = {alias: successors.get(own, own) for alias, own in aliases.before.items()}
        return Sides(successors | by_alias, aliases.after)

    @cached_property
    def _templates(self) -> set[tuple[EntityId, str]]:
        """Return each class template with its own parameters. A node that shows those is no instance."""
        return {
            (self.shared_id(own, side), parameters)
            for side, build in self.builds.items()
            for own, parameters in build.entities.parameters.items()
        }
