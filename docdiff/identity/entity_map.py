"""Says which entities of two builds are the same, and gives each node an id that holds across both.

An id is the link that the entity has after the change. One that is gone gets a marked id, because its link may
now belong to another.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.entities import UNPLACED, Entities, Entity, NameSource, node_link
from docdiff.identity.naming import PrefixRules, leaf, parts, plain_leaf, template_arguments
from docdiff.model.graph import Family, Node
from docdiff.readers.names import is_short

UNLINKED = "?"
GONE = "-"

_WORD = re.compile(r"\w+")
Key = Callable[[Entity], Hashable]


class EntityMap:
    def __init__(self, before: Build, after: Build, renumbered: bool) -> None:
        """`renumbered`: SHORT_NAMES gave some link to another entity, so no such link can be trusted."""
        self.before, self.after = Entities(before), Entities(after)
        self.matches: list[tuple[Entity, Entity]] = []
        """The pairs whose link or name changed."""
        self.renamed_functions: dict[str, str] = {}
        self._renumbered = renumbered
        self._rules = PrefixRules()
        self._links: tuple[dict[str, str], dict[str, str]] = ({}, {})
        self._old_links: dict[str, str] = {}
        self._new_names: dict[str, str] = {}
        self._new_leaves: dict[str, str] = {}
        self._own_arguments: set[tuple[str, str]] = set()
        self._ids: dict[SiteGraph, list[str | None]] = {}
        self._known_ids: dict[tuple[bool, Family, str | None, str | None], str | None] = {}
        self.gone = self._unsettled(self.before, self.after)
        self.new = self._unsettled(self.after, self.before)
        self._match()

    def side(self, is_after: bool) -> Entities:
        return self.after if is_after else self.before

    def link_id(self, link: str, is_after: bool) -> str:
        page, separator, anchor = link.partition("#")
        links = self._links[is_after]
        page = links.get(page, page)
        return page + separator + anchor

    def subject_id(self, graph: SiteGraph) -> str | None:
        return graph.subject and self.link_id(graph.subject, graph.is_after)

    def entity(self, entity_id: str, is_after: bool) -> Entity | None:
        link = entity_id.partition("<")[0] if not entity_id.startswith(UNPLACED) else entity_id
        if is_after:
            return self.after.by_link.get(link)
        link = self._old_links.get(link, link)
        return self.before.by_link.get(link) if self.link_id(link, False) == entity_id.partition("<")[0] else None

    def ids(self, site_graph: SiteGraph) -> list[str | None]:
        """For each node, what it stands for. None for one that has neither link nor label."""
        if site_graph not in self._ids:
            graph, family, is_after = site_graph.graph, site_graph.family, site_graph.is_after
            assert graph
            ids, known = [], self._known_ids
            for node in graph.nodes:
                key = is_after, family, node.href or node.name, node.label
                if key not in known:
                    known[key] = self._node_id(node_link(node), node, family, is_after)
                ids.append(known[key])
            if graph.root is not None and site_graph.subject:
                ids[graph.root] = self.subject_id(site_graph)
            self._ids[site_graph] = ids
        return self._ids[site_graph]

    def current_name(self, family: Family, label: str, is_after: bool) -> str:
        """A class's or function's label as it would read after the renames of this change."""
        if is_after or family not in ("class", "function") or not (self._new_names or self.renamed_functions):
            return label
        scopes = parts(family, label)
        for end in range(len(scopes), 0, -1):
            scope = "".join(scopes[:end]).rstrip(":.")
            if scope in self._new_names:
                label = self._new_names[scope] + label[len(scope) :]
                break
        else:
            label = self._rules.apply(family, label)
        if "<" in label:
            name, bracket, arguments = label.partition("<")
            label = name + bracket + self._rename_words(arguments)
        return self.renamed_functions.get(label, label)

    def is_certain(self, entity: Entity, is_after: bool) -> bool:
        """Whether the other build is known to lack an entity that found no match."""
        own, other = self.side(is_after).build, self.side(not is_after).build
        if own.has_pages and (other.has_pages or not other.complete):
            return own.page_of(entity.link) is not None and (not is_short(entity.link) or entity.named_in_full)
        return other.complete and all(graph.graph for graph in other.graphs.values())

    def _node_id(self, link: str | None, node: Node, family: Family, is_after: bool) -> str | None:
        if family == "node" or link is None:
            return None if node.label is None else UNLINKED + self.current_name(family, node.label, is_after)
        entity_id = self.link_id(link, is_after)
        if family == "class" and node.label and (arguments := template_arguments(node.label)):
            if (entity_id, arguments) not in self._own_arguments:
                return entity_id + (arguments if is_after else self._rename_words(arguments))
        return entity_id

    def _rename_words(self, text: str) -> str:
        return _WORD.sub(lambda word: self._new_leaves.get(word[0], word[0]), text)

    def _unsettled(self, own: Entities, other: Entities) -> list[Entity]:
        """The entities that are not plainly there, under the same link and name, in the other build."""
        unsettled = []
        for entity in self._without_copies(own):
            counterpart = other.by_link.get(entity.link)
            if entity.link.startswith(UNPLACED) or (self._renumbered and is_short(entity.link)):
                unsettled.append(entity)
            elif counterpart and _names_conflict(entity, counterpart):
                unsettled.append(entity)
            elif entity.in_changed_file and not other.exists(entity.link, entity.role, own):
                unsettled.append(entity)
        return sorted(unsettled, key=lambda entity: entity.link)

    def _without_copies(self, entities: Entities) -> list[Entity]:
        """A renumbered site can keep an old page of an entity beside its new one. Both then mean the same."""
        kept: dict[Hashable, Entity] = {}
        for entity in sorted(entities.by_link.values(), key=lambda each: (not each.in_changed_file, each.link)):
            copyable = self._renumbered and is_short(entity.link) and entity.named_in_full
            original = kept.setdefault((entity.role, entity.name) if copyable else entity.link, entity)
            if original is not entity:
                self._links[entities.build.is_after][entity.link] = original.link
        return list(kept.values())

    def _match(self) -> None:
        copies = dict(self._links[False])

        def name(entity: Entity) -> Hashable:
            return (entity.role, entity.name) if entity.named_in_full or entity.role != "file" else None

        def link(entity: Entity) -> Hashable:
            return entity.link, is_short(entity.link) and plain_leaf(entity.role, entity.name)

        def leaf_name(entity: Entity) -> Hashable:
            return entity.role, plain_leaf(entity.role, entity.name)

        self._take(_unique_pairs(self.gone, self.new, name, name))
        likely = _unique_pairs(self.gone, self.new, leaf_name, leaf_name)
        self._rules = PrefixRules((old.role, old.name, new.name) for old, new in likely)
        self._take(_unique_pairs(self.gone, self.new, self._name_by_rule, self._name_as_scope))
        self._take(_unique_pairs(self.gone, self.new, link, link))
        self._take(_unique_pairs(self.gone, self.new, leaf_name, leaf_name))
        self._settle(copies)
        while self._take(self._same_neighbours()):
            self._settle(copies)
        self.gone = [entity for entity in self.gone if not entity.link.startswith(UNPLACED)]
        self.new = [entity for entity in self.new if not entity.link.startswith(UNPLACED)]

    def _name_by_rule(self, entity: Entity) -> Hashable:
        role, name = self._name_as_scope(entity)
        return role, self._rules.apply(entity.role, name)

    @staticmethod
    def _name_as_scope(entity: Entity) -> tuple[str, str]:
        """A namespace or directory is itself a prefix."""
        if entity.role == "directory":
            return entity.role, f"{entity.name.rstrip('/')}/"
        separator = "." if "." in entity.name and "::" not in entity.name else "::"
        return entity.role, entity.name + separator * (entity.role == "namespace")

    def _take(self, pairs: list[tuple[Entity, Entity]]) -> bool:
        taken = {entity for pair in pairs for entity in pair}
        self.gone = [entity for entity in self.gone if entity not in taken]
        self.new = [entity for entity in self.new if entity not in taken]
        self.matches += pairs
        return bool(pairs)

    def _settle(self, copies: dict[str, str]) -> None:
        """Makes the ids follow the matches so far."""
        links = {old.link: new.link for old, new in self.matches}
        links |= {entity.link: GONE + entity.link for entity in self.gone if not entity.link.startswith(UNPLACED)}
        self._old_links = {new: old for old, new in links.items()}
        self._links[False].update(links | {copy: links.get(original, original) for copy, original in copies.items()})
        for old, new in self.matches:
            if old.role in ("class", "namespace") and old.name != new.name:
                old_name, new_name = old.name.partition("<")[0], new.name.partition("<")[0]
                self._new_names[old_name] = new_name
                self._new_leaves[leaf("class", old_name)] = leaf("class", new_name)
        self._own_arguments = {
            (self.link_id(link, is_after), arguments)
            for is_after in (False, True)
            for link, arguments in self.side(is_after).own_arguments.items()
        }
        self.forget_ids()

    def forget_ids(self) -> None:
        self._ids.clear()
        self._known_ids.clear()

    def _same_neighbours(self) -> list[tuple[Entity, Entity]]:
        roles = {e.role for e in self.gone} & {e.role for e in self.new} & {"file", "class"}
        gone, new = (
            [entity for entity in entities if entity.role in roles and self._may_be_renamed(entity, is_after)]
            for is_after, entities in ((False, self.gone), (True, self.new))
        )
        if not gone or not new:
            return []
        return _unique_pairs(gone, new, self._neighbours(gone, False), self._neighbours(new, True))

    def _may_be_renamed(self, entity: Entity, is_after: bool) -> bool:
        """A numbered link that the input shows on one side only may simply lie outside the patch."""
        return not is_short(entity.link) or self.is_certain(entity, is_after)

    def _neighbours(self, entities: list[Entity], is_after: bool) -> Key:
        wanted = {self.link_id(entity.link, is_after) for entity in entities}
        found: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for site_graph in self.side(is_after).build.graphs.values():
            if site_graph.graph and site_graph.changed and not site_graph.stale:
                ids = self.ids(site_graph)
                if wanted.isdisjoint(ids):
                    continue
                for edge in site_graph.graph.edges:
                    tail, head = ids[edge.tail], ids[edge.head]
                    if tail and head and tail != head and edge.style != "template":
                        if tail in wanted:
                            found[tail].add(("out", head))
                        if head in wanted:
                            found[head].add(("in", tail))

        def key(entity: Entity) -> Hashable:
            neighbours = found[self.link_id(entity.link, is_after)]
            return (entity.role, frozenset(neighbours)) if any(way == "in" for way, _ in neighbours) else None

        return key


def _names_conflict(one: Entity, other: Entity) -> bool:
    """Only a file's or a numbered link can pass to another entity."""
    if one.role != "file" and not is_short(one.link):
        return False
    if one.source == other.source and one.named_in_full:
        return one.name != other.name
    known = NameSource.LINK not in (one.source, other.source)
    return known and plain_leaf(one.role, one.name) != plain_leaf(other.role, other.name)


def _unique_pairs(
    old: Iterable[Entity], new: Iterable[Entity], old_key: Key, new_key: Key
) -> list[tuple[Entity, Entity]]:
    groups: dict[Hashable, tuple[list[Entity], list[Entity]]] = defaultdict(lambda: ([], []))
    for side, (entities, key) in enumerate(((old, old_key), (new, new_key))):
        for entity in entities:
            groups[key(entity)][side].append(entity)
    return [(olds[0], news[0]) for key, (olds, news) in groups.items() if key and len(olds) == len(news) == 1]
