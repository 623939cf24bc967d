"""Finds the relations that one side of a changed graph or page shows and the other does not. None is proved yet."""

from collections.abc import Collection, Iterable, Iterator, Set
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.matching.pages import Page
from docdiff.comparing.relations.drawn import GraphFacts
from docdiff.comparing.relations.facts import FAMILY_OF, Candidate, Fact, ListKey
from docdiff.comparing.relations.known import KnownRelations
from docdiff.inventory.fragment import Extent
from docdiff.inventory.graphs import RELATIONS_DRAWN, SiteGraph
from docdiff.inventory.ids import EntityId, linked
from docdiff.model.change import QUIET
from docdiff.model.doubt import Doubt
from docdiff.model.finding import RelationKind
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side

_PROVES_NOTHING = Doubt.OTHER_GRAPH, Doubt.RENUMBERED, Doubt.CUT_LABEL
LISTED_KINDS: dict[str, RelationKind] = {"file": "includes", "class": "inherits"}
"""Says what the page of each sort of entity lists."""


class Relations(Struct, frozen=True, eq=False, dict=True):
    """Holds the relations of both builds."""

    site: SiteComparison
    drawn: GraphFacts
    known: Sides[KnownRelations]

    @classmethod
    def of(cls, site: SiteComparison) -> "Relations":
        drawn = GraphFacts(site)
        return cls(site, drawn, for_each_side(lambda side: KnownRelations(site, drawn, side)))

    @cached_property
    def relisted(self) -> list[ListKey]:
        """Read the lists of the files and classes whose pages may say something new, and return them."""
        site, entities = self.site, self.site.entities
        subjects = {
            ListKey(LISTED_KINDS[subject.role], "out", entities.shared_id(linked(subject.link), page.side))
            for page in _read_changed_pages(site)
            for subject in page.head.subjects
            if subject.role in LISTED_KINDS
        }
        if not all("inherits" in build.traits.drawn for build in site.builds) and site.reads_pages:
            redrawn = (g for diff in site.diffs for g in diff.sides if g.kind == "inheritance" and not g.stale)
            subjects |= {ListKey("inherits", "out", each) for each in map(entities.subject_id, redrawn) if each}
        keys = sorted((key for key in subjects if key.entity not in entities.obscure), key=lambda key: key.entity)
        for side, known in self.known.items():
            if "inherits" not in site.builds[side].traits.drawn:
                known.read_own_graphs(key.entity for key in keys if key.kind == "inherits")
            known.read_pages(key.entity for key in keys)
        return keys

    def bases(self, subject: EntityId, side: Side) -> list[str]:
        """Return the names of the direct bases that one build shows for a class."""
        return [self.site.name_on(base, side) for base in sorted(self.base_ids(subject, side))]

    def base_ids(self, subject: EntityId, side: Side) -> Set[EntityId]:
        known = self.known[side]
        known.read_own_graphs([subject])
        known.read_pages([subject])
        return known.targets("inherits", subject)


def _read_changed_pages(site: SiteComparison) -> list[Page]:
    """Read the pages of files and classes that may say something new, and return those that are not damaged."""
    changed = (pair for pair in site.pages if site.reads_pages and not (pair.says_the_same or pair.damage))
    pairs = [pair for pair in changed if any(s.role in LISTED_KINDS for p in pair.pages for s in p.head.subjects)]
    site.read_fragments([page for pair in pairs for page in pair.pages])
    sound = (pair for pair in pairs if not any(each.damage for each in site.read_fragments(pair.pages)))
    return [page for pair in sound for page in pair.pages]


def find_candidates(relations: Relations, ignored: Collection[PairDiff]) -> list[Candidate]:
    """Return the relations that may have changed.

    `ignored` are graphs that came or went in bulk, and show no change.
    """
    diffs = [diff for diff in relations.site.diffs if diff not in ignored and _can_show_a_change(diff)]
    shown_by: dict[tuple[Fact, Side], list[PairDiff]] = {found: [] for found in _on_pages(relations)}
    _read_inheritance_graphs(relations, diffs)
    for diff in diffs:
        for side in (AFTER, BEFORE):
            for fact in _only_drawn_on(side, diff, relations):
                shown_by.setdefault((fact, side), []).append(diff)
    obscure = relations.site.entities.obscure
    if relations.site.focus.is_narrow:
        shown_by = {found: own for found, own in shown_by.items() if _is_in_focus(found[0], relations.site)}
    candidates = (Candidate(*found, tuple(own)) for found, own in shown_by.items() if obscure.isdisjoint(found[0].ends))
    return sorted(candidates, key=lambda candidate: (candidate.fact, candidate.side is AFTER))


def _read_inheritance_graphs(relations: Relations, diffs: Collection[PairDiff]) -> None:
    """Read the graphs that tell a member from a base, where a changed map does not."""
    for side in SIDES:
        graphs = (g for diff in diffs if (g := diff.pair[side]) and g.family == "class" and g.graph and not g.stale)
        unclear = [end for graph in graphs for fact in relations.drawn.of(graph).possible for end in fact.ends]
        relations.known[side].read_own_graphs(unclear)


def _is_in_focus(fact: Fact, site: SiteComparison) -> bool:
    family = FAMILY_OF[fact.kind]
    return any(site.focus.has_entity(family, site.name_on(end, side)) for end in fact.ends for side in SIDES)


def _on_pages(relations: Relations) -> Iterator[tuple[Fact, Side]]:
    for key in relations.relisted:
        lists = Sides(*(known.listed(key.kind, key.entity) for known in relations.known))
        is_full = lists.map(lambda own: any(not each.edit and each.extent >= Extent.LINKED for each in own.values()))
        for side in SIDES:
            if is_full[side.other] and not is_full[side]:
                # One build draws with edges what the other only lists, so the two graphs show no difference.
                drawn = relations.known[side].targets(key.kind, key.entity)
                yield from ((Fact(key.kind, key.entity, target), side) for target in drawn)
            for origin, own in lists[side].items():
                other = lists[side.other].get(origin)
                if own.edit != (other.edit if other else None):
                    continue  # Hunks prove a difference only between their own two sides.
                # An ancestor is no base, but an include under a condition is an include.
                shown = own.spellings.keys() - (own.possible if key.kind == "inherits" else ())
                kept = other.spellings.keys() - (other.possible - own.possible) if other else ()
                yield from ((Fact(key.kind, key.entity, target), side) for target in shown.difference(kept))


def _can_show_a_change(diff: PairDiff) -> bool:
    if diff.change.status in QUIET or diff.difference.doubt in _PROVES_NOTHING:
        return False
    return all(side.kind in RELATIONS_DRAWN for side in diff.sides)


def _only_drawn_on(side: Side, diff: PairDiff, relations: Relations) -> Iterable[Fact]:
    own, other, drawn = diff.pair[side], diff.pair[side.other], relations.drawn
    if own is None or own.graph is None or own.stale:
        return ()
    facts = _facts(own, relations)
    if other is None or other.stale:
        # All else in a new graph belongs to other entities, whose own graphs tell whether it is new.
        subject = drawn.drawn_for(own)
        return (fact for fact in facts if subject in fact.ends or own.kind == "hierarchy")
    if other.graph is None or not other.graph.edges_known:
        return ()
    shown = drawn.of(other)
    facts = facts - shown.facts - shown.possible
    if not diff.difference.proved:
        # An edge may only seem new because the other side hides it, unless one of its ends is new too.
        nodes = set(drawn.ids(other))
        facts = {fact for fact in facts if not nodes.issuperset(fact.ends)}
    return facts if other.graph.labelled else (fact for fact in facts if not fact.target.unlinked)


def _facts(graph: SiteGraph, relations: Relations) -> Set[Fact]:
    """Return the relations that a graph shows.

    In a map of a collaboration graph, the edges that are known not to be bases are members.
    """
    drawn, build = relations.drawn.of(graph), relations.site.builds[graph.side]
    if not drawn.possible or not graph.graph or graph.graph.labelled:
        return drawn.facts
    if not build.complete or "inherits" in build.traits.undrawn:
        return frozenset()
    # Where this graph is full, the one that would show a base may have been too big to draw.
    uses = (fact for fact in drawn.possible if fact.kind == "uses" and relations.drawn.would_show(graph, fact))
    return {fact for fact in uses if not relations.known[graph.side].holds(Fact("inherits", *fact.ends))}
