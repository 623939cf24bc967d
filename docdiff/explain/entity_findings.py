"""Entities that came, went or merged, with their relations folded in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import FUNCTION, SiteComparison, paths_of
from docdiff.explain.evidence import Evidence
from docdiff.explain.relation_findings import MOST_LINKS, RelationWriter, group_alike
from docdiff.explain.relations import RelationChange
from docdiff.identity.entities import Entity
from docdiff.identity.entity_map import UNLINKED
from docdiff.model.finding import ENTITY_KINDS, EntityKind, Finding

Owner = tuple[str, bool]
"""An entity's id, and whether it is new rather than gone."""


def explain_software(site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange]) -> list[Finding]:
    return _Folder(site, evidence, changes).run()


class _Folder:
    def __init__(self, site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange]) -> None:
        self._site = site
        self._evidence = evidence
        self._changes = changes
        self._writer = RelationWriter(site, evidence, changes)
        entities = site.entities
        self._owners: dict[Owner, Entity] = {
            (entity_id, is_new): entity
            for entity_id, entity, is_new in entities.one_sided()
            if entity.role in ENTITY_KINDS and entities.matching.is_likely(entity, is_new)
        }
        self._functions = {
            (FUNCTION + function.name, is_new): function
            for is_new, group in ((False, site.functions.gone), (True, site.functions.new))
            for function in group
        }
        self._own_graphs: dict[Owner, list[PairDiff]] = defaultdict(list)
        for diff in site.diffs:
            if len(diff.sides) == 1 and (subject := entities.subject_id(diff.sides[0])):
                self._own_graphs[subject.partition("#")[0], diff.after is not None].append(diff)

    def run(self) -> list[Finding]:
        self._site.learn_names({end for change in self._changes for end in change.fact[1:]})
        folded: dict[Owner, list[RelationChange]] = defaultdict(list)
        incoming: dict[Owner, list[RelationChange]] = defaultdict(list)
        loose = []
        for change in self._changes:
            if owner := self._owner(change.fact[1], change.added):
                folded[owner].append(change)
            else:
                loose.append(change)
                if target := self._owner(change.fact[2], change.added):
                    incoming[target].append(change)

        findings = []
        groups: dict[RelationChange, str | None] = {}
        for owner, entity in self._owners.items():
            finding = self._entity_finding(owner, entity, folded[owner], incoming[owner])
            if not owner[1] and (lost := [change for change in incoming[owner] if change.fact[0] != "calls"]):
                # That nothing relates to what is gone is a consequence, and is said with it.
                finding, gained = self._as_merge(finding, owner[0], lost, loose)
                finding = replace(finding, group=f"{finding.change} {finding.kind} {finding.subject}")
                groups |= dict.fromkeys([*lost, *gained], finding.group)
            findings.append(finding)
        for owner, function in self._functions.items():
            relations = tuple(self._writer.relation(change.fact, change) for change in folded[owner])
            graphs = paths_of(diff for change in folded[owner] + incoming[owner] for diff in change.diffs)
            findings.append(
                Finding(
                    "function", "added" if owner[1] else "removed", function.name, graphs=graphs, relations=relations
                )
            )
        related = (replace(self._writer.finding(change), group=groups.get(change)) for change in loose)
        return [*self._writer.cycles(), *findings, *group_alike(related)]

    def _owner(self, entity_id: str, is_new: bool) -> Owner | None:
        """A function of a class or file that came or went belongs to that."""
        for candidate in (entity_id.partition("<")[0], self._evidence.function_pages.get(entity_id, "")):
            if (candidate, is_new) in self._owners:
                return candidate, is_new
        return (entity_id, is_new) if (entity_id, is_new) in self._functions else None

    def _entity_finding(
        self, owner: Owner, entity: Entity, folded: list[RelationChange], incoming: list[RelationChange]
    ) -> Finding:
        entity_id, is_new = owner
        drawn = sorted(incoming + folded, key=lambda change: change.fact[2].startswith(UNLINKED))
        return Finding(
            cast(EntityKind, entity.role),
            "added" if is_new else "removed",
            entity.name,
            confidence="confirmed" if self._site.entities.matching.is_certain(entity, is_new) else "unconfirmed",
            graphs=paths_of([*self._own_graphs[owner], *(diff for change in drawn for diff in change.diffs)]),
            subject_page=self._site.page(entity_id),
            relations=tuple(self._writer.relation(change.fact, change) for change in folded),
            neighbourhood=tuple(self._writer.link(change) for change in drawn if change.fact[0] != "calls")[
                :MOST_LINKS
            ],
        )

    def _as_merge(
        self, finding: Finding, gone: str, lost: list[RelationChange], loose: list[RelationChange]
    ) -> tuple[Finding, list[RelationChange]]:
        """A header was merged into another if that took over all its includers and all its includes."""
        if finding.kind != "file" or finding.confidence != "confirmed" or len(lost) < 2:
            return finding, []
        before, now = (self._evidence.compared("includes", is_after) for is_after in (False, True))
        includers = {change.fact[1] for change in lost}
        gains = [c for c in loose if c.added and c.fact[0] == "includes" and c.fact[1] in includers]
        for heir, count in Counter(change.fact[2] for change in gains).most_common(1):
            took_includers = all(heir == each or heir in now.targets("includes", each) for each in includers)
            took_includes = before.targets("includes", gone) <= now.targets("includes", heir) | {heir}
            existed = not heir.startswith(UNLINKED) and (heir, True) not in self._owners
            if existed and took_includers and took_includes and count * 2 >= len(includers):
                gained = [change for change in gains if change.fact[2] == heir]
                shown = [
                    change for subject in sorted(includers)[:3] for change in lost + gained if change.fact[1] == subject
                ]
                merged = replace(
                    finding,
                    change="merged",
                    object=self._site.name(heir),
                    object_page=self._site.page(heir),
                    count=len(includers - {heir}),
                    neighbourhood=tuple(map(self._writer.link, shown)),
                )
                return merged, gained
        return finding, []
