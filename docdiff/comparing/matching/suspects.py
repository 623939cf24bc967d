"""Finds the entities that need matching: those that both builds do not plainly have under one link and name."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from docdiff.inventory.entities import Entity, NameSource
from docdiff.inventory.ids import EntityId, Known
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import leaf, plain_leaf
from docdiff.inventory.opening import Opened
from docdiff.model.graph import FAMILIES, Family
from docdiff.model.sides import AFTER, Side, Sides, for_each_side


class Suspects(Struct, frozen=True):
    entities: list[Entity]
    aliases: Mapping[EntityId, EntityId]
    """Maps an id to another of the same side that it stands for."""


def find_suspects(opened: Opened) -> Sides[Suspects]:
    """Return the entities of each side that need matching.

    This reads more graphs where only those show what a build still holds.
    """
    finder = _Finder(opened.inventories, opened.renumbered)
    for side, families in for_each_side(finder.families_to_read).items():
        build = opened.inventories[side]
        build.read_graphs([name for family in families for name in build.graphs_that_may_draw(family)])
    return for_each_side(finder.suspects)


class _Finder(Struct, frozen=True, dict=True):
    builds: Sides[Inventory]
    renumbered: bool

    def families_to_read(self, side: Side) -> list[Family]:
        build, other = self.builds[side], self.builds[side.other]
        roles = {
            entity.role
            for entity in other.entities.values()
            if entity.in_changed_file and self._only_graphs_can_show(entity, build) and self._is_plain(entity, build)
        }
        return [family for family in dict.fromkeys(FAMILIES.values()) if family in roles]

    def suspects(self, side: Side) -> Suspects:
        build, other = self.builds[side], self.builds[side.other]
        placed = {(e.role, e.name): e.id for e in other.entities.values() if self._is_steady(e.id)}
        originals, aliases = self._without_copies(build.entities.values())
        recased = {e.id.key.casefold(): e for e in originals if e.named_in_full and not e.linked_to}
        found = []
        for entity in originals:
            if entity.id.known is Known.BY_TITLE and (place := placed.get((entity.role, entity.name))):
                aliases[entity.id] = place
            elif on_disk := _under_older_case(entity, build, recased):
                aliases[entity.id] = on_disk
            elif not self._is_plain(entity, other) or (entity.in_changed_file and not self._holds(other, entity)):
                found.append(entity)
        return Suspects(sorted(found, key=lambda entity: entity.id), aliases)

    def _is_plain(self, entity: Entity, other: Inventory) -> bool:
        """Tell whether its link can only mean the same entity in the other build."""
        counterpart = other.entities.get(entity.id)
        if (
            counterpart
            and entity.role == "file"
            and not self._ambiguous_names.isdisjoint((entity.name, counterpart.name))
        ):
            return False
        return self._is_steady(entity.id) and not (counterpart and self._names_conflict(entity, counterpart))

    @cached_property
    def _ambiguous_names(self) -> set[str]:
        return ambiguous_names(self.builds)

    def _pages_decide(self, build: Inventory) -> bool:
        return build.has_pages or (self.builds[build.side.other].has_pages and not build.complete)

    def _lacks_page(self, build: Inventory, key: EntityId) -> bool:
        """Tell whether only the other build has an entity's page.

        A patch lists a page on both sides or on neither, unless it comes or goes.
        """
        other = self.builds[build.side.other].page_of(key) if build.page_of(key) is None else None
        return other is not None and not build.may_hide(other)

    def _only_graphs_can_show(self, entity: Entity, build: Inventory) -> bool:
        """Tell whether it takes the build's unchanged graphs to know if it holds an entity of the other build."""
        if not build.complete:
            return False
        if not self._pages_decide(build):
            return entity.id not in build.entities and not build.own_graphs(entity.id)
        # What links to a dropped entity is redrawn. Without that, only the page may be missing.
        unnoticed = build.side is AFTER and not entity.linked_to and entity.role in ("file", "class")
        return unnoticed and self._lacks_page(build, entity.id)

    def _holds(self, build: Inventory, entity: Entity) -> bool:
        """Tell whether this build holds an entity of the other one, under the same link."""
        own = build.entities.get(entity.id)
        if self._pages_decide(build):
            return not self._lacks_page(build, entity.id) or bool(own and own.linked_to)
        other = self.builds[build.side.other]
        drawn = (not other.catalog.graphs[name].lacks_picture for name in other.own_graphs(entity.id))
        outside_patch = not build.complete and not any(drawn)
        return own is not None or outside_patch or bool(build.own_graphs(entity.id))

    def _is_renumbered(self, key: EntityId) -> bool:
        return self.renumbered and self.builds.after.is_numbered(key)

    def _is_steady(self, key: EntityId) -> bool:
        """Tell whether a link means the same in both builds, as far as its form shows."""
        if not self._is_renumbered(key):
            return key.known is Known.BY_LINK
        if self.builds.after.complete or not self._titles_follow_entities:
            return False
        old, new = (build.page_of(key) for build in self.builds)
        if old is None or new is None:
            return old is new
        was, now = self.builds.before.contents.heads.get(old), self.builds.after.contents.heads.get(new)
        # A hidden title is the same only on the two sides of the same hunks.
        return bool(was and now and was.title is None and now.title is None and was.edit == now.edit)

    @cached_property
    def _titles_follow_entities(self) -> bool:
        """Tell whether a patch shows titles that change, so that a hidden title stands for the same entity."""
        before = self.builds.before
        return any(e.source == NameSource.TITLE and before.is_numbered(e.id) for e in before.entities.values())

    def _without_copies(self, entities: Iterable[Entity]) -> tuple[list[Entity], dict[EntityId, EntityId]]:
        """Return the entities without their copies, and the original of each copy.

        A renumbered site can keep an old page of an entity beside its new one.
        """
        if not self.renumbered:
            return list(entities), {}
        kept: dict[Hashable, Entity] = {}
        aliases = {}
        for entity in sorted(entities, key=lambda e: (-e.source, not e.in_changed_file, e.id)):
            original = kept.setdefault((self._is_renumbered(entity.id) and full_name(entity)) or entity.id, entity)
            if original is not entity:
                aliases[entity.id] = original.id
        return list(kept.values()), aliases

    def _names_conflict(self, one: Entity, other: Entity) -> bool:
        """Tell whether the names show that one link stands for two different entities.

        Only a file's or a numbered link can pass to another entity. Any link can outlast a change of case.
        """
        if one.role != "file" and not self.builds.after.is_numbered(one.id):
            return one.named_in_full and one.name != other.name and one.name.casefold() == other.name.casefold()
        if one.source == other.source and one.named_in_full:
            return one.name != other.name
        return NameSource.LINK not in (one.source, other.source) and leaf_name(one) != leaf_name(other)


def _under_older_case(entity: Entity, build: Inventory, candidates: Mapping[str, Entity]) -> EntityId | None:
    """Return the id under which an entity's files are stored, if that differs from its own in case.

    A file system that ignores case keeps a file's old name, while the links to it have the new one.
    """
    kept = candidates.get(entity.id.key.casefold()) if entity.linked_to else None
    if kept is None or build.page_of(entity.id) or build.own_graphs(entity.id):
        return None
    linked_name = build.generator.subject_at(entity.id.link).name or ""
    return kept.id if leaf(kept.role, linked_name) == leaf(kept.role, kept.name).partition("<")[0] else None


def ambiguous_names(builds: Sides[Inventory]) -> set[str]:
    """Return the names that may stand for another file in each build, as only one has a longer path that ends so."""
    files = builds.map(lambda build: [e for e in build.entities.values() if e.role == "file" and e.named_in_full])
    paths = files.map(lambda own: {each.name for each in own})
    found = set()
    for side, own in files.items():
        for file in (each for each in own if each.name not in paths[side.other]):
            steps, itself = file.name.split("/"), builds[side.other].entities.get(file.id)
            endings = {"/".join(steps[start:]) for start in range(1, len(steps))}
            found |= endings - {itself.name} if itself else endings
    return found


def full_name(entity: Entity) -> Hashable:
    """Return a key that is false if the name is not known. A file's spelling in an #include is not its path."""
    return (entity.named_in_full or (entity.role != "file" and _has_name(entity))) and (entity.role, entity.name)


def leaf_name(entity: Entity) -> Hashable:
    return _has_name(entity) and (entity.role, plain_leaf(entity.role, entity.name))


def _has_name(entity: Entity) -> bool:
    return entity.name != entity.id.link and entity.role != "plain"
