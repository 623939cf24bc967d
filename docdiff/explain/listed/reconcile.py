"""One answer from what the pages and the graphs say about a relation."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from docdiff.explain.aliases import differs_only_in_parameters
from docdiff.explain.comparison import SiteComparison
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import FAMILY_OF, Fact, Fan, LostLink, RelationChange
from docdiff.explain.listed.bases import ListedBases
from docdiff.explain.listed.includes import ListedIncludes
from docdiff.explain.listed.lists import ListChange, Target, TargetIndex
from docdiff.identity.ids import EntityId
from docdiff.model.finding import RelationKind
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, for_each_side


class Sorting(Struct, frozen=True):
    """The changes that graphs suggest, by what the pages say of them."""

    settled: Sequence[RelationChange]
    """With those that only pages show."""
    refuted: Sequence[RelationChange]
    open: Sequence[RelationChange]


class _SideOfList:
    """What a page says of the relations that graphs draw on this side only."""

    def __init__(self, listed: ListChange, kind: RelationKind, side: Side) -> None:
        self._partners = {pair[side]: pair[side.other] for pair in listed.kept}
        self._is_exhaustive = listed.exhaustive and kind == "includes"
        self.only = TargetIndex(FAMILY_OF[kind], listed.only[side])
        self._kept = TargetIndex(FAMILY_OF[kind], self._partners)
        self._shown_on_other_side = TargetIndex(FAMILY_OF[kind], listed.shown[side.other])

    def refutes(self, target: Target) -> bool:
        if entry := self._kept.find(target):
            # The same words may now lead to another file, or to none.
            return entry.id == self._partners[entry].id
        return self._is_exhaustive or self._shown_on_other_side.find(target) is not None


class ListedRelations:
    def __init__(self, site: SiteComparison) -> None:
        self._site = site
        self.includes = ListedIncludes(site)
        self.bases = ListedBases(site)

    def of_kind(self, kind: RelationKind) -> Mapping[EntityId, ListChange]:
        return self.includes.changes if kind == "includes" else self.bases.changes if kind == "inherits" else {}

    def sort(self, candidates: Sequence[RelationChange], evidence: Evidence) -> Sorting:
        unchanged = self.includes.unchanged({c.fact.subject for c in candidates if c.fact.kind == "includes"})
        drawn: dict[tuple[Fan, Side, Target], RelationChange] = {}
        refuted, left_open, side_of_list = [], [], cache(self._side_of_list)
        for candidate in candidates:
            fact, side = candidate.fact, candidate.side
            listed = side_of_list(fact.kind, fact.subject, side)
            target = self._target(fact.target, side) if listed else None
            if listed and target and (entry := listed.only.find(target)):
                drawn.setdefault((Fan(fact.kind, "out", fact.subject), side, entry), candidate)
            elif (listed and target and listed.refutes(target)) or (
                fact.kind == "includes" and fact.subject in unchanged and not self._may_be_relinked(candidate)
            ):
                refuted.append(candidate)
            else:
                left_open.append(candidate)
        settled = [
            replace(drawn.get((fan, side, target), change), confidence=change.confidence)
            for fan, side, target, change in self._listed_changes()
        ]
        return Sorting(list(_without_drawn_on_other_side(settled, evidence)), refuted, left_open)

    def lost_links(self) -> Iterator[LostLink]:
        for file, listed in self.includes.changes.items():
            for old, new in listed.kept:
                lost = new.id.unlinked and not old.id.unlinked and self._site.complete and not self._lost_all_pages
                # A header that only lost its page is still there.
                if lost and not self.includes.undocumented_files(new.spelling, AFTER):
                    yield LostLink(RelationChange(Fact("includes", file, old.id), BEFORE, ()), new.spelling)

    def with_unchanged_code(self, changes: Collection[RelationChange]) -> set[EntityId]:
        """The subjects whose source is the same in both builds. Something else changed what is drawn for them."""
        files = {change.fact.subject for change in changes if change.fact.kind == "includes"}
        classes = {change.fact.subject for change in changes if change.fact.kind in ("inherits", "uses")}
        declared = self.bases.declaring_files(classes, AFTER)
        same = self.includes.same_code(files.union(*declared.values()))
        return (files & same) | {subject for subject, where in declared.items() if where and same.issuperset(where)}

    @property
    def _lost_all_pages(self) -> bool:
        return self.includes.are_shown.before and not self.includes.are_shown.after

    def _listed_changes(self) -> Iterator[tuple[Fan, Side, Target, RelationChange]]:
        kinds: tuple[RelationKind, ...] = "includes", "inherits"
        for kind in kinds:
            for subject, listed in self.of_kind(kind).items():
                for side, only in listed.only.items():
                    for target, confidence in only.items():
                        change = RelationChange(Fact(kind, subject, target.id), side, (), confidence)
                        rivals = (rival.id for rival in listed.only[side.other]) if kind == "inherits" else ()
                        if not any(differs_only_in_parameters(self._site, change, rival) for rival in rivals):
                            yield Fan(kind, "out", subject), side, target, change

    def _side_of_list(self, kind: RelationKind, subject: EntityId, side: Side) -> _SideOfList | None:
        listed = self.of_kind(kind).get(subject)
        return _SideOfList(listed, kind, side) if listed else None

    def _may_be_relinked(self, candidate: RelationChange) -> bool:
        """An unchanged page does not show that a link passed to another file, or that a listing went."""
        return self._site.entity_on(candidate.fact.target, candidate.side.other) is None and any(
            self._site.entity_on(candidate.fact.target, side) for side in SIDES
        )

    def _target(self, shared: EntityId, side: Side) -> Target:
        entity = self._site.entity_on(shared, side)
        return Target(shared, entity.name if entity and not shared.arguments else self._site.name(shared))


def _without_drawn_on_other_side(changes: Iterable[RelationChange], evidence: Evidence) -> Iterator[RelationChange]:
    """A relation that a graph draws holds, whatever the page beside it leaves out."""
    subjects: dict[Side, list[EntityId]] = defaultdict(list)
    changes = list(changes)
    for change in changes:
        if evidence.site.entity_on(change.fact.subject, change.side.other):
            subjects[change.side.other].append(change.fact.subject)
    drawn = for_each_side(lambda side: evidence.own_graphs(subjects[side], side).facts)
    return (change for change in changes if change.fact not in drawn[change.side.other])
