"""The relations that one side of a changed graph draws and the other does not. None is proved yet."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Set
from functools import cached_property

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import Fact, RelationChange
from docdiff.explain.testimony import RELATIONS_DRAWN
from docdiff.identity.build import SiteGraph
from docdiff.identity.ids import EntityId
from docdiff.model.change import QUIET
from docdiff.model.doubt import Doubt
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side

_PROVES_NOTHING = Doubt.OTHER_GRAPH, Doubt.RENUMBERED, Doubt.CUT_LABEL


def find_candidates(evidence: Evidence, ignored: Collection[PairDiff]) -> list[RelationChange]:
    diffs = [diff for diff in evidence.site.diffs if diff not in ignored and _can_show_a_change(diff)]
    differ, obscure = _Differ(evidence, diffs), evidence.site.entities.obscure
    shown_by: dict[tuple[Fact, Side], list[PairDiff]] = defaultdict(list)
    for diff in diffs:
        for fact, side in differ.differences(diff):
            if obscure.isdisjoint(fact.ends):
                shown_by[fact, side].append(diff)
    candidates = (RelationChange(fact, side, tuple(found)) for (fact, side), found in shown_by.items())
    return sorted(candidates, key=lambda candidate: (candidate.fact, candidate.side is AFTER))


def drawn_for(graph: SiteGraph, evidence: Evidence) -> EntityId | None:
    root = graph.graph.root if graph.graph else None
    return evidence.site.entities.subject_id(graph) if root is None else evidence.ids(graph)[root]


def _can_show_a_change(diff: PairDiff) -> bool:
    if diff.change.status in QUIET or diff.difference.doubt in _PROVES_NOTHING:
        return False
    return all(side.kind in RELATIONS_DRAWN for side in diff.sides)


class _Differ:
    def __init__(self, evidence: Evidence, diffs: list[PairDiff]) -> None:
        self._evidence = evidence
        self._diffs = diffs

    def differences(self, diff: PairDiff) -> Iterator[tuple[Fact, Side]]:
        for side in (AFTER, BEFORE):
            own, other = diff.pair[side], diff.pair[side.other]
            if own is None or own.graph is None or own.stale:
                continue
            facts = self._facts(own)
            if other and other.graph and other.graph.edges_known and not other.stale:
                testimony = self._evidence.testimony(other)
                facts = facts - testimony.facts - testimony.possible
                if not diff.difference.proved:
                    # An edge may only seem new because the other side hides it, unless one of its ends is new too.
                    drawn = set(self._evidence.ids(other))
                    facts = {fact for fact in facts if not drawn.issuperset(fact.ends)}
                if not other.graph.labelled:
                    facts = {fact for fact in facts if not fact.target.unlinked}
            elif other and not other.stale:
                continue
            elif own.kind != "hierarchy":
                # All else in a new graph belongs to other entities, whose own graphs tell whether it is new.
                subject = drawn_for(own, self._evidence)
                facts = {fact for fact in facts if subject in fact.ends}
            yield from ((fact, side) for fact in facts)

    def _facts(self, graph: SiteGraph) -> Set[Fact]:
        testimony = self._evidence.testimony(graph)
        if not testimony.possible or not graph.graph or graph.graph.labelled:
            return testimony.facts
        if not self._evidence.site.complete or self._hides_bases[graph.side]:
            return frozenset()
        uses, bases = (fact for fact in testimony.possible if fact.kind == "uses"), self._bases[graph.side]
        # Where this graph is full, the one that would show a base may have been too big to draw.
        shown = (fact for fact in uses if self._evidence.would_show(graph, fact))
        return {fact for fact in shown if Fact("inherits", *fact.ends) not in bases}

    @cached_property
    def _hides_bases(self) -> Sides[bool]:
        """Whether a build has classes that derive from others, and no graphs of that."""
        return self._evidence.site.builds.map(
            lambda build: (
                build.generator.has_hierarchy(build.catalog.pages)
                and not any(files.meaning.kind == "inheritance" for files in build.catalog.graphs.values())
            )
        )

    @cached_property
    def _bases(self) -> Sides[Set[Fact]]:
        """A map does not tell a member from a base. The class's inheritance graph does."""

        def on(side: Side) -> Set[Fact]:
            graphs = (graph for diff in self._diffs if (graph := diff.pair[side]) and not graph.stale)
            maps = (graph for graph in graphs if graph.family == "class" and graph.graph and not graph.graph.labelled)
            unclear = (end for graph in maps for fact in self._evidence.testimony(graph).possible for end in fact.ends)
            return self._evidence.own_graphs(unclear, side).facts

        return for_each_side(on)
