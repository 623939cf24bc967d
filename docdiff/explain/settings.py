"""Settings of the build that changed. What one of them explains is no change of the code."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from docdiff.explain.comparison import SiteComparison
from docdiff.generators.build_settings import Counterparts, EntityPage, SettingChange
from docdiff.identity.build import Entity
from docdiff.model.finding import FindingKind
from docdiff.model.sides import AFTER, BEFORE, Side, Sides
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.site import SettingChanged

_SAMPLE = 100
"""A setting changes nearly every file that shows it, so a few of each kind tell."""


class ChangedSettings(Struct, frozen=True):
    changes: Sequence[SettingChange]

    def __bool__(self) -> bool:
        return any(change.certain for change in self.changes)

    def explain(self, kind: FindingKind, side: Side | None = None) -> bool:
        """`side` is the only one that shows the thing in question."""
        return any(
            kind in each.explains and (None in (side, each.only_on) or each.only_on is side) for each in self.changes
        )

    @property
    def of_paths(self) -> SettingChange | None:
        return next((change for change in self.changes if change.changes_paths), None)

    @property
    def list_alike(self) -> bool:
        return not any(change.changes_listings for change in self.changes)

    def statements(self) -> Iterator[SettingChanged]:
        """A guess is not said. It only casts doubt on what it would explain."""
        return (SettingChanged(each.name, OldAndNew(*each.values)) for each in self.changes if each.certain)


def find_changed_settings(site: SiteComparison) -> ChangedSettings:
    pairs = [Sides(diff.before, diff.after) for diff in site.diffs if diff.before and diff.after]
    live = [pair for pair in pairs if not pair.before.stale and not pair.after.stale]
    classes = (pair for pair in live if pair.after.family == "class")
    counterparts = Counterparts(
        site.builds.map(lambda build: build.catalog),
        list(_page_pairs(site)),
        [Sides(p.before.graph, p.after.graph) for p in islice(classes, _SAMPLE) if p.before.graph and p.after.graph],
        [pair.map(lambda graph: graph.files) for pair in live[:_SAMPLE]],
        site.builds.after.contents.outliner,
        same_version=not site.generator_changed,
    )
    return ChangedSettings(site.builds.after.generator.setting_changes(counterparts))


def _page_pairs(site: SiteComparison) -> Iterator[Sides[EntityPage]]:
    def page_of(entity: Entity | None, side: Side) -> EntityPage | None:
        build = site.builds[side]
        file = entity and build.page_of(entity.id)
        return EntityPage(entity.role, entity.name, file, build.pages.get(file.stem)) if entity and file else None

    taken: Counter[str] = Counter()
    for entity in site.builds.before.entities.values():
        if entity.in_changed_file and taken[entity.role] < _SAMPLE and (old := page_of(entity, BEFORE)):
            new = page_of(site.entity_on(site.entities.shared_id(entity.id, BEFORE), AFTER), AFTER)
            if new and new.role == old.role:
                taken[entity.role] += 1
                yield Sides(old, new)
