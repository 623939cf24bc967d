"""Matches the entities that are not plainly the same in two builds: by path or name, then link, then leaf name."""

from collections.abc import Callable, Hashable
from functools import cached_property

from docdiff.generators.doxygen.names import is_short
from docdiff.identity.entities import UNPLACED, Entities, Entity, NameSource
from docdiff.identity.grouping import unique_pairs
from docdiff.identity.naming import PrefixRules, plain_leaf


class EntityMatching:
    def __init__(self, before: Entities, after: Entities, renumbered: bool) -> None:
        """`renumbered`: SHORT_NAMES gave some link to another entity, so no such link can be trusted."""
        self._sides = before, after
        self.renumbered = renumbered
        self.aliases: tuple[dict[str, str], dict[str, str]] = {}, {}
        """For each side, links that stand for another of its links."""
        self.matches: list[tuple[Entity, Entity]] = []
        self.guessed: set[Entity] = set()
        """The new names of renames for which a few shared neighbours are all the evidence."""
        self._unmatched = [self._unsettled(before, after), self._unsettled(after, before)]
        self._take(_name)
        self._take(self._numbered_title(before), self._numbered_title(after))
        self._take(self._hidden_title(before), self._hidden_title(after))
        self.prefix_rules = PrefixRules((old.role, old.name, new.name) for old, new in unique_pairs(*self._both, _leaf))
        self._take(self._name_by_rule, _name_as_prefix)
        self._take(_link)
        self._take(_leaf)

    def _take(self, key: Callable[[Entity], Hashable], new_key: Callable[[Entity], Hashable] | None = None) -> None:
        self.accept(unique_pairs(*self._both, key, new_key))

    def accept(self, pairs: list[tuple[Entity, Entity]]) -> None:
        taken = {entity for pair in pairs for entity in pair}
        self._unmatched = [[entity for entity in side if entity not in taken] for side in self._unmatched]
        self.matches += pairs

    def only_in(self, is_after: bool) -> list[Entity]:
        """The entities that are new, or gone. A root without a known page is no evidence of either."""
        return [entity for entity in self._unmatched[is_after] if not entity.link.startswith(UNPLACED)]

    def is_likely(self, entity: Entity, is_after: bool) -> bool:
        """Whether the other build probably lacks it. A numbered link may simply lie outside a patch."""
        return self._sides[is_after].build.complete or not is_short(entity.link) or entity.source == NameSource.TITLE

    def is_certain(self, entity: Entity, is_after: bool) -> bool:
        """Whether the other build is known to lack it."""
        own, other = self._sides[is_after].build, self._sides[not is_after].build
        if (is_short(entity.link) and not own.complete) or self._may_be_namesake(entity, is_after):
            return False
        if own.has_pages and (other.has_pages or not other.complete):
            return own.page_of(entity.link) is not None
        return other.complete and all(graph.graph for graph in other.graphs.values())

    @property
    def _both(self) -> tuple[list[Entity], list[Entity]]:
        return self._unmatched[0], self._unmatched[1]

    @cached_property
    def _pathless(self) -> list[dict[Hashable, bool]]:
        """For each side's unmatched entities by leaf name: whether the folder of any is unknown."""
        found: list[dict[Hashable, bool]] = [{}, {}]
        for leaves, entities in zip(found, self._unmatched, strict=True):
            for entity in entities:
                leaves[_leaf(entity)] = leaves.get(_leaf(entity), False) or not _has_path(entity)
        return found

    def _may_be_namesake(self, entity: Entity, is_after: bool) -> bool:
        """Files of one name change their links as they come and go. Only paths tell which of them stayed."""
        other_pathless = self._pathless[not is_after].get(_leaf(entity))
        return entity.role == "file" and other_pathless is not None and (other_pathless or not _has_path(entity))

    def _unsettled(self, own: Entities, other: Entities) -> list[Entity]:
        """The entities that are not there, under the same link and name, in the other build."""
        unsettled = []
        placed = {(e.role, e.name): e.link for e in other.by_link.values() if self._is_steady(e.link)}
        for entity in self._without_copies(own):
            counterpart, link = other.by_link.get(entity.link), placed.get((entity.role, entity.name))
            if link and entity.link.startswith(UNPLACED):
                self.aliases[own.build.is_after][entity.link] = link
            elif (
                not self._is_steady(entity.link)
                or (counterpart and _names_conflict(entity, counterpart))
                or (entity.in_changed_file and not other.exists(entity.link, entity.role, own))
            ):
                unsettled.append(entity)
        return sorted(unsettled, key=lambda entity: entity.link)

    def _is_steady(self, link: str) -> bool:
        """Whether a link means the same in both builds, as far as its form tells."""
        if not (self.renumbered and is_short(link)):
            return not link.startswith(UNPLACED)
        builds = [side.build for side in self._sides]
        if builds[1].complete or not self._titles_follow_entities:
            return False
        old, new = (build.page_of(link) for build in builds)
        if old is None or new is None:
            return old is new
        return all((page := build.pages.get(old.stem)) and page.title is None for build in builds)

    @cached_property
    def _titles_follow_entities(self) -> bool:
        """Whether a patch shows titles that change, so that one that it does not show stands for the same entity."""
        return any(e.source == NameSource.TITLE and is_short(e.link) for e in self._sides[0].by_link.values())

    def _without_copies(self, entities: Entities) -> list[Entity]:
        """A renumbered site can keep an old page of an entity beside its new one. Both then mean the same."""
        kept: dict[Hashable, Entity] = {}
        for entity in sorted(entities.by_link.values(), key=lambda e: (-e.source, not e.in_changed_file, e.link)):
            original = kept.setdefault((self.renumbered and is_short(entity.link) and _name(entity)) or entity, entity)
            if original is not entity:
                self.aliases[entities.build.is_after][entity.link] = original.link
        return list(kept.values())

    @staticmethod
    def _numbered_title(side: Entities) -> Callable[[Entity], Hashable]:
        """A title that is not understood still names its page, also where no graph draws the entity."""
        return lambda entity: is_short(entity.link) and (page := side.build.pages.get(entity.link)) and page.title

    @staticmethod
    def _hidden_title(side: Entities) -> Callable[[Entity], Hashable]:
        """When git pairs two graphs and the hunks do not show the title, both are drawn for the same name."""
        graphs = side.build.graphs.values()
        edits = {g.subject: g.graph.gaps.edit for g in graphs if g.graph and g.graph.gaps and g.title is None}
        return lambda entity: edits.get(entity.link)

    def _name_by_rule(self, entity: Entity) -> Hashable:
        role, name = _name_as_prefix(entity)
        return role, self.prefix_rules.apply(role, name)


def _has_name(entity: Entity) -> bool:
    return entity.name != entity.link


def _has_path(entity: Entity) -> bool:
    return entity.named_in_full and "/" in entity.name


def _name(entity: Entity) -> Hashable:
    """A file's spelling in an #include is not its path."""
    return (entity.named_in_full or (entity.role != "file" and _has_name(entity))) and (entity.role, entity.name)


def _name_as_prefix(entity: Entity) -> tuple[str, str]:
    """A namespace or directory is itself a prefix."""
    if entity.role == "directory":
        return entity.role, f"{entity.name.rstrip('/')}/"
    separator = "." if "." in entity.name and "::" not in entity.name else "::"
    return entity.role, entity.name + separator * (entity.role == "namespace")


def _link(entity: Entity) -> Hashable:
    """A numbered link counts only if the name agrees."""
    return (leaf := _leaf(entity)) and (entity.link, leaf) if is_short(entity.link) else entity.link


def _leaf(entity: Entity) -> Hashable:
    return _has_name(entity) and (entity.role, plain_leaf(entity.role, entity.name))


def _names_conflict(one: Entity, other: Entity) -> bool:
    """Only a file's or a numbered link can pass to another entity."""
    if one.role != "file" and not is_short(one.link):
        return False
    if one.source == other.source and one.named_in_full:
        return one.name != other.name
    return NameSource.LINK not in (one.source, other.source) and _leaf(one) != _leaf(other)
