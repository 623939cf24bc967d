"""Finds how the making of two builds differs: in the version of the generator, and in its settings."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from docdiff.comparing.comparison import SiteComparison
from docdiff.inventory.entities import Entity
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.traits import Counterparts, EntityPage, SettingChange
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.site import SettingChanged, ToolChanged

T = TypeVar("T")
_SAMPLE = 100
"""A setting changes nearly every file that shows it, so a few of each kind tell."""


def upgrade_of(site: SiteComparison) -> SettingChange | None:
    """Describe a new version of the generator as a setting that changed."""
    old, new = site.versions
    name = f"the version of {site.generator.name}"
    return (
        SettingChange(name, Sides(old, new), site.generator.caused_by_upgrades, "upgrade")
        if old and new and old != new
        else None
    )


def inferred_settings(site: SiteComparison) -> list[SettingChange]:
    """Ask the generator which settings its output shows to have changed."""
    pairs = (Sides(diff.before, diff.after) for diff in site.diffs if diff.before and diff.after)
    graphs = _sample((pair for pair in pairs if not any(g.stale for g in pair)), lambda pair: pair.after.family)
    pages = _sample(_entity_pages(site), lambda pair: pair.after.role)
    contents = site.builds.map(lambda build: build.contents)
    return list(site.generator.inferred_settings(Counterparts(contents, pages, graphs, site.versions)))


def _sample(items: Iterable[T], kind: Callable[[T], Hashable]) -> list[T]:
    taken: dict[Hashable, list[T]] = defaultdict(list)
    for item in items:
        if len(own := taken[kind(item)]) < _SAMPLE:
            own.append(item)
    return [item for own in taken.values() for item in own]


def _entity_pages(site: SiteComparison) -> Iterator[Sides[EntityPage]]:
    """Yield the main pages of the entities that both builds have, and that a changed file shows."""

    def page_of(entity: Entity | None, build: Inventory) -> EntityPage | None:
        unit = entity and build.page_of(entity.id)
        return EntityPage(entity.role, entity.name, unit, build.contents.heads.get(unit)) if entity and unit else None

    for entity in site.builds.before.entities.values():
        if entity.in_changed_file and (old := page_of(entity, site.builds.before)):
            new = page_of(site.entities.entity(site.entities.shared_id(entity.id, BEFORE), AFTER), site.builds.after)
            if new and new.role == old.role:
                yield Sides(old, new)


def explain_settings(
    site: SiteComparison, recorded: Mapping[str, Iterable[SettingChange]], inferred: Iterable[SettingChange]
) -> Iterator[Statement]:
    """Yield the tools and settings that changed. A suspicion is not told: it only casts doubt."""
    for tool, (old, new) in ((site.generator.name, site.versions), ("Graphviz", site.graphviz_versions)):
        if tool and old and new and old != new:
            yield ToolChanged(tool, OldAndNew(old, new))
    told = set()
    for path, settings in recorded.items():
        for each in settings:
            told.add(each.name)
            yield SettingChanged(each.name, OldAndNew(*each.values), path, evidence="source")
    for each in inferred:
        if each.known == "inferred" and each.name not in told:
            yield SettingChanged(each.name, OldAndNew(*each.values), evidence="pages")
