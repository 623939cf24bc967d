"""From edges that came or went in many graphs to the relations that changed, each once, with its confidence."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.pair_diff import PairDiff
from docdiff.diffing.view import INCOMING
from docdiff.explain.aliases import differs_only_in_parameters, is_same_template, may_be_same
from docdiff.explain.candidates import drawn_for, find_candidates
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import FAMILY_OF, Fact, LostLink, RelationChange
from docdiff.explain.listed.reconcile import ListedRelations
from docdiff.explain.witnesses import Witnesses
from docdiff.identity.ids import EntityId
from docdiff.model.finding import Confidence
from docdiff.model.graph import Family
from docdiff.model.sides import BEFORE, Side, for_each_side


class RelationChanges(Struct, frozen=True):
    changes: Sequence[RelationChange]
    lost_links: Sequence[LostLink]
    undrawn: Set[PairDiff]
    """Graphs that one build lacks although it has some of their relations: there they were too big to draw."""
    untouched: Set[EntityId]
    """The subjects of changes whose own source is the same in both builds."""


def find_relation_changes(
    evidence: Evidence, pages: ListedRelations | None, ignored: Collection[PairDiff]
) -> RelationChanges:
    return _Inquiry(evidence).run(pages, ignored)


class _Inquiry:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._complete = evidence.site.complete
        entities = evidence.site.entities
        self._one_sided = {
            (key, side) for key, e, side in entities.one_sided() if entities.matching.is_certain(e, side)
        }
        self._maybe_one_sided = {(key, side) for key, _, side in entities.one_sided()} - self._one_sided
        self._obscure = entities.obscure
        self._confirmed: list[RelationChange] = []
        self._lost_links: list[LostLink] = []
        self._undrawn: set[PairDiff] = set()

    def run(self, pages: ListedRelations | None, ignored: Collection[PairDiff]) -> RelationChanges:
        evidence = self._evidence
        candidates: Sequence[RelationChange] = find_candidates(evidence, ignored)
        listed: Sequence[RelationChange] = ()
        if pages:
            sorting = pages.sort(candidates, evidence)
            candidates, listed = sorting.open, sorting.settled
            for candidate in () if ignored else sorting.refuted:
                self._note_undrawn(candidate)
        pending = self._decide((c, evidence.compared(c.fact.kind, c.side.other)) for c in candidates)
        if pending and self._complete:
            pending = self._ask_unchanged_graphs(pending)
        if ignored:
            # When graphs come or go in bulk, any other that does may have the same cause.
            pending = [candidate for candidate in pending if any(len(diff.sides) > 1 for diff in candidate.diffs)]
        drawn = [*self._confirmed, *filter(self._worth_a_doubt, pending)]
        changes = [change for change in _without_echoes([*listed, *drawn]) if self._can_be_said(change)]
        untouched = pages.with_unchanged_code(changes) if pages else set()
        judged = (replace(change, confidence=self._confidence(change, untouched)) for change in changes)
        lost_links = {(lost.change.fact.subject, lost.spelling): lost for lost in pages.lost_links()} if pages else {}
        lost_links |= {(lost.change.fact.subject, lost.spelling): lost for lost in self._lost_links}
        return RelationChanges(
            sorted(judged, key=lambda change: change.fact), list(lost_links.values()), self._undrawn, untouched
        )

    def _note_undrawn(self, held_all_along: RelationChange) -> None:
        self._undrawn.update(diff for diff in held_all_along.diffs if len(diff.sides) == 1 and diff.sides[0].subject)

    def _can_be_said(self, change: RelationChange) -> bool:
        site = self._evidence.site
        is_numbered = site.builds.after.generator.links.is_numbered
        if not self._complete and any(is_numbered(site.name(end)) for end in change.fact.ends):
            return False
        # Versions differ in which folders they draw closed. The includes behind a dependency still tell.
        return not (change.fact.kind == "depends" and site.generator_changed)

    def _confidence(self, change: RelationChange, untouched: Set[EntityId]) -> Confidence:
        kind, subject = change.fact.kind, change.fact.subject
        if kind == "calls":
            return "inferred"
        if subject in untouched or (not change.diffs and (subject, change.side) in self._maybe_one_sided):
            return "unconfirmed"
        if kind == "depends" and not self._complete:
            return "unconfirmed"  # A graph outside the patch may draw it from a subfolder.
        if kind == "uses" and self._evidence.site.generator_changed:
            return "unconfirmed"  # Versions differ in which members they draw.
        return change.confidence

    def _decide(self, cases: Iterable[tuple[RelationChange, Witnesses]]) -> list[RelationChange]:
        """Settles what the other side's witnesses can, and returns the rest."""
        pending = []
        for candidate, witnesses in cases:
            fact = candidate.fact
            if fact in witnesses.facts:
                self._note_undrawn(candidate)
                continue
            if self._is_respelled(candidate, witnesses):
                continue
            # A kind of graph that also misses the relation where it holds cannot vouch for its absence.
            deniers = witnesses.deniers(fact)
            reliable = deniers and deniers - self._evidence.compared(fact.kind, candidate.side).deniers(fact)
            denied = (reliable or self._hunks_deny(candidate)) and not self._may_hide_behind_a_number(fact, witnesses)
            if denied or self._has_no_other_side(candidate):
                self._confirmed.append(replace(candidate, confidence="confirmed"))
            else:
                pending.append(candidate)
        return pending

    def _ask_unchanged_graphs(self, pending: list[RelationChange]) -> list[RelationChange]:
        evidence, asked = self._evidence, pending
        own = for_each_side(
            lambda side: evidence.own_graphs((end for c in asked if c.side is not side for end in c.fact.ends), side)
        )
        by_family: dict[tuple[Family, Side], list[RelationChange]] = defaultdict(list)
        for candidate in self._decide((candidate, own[candidate.side.other]) for candidate in asked):
            by_family[FAMILY_OF[candidate.fact.kind], candidate.side].append(candidate)
        pending = []
        for (family, side), candidates in by_family.items():
            # An unchanged graph can only show that a relation held all along, and never for a root that had none.
            if family in ("file", "class") and not all(map(self._seen_at_root, candidates)):
                everything = evidence.all_graphs(family, side.other)
                candidates = self._decide((candidate, everything) for candidate in candidates)
            pending += candidates
        return pending

    def _may_hide_behind_a_number(self, fact: Fact, witnesses: Witnesses) -> bool:
        return bool(self._obscure) and not self._obscure.isdisjoint(
            witnesses.targets(fact.kind, fact.subject) | witnesses.sources(fact.kind, fact.target)
        )

    def _has_no_other_side(self, candidate: RelationChange) -> bool:
        """A relation cannot have held while one of its ends did not exist."""
        # An object may live on without its page, as an unlinked node that a patch does not show.
        ends = candidate.fact.ends if self._complete else (candidate.fact.subject,)
        return any((end.template, candidate.side) in self._one_sided for end in ends)

    def _hunks_deny(self, candidate: RelationChange) -> bool:
        for diff in candidate.diffs:
            other = diff.pair[candidate.side.other]
            partial = other and other.graph and not other.graph.whole and not other.stale
            if other and partial and diff.difference.proved and self._evidence.would_show(other, candidate.fact):
                return True
        return False

    def _is_respelled(self, candidate: RelationChange, other_side: Witnesses) -> bool:
        """Whether the other side has the same relation, with its object linked or spelled in another way."""
        fact = candidate.fact
        if fact.kind in ("calls", "depends"):
            return False
        own = self._evidence.compared(fact.kind, candidate.side).targets(fact.kind, fact.subject)
        for rival in sorted(other_side.possible_targets(fact.kind, fact.subject) - {fact.target}):
            if fact.kind != "includes" and self._is_same_class(candidate, rival, rival in own):
                return True
            if rival not in own and may_be_same(self._evidence.site, candidate, rival):
                if fact.kind == "includes" and candidate.side is BEFORE and rival.unlinked:
                    self._lost_links.append(LostLink(candidate, rival.key + rival.arguments))
                return True
        return False

    def _is_same_class(self, candidate: RelationChange, rival: EntityId, rival_on_both_sides: bool) -> bool:
        evidence, fact = self._evidence, candidate.fact
        if is_same_template(fact.target, rival):
            # The subject's own labelled graph always shows the arguments, so there a difference is real.
            own = (d for d in candidate.diffs if len(d.sides) == 2 and drawn_for(d.sides[0], evidence) == fact.subject)
            if not any(diff.change.witness in ("svg", "hunks", "dot") for diff in own):
                return True
        return not rival_on_both_sides and differs_only_in_parameters(evidence.site, candidate, rival)

    def _seen_at_root(self, candidate: RelationChange) -> bool:
        fact, graphs = candidate.fact, (diff.pair[candidate.side] for diff in candidate.diffs)
        return any(
            graph and drawn_for(graph, self._evidence) == (fact.target if graph.kind in INCOMING else fact.subject)
            for graph in graphs
        )

    def _worth_a_doubt(self, candidate: RelationChange) -> bool:
        """An edge that only came into view with its node is a consequence, unless the whole site leaves it open."""
        fact = candidate.fact
        if self._undrawn.issuperset(candidate.diffs) or self._has_same_source(fact.subject):
            return False
        if self._seen_at_root(candidate):
            return True
        if fact.kind == "depends":
            return False
        if self._complete and fact.kind != "calls":
            return True
        others = (diff.pair[candidate.side.other] for diff in candidate.diffs)
        return any(other and other.graph and self._evidence.would_show(other, fact) for other in others)

    def _has_same_source(self, file: EntityId) -> bool:
        """Whether both builds publish the very same listing of a file."""
        old, new = (build.listing_of(file) for build in self._evidence.site.builds)
        return old is not None and new is not None and old.blob == new.blob


def _without_echoes(changes: list[RelationChange]) -> list[RelationChange]:
    """A template's own graph draws `D : Base<int>` as `D : Base<T>`."""
    instances = (change for change in changes if change.fact.target.arguments)
    precise = {(Fact(c.fact.kind, c.fact.subject, c.fact.target.template), c.side) for c in instances}
    return [change for change in changes if (change.fact, change.side) not in precise]
