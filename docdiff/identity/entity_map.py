"""Says which entities of two builds are the same, and gives each node an id that holds across both.

An id is the link that the entity has after the change. One that is gone gets a marked id, because its link may
now belong to another.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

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
        self.drawn_arguments: dict[str, str] = {}
        """For the id of a template's instance, its arguments as a graph spells them."""
        self.renamed_functions: dict[str, str] = {}
        self.renumbered = renumbered
        self._rules = PrefixRules()
        self._links: tuple[dict[str, str], dict[str, str]] = ({}, {})
        self._old_links: dict[str, str] = {}
        self._new_names: dict[str, str] = {}
        self._new_leaves: dict[str, str] = {}
        self._own_arguments: set[tuple[str, str]] = set()
        self._leaves: dict[bool, set[str]] = {}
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

    @cached_property
    def obscure(self) -> set[str]:
        """The ids of numbered links of which a patch does not show what they stand for."""
        unmatched = ((entity, is_after) for is_after in (False, True) for entity in (self.gone, self.new)[is_after])
        return {self.link_id(e.link, is_after) for e, is_after in unmatched if not self.is_likely(e, is_after)}

    def is_certain(self, entity: Entity, is_after: bool) -> bool:
        """Whether the other build is known to lack an entity that found no match."""
        own, other = self.side(is_after).build, self.side(not is_after).build
        if not own.complete and (
            is_short(entity.link) or (not entity.named_in_full and self._has_namesake(entity, is_after))
        ):
            return False  # Its other page may lie outside the patch, or bear a title that the patch does not show.
        if own.has_pages and (other.has_pages or not other.complete):
            return own.page_of(entity.link) is not None
        return other.complete and all(graph.graph for graph in other.graphs.values())

    def _has_namesake(self, entity: Entity, is_after: bool) -> bool:
        if is_after not in self._leaves:
            self._leaves[is_after] = {plain_leaf(e.role, e.name) for e in self.side(not is_after).by_link.values()}
        return plain_leaf(entity.role, entity.name) in self._leaves[is_after]

    def _node_id(self, link: str | None, node: Node, family: Family, is_after: bool) -> str | None:
        if family == "node" or link is None:
            return None if node.label is None else UNLINKED + self.current_name(family, node.label, is_after)
        entity_id = self.link_id(link, is_after)
        arguments = template_arguments(node.label) if family == "class" and node.label else ""
        if node.label and arguments and (entity_id, arguments) not in self._own_arguments:
            entity_id += arguments if is_after else self._rename_words(arguments)
            if is_after or entity_id not in self.drawn_arguments:
                self.drawn_arguments[entity_id] = node.label[node.label.index("<") :]
        return entity_id

    def _rename_words(self, text: str) -> str:
        return _WORD.sub(lambda word: self._new_leaves.get(word[0], word[0]), text)

    def _unsettled(self, own: Entities, other: Entities) -> list[Entity]:
        """The entities that are not plainly there, under the same link and name, in the other build."""
        unsettled = []
        placed = {(e.role, e.name): e.link for e in other.by_link.values() if self._is_steady(e.link)}
        for entity in self._without_copies(own):
            counterpart, link = other.by_link.get(entity.link), placed.get((entity.role, entity.name))
            if link and entity.link.startswith(UNPLACED):
                self._links[own.build.is_after][entity.link] = link
            elif (
                not self._is_steady(entity.link)
                or (counterpart and _names_conflict(entity, counterpart))
                or (entity.in_changed_file and not other.exists(entity.link, entity.role, own))
            ):
                unsettled.append(entity)
        return sorted(unsettled, key=lambda entity: entity.link)

    def _is_steady(self, link: str) -> bool:
        return not link.startswith(UNPLACED) and not (self.renumbered and self._may_have_new_number(link))

    def _may_have_new_number(self, link: str) -> bool:
        """A patch that holds pages shows each title that changes."""
        builds = self.before.build, self.after.build
        if not is_short(link) or builds[1].complete or not builds[1].has_pages:
            return is_short(link)
        old, new = (build.page_of(link) for build in builds)
        if old is None or new is None:
            return old is not new
        titles = [page.title if (page := build.pages.get(old.stem)) else link for build in builds]
        return titles != [None, None]

    def _without_copies(self, entities: Entities) -> list[Entity]:
        """A renumbered site can keep an old page of an entity beside its new one. Both then mean the same."""
        kept: dict[Hashable, Entity] = {}
        for entity in sorted(
            entities.by_link.values(), key=lambda each: (-each.source, not each.in_changed_file, each.link)
        ):
            named = entity.named_in_full or (entity.role == "class" and entity.name != entity.link)
            copyable = self.renumbered and is_short(entity.link) and named
            original = kept.setdefault((entity.role, entity.name) if copyable else entity.link, entity)
            if original is not entity:
                self._links[entities.build.is_after][entity.link] = original.link
        return list(kept.values())

    def _match(self) -> None:
        copies = dict(self._links[False])

        def name(entity: Entity) -> Hashable:
            known = entity.named_in_full or (entity.role != "file" and entity.name != entity.link)
            return known and (entity.role, entity.name)

        def link(entity: Entity) -> Hashable:
            if is_short(entity.link):
                return entity.name != entity.link and (entity.link, plain_leaf(entity.role, entity.name))
            return entity.link

        def leaf_name(entity: Entity) -> Hashable:
            return entity.name != entity.link and (entity.role, plain_leaf(entity.role, entity.name))

        self._take(_unique_pairs(self.gone, self.new, name, name))
        self._take(_unique_pairs(self.gone, self.new, self._hidden_title(False), self._hidden_title(True)))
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

    def _hidden_title(self, is_after: bool) -> Key:
        """When git pairs two graphs and the hunks do not show the title, both are drawn for the same name."""
        graphs = self.side(is_after).build.graphs.values()
        edits = {g.subject: g.graph.gaps.edit for g in graphs if g.graph and g.graph.gaps and g.title is None}
        return lambda entity: edits.get(entity.link)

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
            [entity for entity in entities if entity.role in roles and self.is_likely(entity, is_after)]
            for is_after, entities in ((False, self.gone), (True, self.new))
        )
        if not gone or not new:
            return []
        return _unique_pairs(gone, new, self._neighbours(gone, False), self._neighbours(new, True))

    def is_likely(self, entity: Entity, is_after: bool) -> bool:
        """Whether the other build probably lacks it. A numbered link may simply lie outside a patch."""
        return self.side(is_after).build.complete or not is_short(entity.link) or entity.source == NameSource.TITLE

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
