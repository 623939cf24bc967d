"""From edges that came or went in many graphs to the relations that changed, each once, with its confidence."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from docdiff.diffing.pair_diff import RENUMBERED, PairDiff
from docdiff.diffing.proof import OTHER_GRAPH
from docdiff.explain.comparison import SiteComparison
from docdiff.explain.evidence import FAMILY_OF, Evidence, Witnesses
from docdiff.explain.testimony import INCOMING, RELATIONS_DRAWN, Fact
from docdiff.generators.doxygen.names import is_short
from docdiff.identity.build import SiteGraph
from docdiff.identity.entity_map import GONE, UNLINKED
from docdiff.identity.naming import spells
from docdiff.model.change import QUIET
from docdiff.model.finding import Confidence
from docdiff.model.graph import CUT_LABEL, Family

_WORDS = re.compile(r"\w+|[*&]")


@dataclass(eq=False)
class RelationChange:
    fact: Fact
    added: bool
    diffs: list[PairDiff] = field(default_factory=list)
    confidence: Confidence = "unconfirmed"


@dataclass
class RelationChanges:
    changes: list[RelationChange] = field(default_factory=list)
    unresolved: list[tuple[RelationChange, str]] = field(default_factory=list)
    """Includes that lost their link, each with its spelling."""
    undrawn: set[PairDiff] = field(default_factory=set)
    """Graphs that one build lacks although it has some of their relations: there they were too big to draw."""


def find_relation_changes(site: SiteComparison, evidence: Evidence, ignored: Collection[PairDiff]) -> RelationChanges:
    return _Inquiry(site, evidence).run(ignored)


class _Inquiry:
    def __init__(self, site: SiteComparison, evidence: Evidence) -> None:
        self._site = site
        self._evidence = evidence
        self._result = RelationChanges()
        entities = site.entities
        self._one_sided = {
            (key, is_new)
            for key, entity, is_new in entities.one_sided()
            if entities.matching.is_certain(entity, is_new)
        }

        self._obscure = entities.obscure

    def run(self, ignored: Collection[PairDiff]) -> RelationChanges:
        candidates: dict[tuple[Fact, bool], RelationChange] = {}
        for diff in self._site.diffs:
            if diff not in ignored and _can_show_a_change(diff):
                for key in self._differences(diff):
                    if self._obscure.isdisjoint(key[0]):
                        candidates.setdefault(key, RelationChange(*key)).diffs.append(diff)
        evidence = self._evidence
        pending = self._decide(
            (candidates[key], evidence.compared(key[0][0], not key[1])) for key in sorted(candidates)
        )
        if pending and self._site.complete:
            pending = self._ask_unchanged_graphs(pending)
        if ignored:
            # When graphs come or go in bulk, any other that does may have the same cause.
            pending = [candidate for candidate in pending if any(len(diff.sides) > 1 for diff in candidate.diffs)]
        self._result.changes += filter(self._worth_a_doubt, pending)
        self._result.changes = self._without_echoes(self._result.changes)
        if not self._site.complete:
            named = (c for c in self._result.changes if not any(is_short(self._site.name(end)) for end in c.fact[1:]))
            self._result.changes = list(named)
        if self._site.doxygen_changed:
            # Versions differ in which folders they draw closed. The includes behind a dependency still tell.
            self._result.changes = [change for change in self._result.changes if change.fact[0] != "depends"]
        for change in self._result.changes:
            if change.fact[0] == "calls":
                change.confidence = "inferred"
            elif change.fact[0] == "depends" and not self._site.complete:
                change.confidence = "unconfirmed"  # A graph outside the patch may draw it from a subfolder.
            elif change.fact[0] == "uses" and self._site.doxygen_changed:
                change.confidence = "unconfirmed"  # Versions differ in which members they draw.
        self._result.changes.sort(key=lambda change: change.fact)
        return self._result

    def _differences(self, diff: PairDiff) -> Iterator[tuple[Fact, bool]]:
        for added, own, other in ((True, diff.after, diff.before), (False, diff.before, diff.after)):
            if own is None or own.graph is None or own.stale:
                continue
            facts = self._facts(own)
            if other and other.graph and other.graph.edges_known and not other.stale:
                testimony = self._evidence.testimony(other)
                facts = facts - testimony.facts - testimony.possible
                if not diff.difference.proved:
                    # An edge may only seem new because the other side hides it, unless one of its ends is new too.
                    drawn = set(self._evidence.ids(other))
                    facts = {fact for fact in facts if not drawn.issuperset(fact[1:])}
                if not other.graph.labelled:
                    facts = {fact for fact in facts if not fact[2].startswith(UNLINKED)}
            elif other and not other.stale:
                continue
            elif own.kind != "hierarchy":
                # All else in a new graph belongs to other entities, whose own graphs tell whether it is new.
                subject = self._subject(own)
                facts = {fact for fact in facts if subject in fact[1:]}
            yield from ((fact, added) for fact in facts)

    def _facts(self, graph: SiteGraph) -> set[Fact]:
        testimony = self._evidence.testimony(graph)
        if not testimony.possible or not graph.graph or graph.graph.labelled:
            return testimony.facts
        # A map does not tell a member from a base. The class's inheritance graph does.
        bases = self._evidence.own_graphs(testimony.possible, graph.is_after).facts if self._site.complete else None
        return {
            f for f in testimony.possible if f[0] == "uses" and bases is not None and ("inherits", *f[1:]) not in bases
        }

    def _subject(self, graph: SiteGraph) -> str | None:
        root = graph.graph.root if graph.graph else None
        return self._site.entities.subject_id(graph) if root is None else self._evidence.ids(graph)[root]

    def _decide(self, cases: Iterable[tuple[RelationChange, Witnesses]]) -> list[RelationChange]:
        """Settles what the other side's witnesses can, and returns the rest."""
        pending = []
        for candidate, witnesses in cases:
            fact = candidate.fact
            if fact in witnesses.facts:
                self._result.undrawn.update(d for d in candidate.diffs if len(d.sides) == 1 and d.sides[0].subject)
                continue
            if self._is_respelled(candidate, witnesses):
                continue
            # A kind of graph that also misses the relation where it holds cannot vouch for its absence.
            deniers = witnesses.deniers(fact)
            reliable = deniers and deniers - self._evidence.compared(fact[0], candidate.added).deniers(fact)
            denied = (reliable or self._hunks_deny(candidate)) and not self._may_hide_behind_a_number(fact, witnesses)
            if denied or self._has_no_other_side(candidate):
                candidate.confidence = "confirmed"
                self._result.changes.append(candidate)
            else:
                pending.append(candidate)
        return pending

    def _ask_unchanged_graphs(self, pending: list[RelationChange]) -> list[RelationChange]:
        evidence = self._evidence
        own = {
            added: evidence.own_graphs([c.fact for c in pending if c.added == added], not added)
            for added in (False, True)
        }
        pending = self._decide((candidate, own[candidate.added]) for candidate in pending)
        by_family: dict[tuple[Family, bool], list[RelationChange]] = defaultdict(list)
        for candidate in pending:
            by_family[FAMILY_OF[candidate.fact[0]], candidate.added].append(candidate)
        pending = []
        for (family, added), candidates in by_family.items():
            # An unchanged graph can only show that a relation held all along, and never for a root that had none.
            if family in ("file", "class") and not all(map(self._seen_at_root, candidates)):
                everything = evidence.all_graphs(family, not added)
                candidates = self._decide((candidate, everything) for candidate in candidates)
            pending += candidates
        return pending

    def _may_hide_behind_a_number(self, fact: Fact, witnesses: Witnesses) -> bool:
        kind, subject, target = fact
        return bool(self._obscure) and not self._obscure.isdisjoint(
            witnesses.targets(kind, subject) | witnesses.sources(kind, target)
        )

    def _has_no_other_side(self, candidate: RelationChange) -> bool:
        """A relation cannot have held while one of its ends did not exist."""
        # An object may live on without its page, as an unlinked node that a patch does not show.
        ends = candidate.fact[1:] if self._site.complete else candidate.fact[1:2]
        return any((end.partition("<")[0], candidate.added) in self._one_sided for end in ends)

    def _hunks_deny(self, candidate: RelationChange) -> bool:
        for diff in candidate.diffs:
            other = diff.before if candidate.added else diff.after
            partial = other and other.graph and not other.graph.whole and not other.stale
            if other and partial and diff.difference.proved and self._evidence.would_show(other, candidate.fact):
                return True
        return False

    def _is_respelled(self, candidate: RelationChange, other_side: Witnesses) -> bool:
        """Whether the other side has the same relation, with its object linked or spelled in another way."""
        kind, subject, target = candidate.fact
        if kind in ("calls", "depends"):
            return False
        own = self._evidence.compared(kind, candidate.added).targets(kind, subject)
        for rival in sorted(other_side.possible_targets(kind, subject) - {target}):
            if kind != "includes" and self._is_same_class(candidate, rival, rival in own):
                return True
            if rival not in own and self._may_be_same(FAMILY_OF[kind], target, rival, candidate.added):
                if kind == "includes" and not candidate.added and rival.startswith(UNLINKED):
                    self._result.unresolved.append((candidate, rival.removeprefix(UNLINKED)))
                return True
        return False

    def _is_same_class(self, candidate: RelationChange, rival: str, rival_on_both_sides: bool) -> bool:
        _, subject, target = candidate.fact
        if _same_template(target, rival):
            # The subject's own labelled graph always shows the arguments, so there a difference is real.
            own = (d for d in candidate.diffs if len(d.sides) == 2 and self._subject(d.sides[0]) == subject)
            if not any(diff.change.witness in ("svg", "hunks") for diff in own):
                return True
        # A base may only have gained a page as a specialisation, or name a parameter that was renamed.
        spellings = (
            self._with_numbered_parameters(subject, end, side)
            for end, side in ((target, candidate.added), (rival, not candidate.added))
        )
        return not rival_on_both_sides and len(set(spellings)) == 1

    def _with_numbered_parameters(self, subject: str, base: str, is_after: bool) -> tuple[str | int, ...]:
        entities = self._site.entities
        owner = entities.entity(subject, is_after)
        parameters = _WORDS.findall(entities.side(is_after).own_arguments.get(owner.link, "")) if owner else []
        known = entities.entity(base, is_after) if "<" not in base else None
        words = _WORDS.findall(known.name if known else self._site.name(base))
        return tuple(parameters.index(word) if word in parameters else word for word in words)

    def _may_be_same(self, family: Family, target: str, rival: str, added: bool) -> bool:
        sides = (target, added), (rival, not added)
        known = [self._site.entities.entity(*side) if family == "file" else None for side in sides]
        unlinked = target.startswith(UNLINKED) + rival.startswith(UNLINKED)
        if family == "file" and (unlinked == 2 or all(entity and entity.named_in_full for entity in known)):
            return False
        if unlinked == 0 and (family != "file" or self._site.complete):
            return False
        one, other = (e.name if e else self._site.name(side[0]) for e, side in zip(known, sides, strict=True))
        return spells(family, one, other) or spells(family, other, one)

    def _seen_at_root(self, candidate: RelationChange) -> bool:
        _, subject, target = candidate.fact
        graphs = (diff.after if candidate.added else diff.before for diff in candidate.diffs)
        return any(g and self._subject(g) == (target if g.kind in INCOMING else subject) for g in graphs)

    def _worth_a_doubt(self, candidate: RelationChange) -> bool:
        """An edge that only came into view with its node is a consequence, unless the whole site leaves it open."""
        if self._result.undrawn.issuperset(candidate.diffs) or self._has_same_source(candidate.fact[1]):
            return False
        if self._seen_at_root(candidate):
            return True
        if candidate.fact[0] == "depends":
            return False
        if self._site.complete and candidate.fact[0] != "calls":
            return True
        others = (diff.before if candidate.added else diff.after for diff in candidate.diffs)
        return any(other and other.graph and self._evidence.would_show(other, candidate.fact) for other in others)

    def _has_same_source(self, file: str) -> bool:
        """Whether both builds publish the very same listing of a file."""
        old, new = (self._site.build(is_after).catalog.pages.get(f"{file}_source") for is_after in (False, True))
        return old is not None and new is not None and old.blob == new.blob

    @staticmethod
    def _without_echoes(changes: list[RelationChange]) -> list[RelationChange]:
        """A template's own graph draws `D : Base<int>` as `D : Base<T>`."""
        precise = {(c.fact[0], c.fact[1], c.fact[2].partition("<")[0], c.added) for c in changes if "<" in c.fact[2]}
        return [c for c in changes if c.fact[0] == "calls" or (*c.fact, c.added) not in precise]


def _can_show_a_change(diff: PairDiff) -> bool:
    if diff.change.status in QUIET or diff.change.note in (OTHER_GRAPH, RENUMBERED, CUT_LABEL):
        return False
    return all(side.kind in RELATIONS_DRAWN for side in diff.sides)


def _same_template(one: str, other: str) -> bool:
    """A map, and a template's own graph, draw an instance without its arguments."""
    if one.startswith((UNLINKED, GONE)) or ("<" in one) == ("<" in other):
        return False
    return one.partition("<")[0] == other.partition("<")[0]
