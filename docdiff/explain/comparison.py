"""One site's compared graphs, with the names and pages that findings are written in."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from docdiff.diffing.pair_diff import PairDiff
from docdiff.generators.doxygen.names import name_from_link
from docdiff.identity.build import Build
from docdiff.identity.entities import Entity
from docdiff.identity.entity_map import GONE, UNLINKED, EntityMap
from docdiff.identity.functions import FunctionChanges

FUNCTION = "()"
"""Starts a function's id in a relation. Functions go by name there, so that a new signature is no new call."""


@dataclass
class SiteComparison:
    root: str
    entities: EntityMap
    functions: FunctionChanges
    diffs: list[PairDiff]

    def build(self, is_after: bool) -> Build:
        return self.entities.side(is_after).build

    @property
    def complete(self) -> bool:
        return self.build(True).complete

    @cached_property
    def doxygen(self) -> tuple[str | None, str | None]:
        before, after = (
            _most_common(page.doxygen for page in self.build(is_after).pages.values() if page)
            for is_after in (False, True)
        )
        return before, after

    @cached_property
    def graphviz(self) -> tuple[str | None, str | None]:
        before, after = (
            _most_common(g.graph.graphviz for g in self.build(is_after).graphs.values() if g.graph and g.changed)
            for is_after in (False, True)
        )
        return before, after

    @property
    def doxygen_changed(self) -> bool:
        return None not in self.doxygen and self.doxygen[0] != self.doxygen[1]

    def entity(self, entity_id: str) -> Entity | None:
        """As it is now, or as it last was."""
        old, new = (self.entities.entity(entity_id, is_after) for is_after in (False, True))
        return new if new and (new.named_in_full or not old or not old.named_in_full) else old or new

    def name(self, entity_id: str) -> str:
        if entity_id.startswith((UNLINKED, FUNCTION)):
            return self.entities.spellings.get(entity_id, entity_id.removeprefix(FUNCTION))
        entity, link = self.entity(entity_id), entity_id.removeprefix(GONE).partition("<")[0]
        name = entity.name if entity else name_from_link(link) or link
        arguments = self.entities.spellings.get(entity_id)
        return name.partition("<")[0] + arguments if arguments else name

    def page(self, entity_id: str) -> str | None:
        entity = self.entities.entity(entity_id, True)
        page = entity and self.build(True).page_of(entity.link)
        return page.path if page else None

    def learn_names(self, entity_ids: Iterable[str]) -> None:
        """Reads the pages of entities that the graphs only spell, for their full names."""
        wanted = [entity for entity_id in entity_ids if (entity := self.entity(entity_id)) and not entity.named_in_full]
        for is_after in (False, True):
            build = self.build(is_after)
            if build.has_pages:
                build.read_pages(page.stem for entity in wanted if (page := build.page_of(entity.link)))
            else:
                build.read_graphs(name for entity in wanted for name in build.own_graphs(entity.link)[:1])
            self.entities.side(is_after).catch_up()


def paths_of(diffs: Iterable[PairDiff]) -> tuple[str, ...]:
    return tuple(sorted({diff.change.path for diff in diffs}))


def _most_common(versions: Iterable[str | None]) -> str | None:
    """The version that most files bear. Leftovers of older builds may bear others."""
    found = [version for version in versions if version]
    return max(sorted(set(found)), key=found.count, default=None)
