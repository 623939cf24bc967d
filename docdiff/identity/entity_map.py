"""Gives each node an id that holds across both builds.

An id is the link that the entity has after the change. One that is gone gets a marked id, because its link may
now belong to another.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.entities import UNPLACED, Entities, Entity, node_link
from docdiff.identity.entity_matching import EntityMatching
from docdiff.identity.grouping import unique_pairs
from docdiff.identity.naming import leaf, parts, plain_leaf, template_arguments
from docdiff.model.graph import Family, Node

UNLINKED = "?"
GONE = "-"

_WORD = re.compile(r"\w+")
_SIMILAR_NAMES = 0.5
_TELLING_NEIGHBOURS = 4
_RENAMABLE = ("file", "class")


class EntityMap:
    def __init__(self, before: Build, after: Build, renumbered: bool) -> None:
        self.before, self.after = Entities(before), Entities(after)
        self.matching = EntityMatching(self.before, self.after, renumbered)
        self.spellings: dict[str, str] = {}
        """By id, as a graph spells them: an unlinked node's label, and the arguments of a template's instance."""
        self.renamed_functions: dict[str, str] = {}
        self._links: tuple[dict[str, str], dict[str, str]] = {}, self.matching.aliases[True]
        self._old_links: dict[str, str] = {}
        self._new_names: dict[str, str] = {}
        self._new_leaves: dict[str, str] = {}
        self._own_arguments: set[tuple[str, str]] = set()
        self._ids: dict[SiteGraph, list[str | None]] = {}
        self._known_ids: dict[tuple[bool, Family, str | None, str | None], str | None] = {}
        self._follow_matches()
        # A rename is the last resort, and each one found can make the neighbours of another agree.
        while self._may_hold_renames() and (renames := self._renames()):
            self.matching.accept(renames)
            self._follow_matches()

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
            label = self.matching.prefix_rules.apply(family, label)
        if "<" in label:
            name, bracket, arguments = label.partition("<")
            label = name + bracket + self._rename_words(arguments)
        return self.renamed_functions.get(label, label)

    def one_sided(self) -> Iterator[tuple[str, Entity, bool]]:
        """Each entity that is gone or new: its id, itself, and whether it is new."""
        for is_after in (False, True):
            yield from ((self.link_id(e.link, is_after), e, is_after) for e in self.matching.only_in(is_after))

    @cached_property
    def obscure(self) -> set[str]:
        """The ids of numbered links of which a patch does not show what they stand for."""
        return {key for key, entity, is_new in self.one_sided() if not self.matching.is_likely(entity, is_new)}

    def _node_id(self, link: str | None, node: Node, family: Family, is_after: bool) -> str | None:
        if family == "node" or link is None:
            if node.label is None:
                return None
            label = self.current_name(family, node.label, is_after)
            # Some graphs write Python's and Java's dots as C++ does.
            entity_id = UNLINKED + (label.replace("::", ".") if family == "class" else label)
            self.spellings[entity_id] = min(label, self.spellings.get(entity_id, label), key=len)
            return entity_id
        entity_id = self.link_id(link, is_after)
        arguments = template_arguments(node.label) if family == "class" and node.label else ""
        if node.label and arguments and (entity_id, arguments) not in self._own_arguments:
            entity_id += arguments if is_after else self._rename_words(arguments)
            if is_after or entity_id not in self.spellings:
                self.spellings[entity_id] = node.label[node.label.index("<") :]
        return entity_id

    def _rename_words(self, text: str) -> str:
        return _WORD.sub(lambda word: self._new_leaves.get(word[0], word[0]), text)

    def _follow_matches(self) -> None:
        matches, aliases = self.matching.matches, self.matching.aliases[False]
        links = {old.link: new.link for old, new in matches}
        links |= {entity.link: GONE + entity.link for entity in self.matching.only_in(False)}
        self._old_links = {new: old for old, new in links.items()}
        self._links[False].update(links | {alias: links.get(link, link) for alias, link in aliases.items()})
        for old, new in matches:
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

    def _may_hold_renames(self) -> bool:
        gone, new = ({entity.role for entity in self.matching.only_in(is_after)} for is_after in (False, True))
        return not (gone & new).isdisjoint(_RENAMABLE)

    def _renames(self) -> list[tuple[Entity, Entity]]:
        """Swapping a header or base for an unrelated one also keeps a neighbour, so the names have a say."""
        from difflib import SequenceMatcher

        old_neighbours, new_neighbours = self._neighbours(False), self._neighbours(True)
        gone, new = self.matching.only_in(False), self.matching.only_in(True)
        renames = []
        for old, successor in unique_pairs(gone, new, old_neighbours, new_neighbours):
            words = [plain_leaf(entity.role, entity.name).partition(".")[0] for entity in (old, successor)]
            shared = len(old_neighbours(old))
            if SequenceMatcher(None, words[0], words[1]).ratio() >= _SIMILAR_NAMES or shared >= _TELLING_NEIGHBOURS:
                renames.append((old, successor))
            elif shared > 1:
                renames.append((old, successor))
                self.matching.guessed.add(successor)
        return renames

    def _neighbours(self, is_after: bool) -> Callable[[Entity], frozenset[tuple[str, str]]]:
        """Gives an entity's neighbours, if at least one of them points to it."""
        entities = (e for e in self.matching.only_in(is_after) if e.role in _RENAMABLE)
        wanted = {self.link_id(e.link, is_after) for e in entities if self.matching.is_likely(e, is_after)}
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

        def key(entity: Entity) -> frozenset[tuple[str, str]]:
            neighbours = found[self.link_id(entity.link, is_after)]
            return frozenset(neighbours if any(way == "in" for way, _ in neighbours) else ())

        return key
