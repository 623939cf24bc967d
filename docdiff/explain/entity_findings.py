"""Entities that came, went or merged, with their relations folded in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import RelationChange
from docdiff.explain.relation_findings import MOST_LINKS, RelationWriter, group_alike
from docdiff.explain.visibility import Visibility
from docdiff.identity.build import Entity
from docdiff.identity.ids import EntityId
from docdiff.model.finding import ENTITY_KINDS, EntityKind, Relation
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.model.statements import Statement
from docdiff.model.statements.software import EntityCameOrWent, FileMerged


class Owner(Struct, frozen=True, gc=False):
    """An entity that only one side has."""

    id: EntityId
    side: Side


def explain_software(
    site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange], visibility: Visibility
) -> list[Statement]:
    return _Folder(site, evidence, changes, visibility).run()


class _Folder:
    def __init__(
        self, site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange], visibility: Visibility
    ) -> None:
        self._doubted = visibility.doubted
        self._site = site
        self._evidence = evidence
        self._writer = RelationWriter(site, evidence, changes)
        entities = site.entities
        self._owners = {
            Owner(shared, side): site.builds[side].entities[entity.id]
            for shared, entity, side in entities.one_sided()
            if entity.role in ENTITY_KINDS
            and entities.matching.is_news(entity, side)
            and visibility.is_news((shared, side))
        }
        self._functions = {
            Owner(f.id, side): f
            for side, functions in site.functions.only_in.items()
            for f in functions
            if visibility.shows_functions
        }
        self._own_graphs: dict[Owner, list[PairDiff]] = defaultdict(list)
        for diff in site.diffs:
            if len(diff.sides) == 1 and (subject := entities.subject_id(diff.sides[0])):
                self._own_graphs[Owner(subject.page, diff.sides[0].side)].append(diff)
        self._folded: dict[Owner, list[RelationChange]] = defaultdict(list)
        self._incoming: dict[Owner, list[RelationChange]] = defaultdict(list)
        self._new_includes: dict[EntityId, list[RelationChange]] = defaultdict(list)
        self._loose: list[RelationChange] = []
        for change in changes:
            self._sort_in(change)

    def run(self) -> list[Statement]:
        findings: list[Statement] = []
        groups: dict[RelationChange, str | None] = {}
        for owner, entity in self._owners.items():
            finding: EntityCameOrWent | FileMerged
            finding = plain = self._entity_finding(owner, entity)
            if owner.side is BEFORE and (lost := [c for c in self._incoming[owner] if c.fact.kind != "calls"]):
                # That nothing relates to what is gone is a consequence, and is said with it.
                finding, gained = self._as_merge(plain, owner.id, lost)
                finding = replace(finding, group=f"{finding.change} {finding.kind} {finding.name}")
                groups |= dict.fromkeys([*lost, *gained], finding.group)
            findings.append(finding)
        for owner in self._functions:
            graphs = paths_of(diff for change in self._folded[owner] + self._incoming[owner] for diff in change.diffs)
            relations = self._relations(owner)
            findings.append(
                EntityCameOrWent("function", owner.side.change, owner.id.key, None, relations, graphs=graphs)
            )
        related = (replace(self._writer.finding(change), group=groups.get(change)) for change in self._loose)
        return [*findings, *group_alike(related)]

    def _sort_in(self, change: RelationChange) -> None:
        fact = change.fact
        if owner := self._owner(fact.subject, change.side):
            self._folded[owner].append(change)
            return
        self._loose.append(change)
        if target := self._owner(fact.target, change.side):
            self._incoming[target].append(change)
        if change.side is AFTER and fact.kind == "includes":
            self._new_includes[fact.subject].append(change)

    def _owner(self, shared: EntityId, side: Side) -> Owner | None:
        """A function of a class or file that came or went belongs to that."""
        for candidate in (shared.template, self._evidence.owner_of(shared, side)):
            if candidate and (owner := Owner(candidate, side)) in self._owners:
                return owner
        return Owner(shared, side) if Owner(shared, side) in self._functions else None

    def _relations(self, owner: Owner) -> tuple[Relation, ...]:
        return tuple(self._writer.relation(change.fact, change.confidence) for change in self._folded[owner])

    def _entity_finding(self, owner: Owner, entity: Entity) -> EntityCameOrWent:
        drawn = sorted(self._incoming[owner] + self._folded[owner], key=lambda change: change.fact.target.unlinked)
        shown = [change for change in drawn if change.fact.kind != "calls"][:MOST_LINKS]
        is_certain = self._site.entities.matching.is_certain(entity, owner.side)
        return EntityCameOrWent(
            cast(EntityKind, entity.role),
            owner.side.change,
            entity.name,
            self._site.page(owner.id),
            self._relations(owner),
            confidence="confirmed" if is_certain and (owner.id, owner.side) not in self._doubted else "unconfirmed",
            graphs=paths_of([*self._own_graphs[owner], *(diff for change in drawn for diff in change.diffs)]),
            neighbourhood=tuple(map(self._writer.link, shown)),
        )

    def _as_merge(
        self, finding: EntityCameOrWent, gone: EntityId, lost: list[RelationChange]
    ) -> tuple[EntityCameOrWent | FileMerged, list[RelationChange]]:
        """A header was merged into another if that took over all its includers and all its includes."""
        if finding.kind != "file" or finding.confidence != "confirmed" or len(lost) < 2:
            return finding, []
        before, now = self._evidence.compared("includes", BEFORE), self._evidence.compared("includes", AFTER)
        includers = sorted({change.fact.subject for change in lost})
        gains = [change for includer in includers for change in self._new_includes.get(includer, ())]
        for heir, count in Counter(change.fact.target for change in gains).most_common(1):
            took_includers = all(heir == each or heir in now.targets("includes", each) for each in includers)
            took_includes = before.targets("includes", gone) <= now.targets("includes", heir) | {heir}
            existed = not heir.unlinked and Owner(heir, AFTER) not in self._owners
            if existed and took_includers and took_includes and count * 2 >= len(includers):
                gained = [change for change in gains if change.fact.target == heir]
                shown = [change for each in includers[:3] for change in lost + gained if change.fact.subject == each]
                merged = FileMerged(
                    finding.name,
                    self._site.name(heir),
                    len(includers) - (heir in includers),
                    finding.page,
                    self._site.page(heir),
                    finding.relations,
                    graphs=finding.graphs,
                    neighbourhood=tuple(map(self._writer.link, shown)),
                )
                return merged, gained
        return finding, []
