"""Asks the other build about each candidate, and gives the relations that changed, each once and with its proof."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from functools import partial
from typing import cast

from msgspec import Struct

from docdiff.comparing.code.questions import Includes, Relates
from docdiff.comparing.code.witness import Question
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.confirm import IN_PATCH, NOT_LISTED, Circumstances, Claim, confirm
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.relations.candidates import Relations, find_candidates
from docdiff.comparing.relations.facts import (
    FAMILY_OF,
    Candidate,
    Fact,
    LostLink,
    RelationChange,
    differs_only_in_parameters,
    is_same_template,
    may_be_one,
)
from docdiff.comparing.relations.known import KnownRelations, Listed, Origin
from docdiff.comparing.relations.omissions import ONE_GRAPH, Omissions
from docdiff.inventory.fragment import Extent
from docdiff.inventory.ids import EntityId
from docdiff.inventory.names import class_word, leaf, spells
from docdiff.inventory.traits import Sort
from docdiff.languages.names import first_word, scope_of
from docdiff.model.graph import INCOMING, Family
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side

_CONDITIONAL = "it stands under a condition, or outside the hunks"
_ONLY_DRAWN = "only graphs show it, and they also unlink a header that a setting hides"
_ALL_LOST = "some builds drop all includes of a file at random"
_SUSPECT_LOSS = 3


class RelationChanges(Struct, frozen=True):
    changes: Sequence[RelationChange]
    refuted: Sequence[RelationChange]
    """Holds the relations that came or went only in the documentation."""
    lost_links: Sequence[LostLink]
    undrawn: Set[PairDiff]
    """Holds the graphs that one build lacks although it has some of their relations, as they were too big to draw."""


def find_relation_changes(relations: Relations, ignored: Collection[PairDiff], known: Circumstances) -> RelationChanges:
    """Return the relations that changed, with their proofs. `ignored` are graphs that came or went in bulk."""
    inquiry = _Inquiry(relations)
    gaps = inquiry.run(find_candidates(relations, ignored), in_bulk={each.sides[0].family for each in ignored})
    relations.site.learn_names(
        end for each in (*gaps, *(lost.change for lost in inquiry.lost_links)) for end in each.fact.ends
    )
    proofs = confirm([inquiry.claim(candidate, gap) for candidate, gap in gaps.items()], known)
    found = [RelationChange(c.fact, c.side, c.diffs, proof=proof) for c, proof in zip(gaps, proofs, strict=True)]
    # Calls and dependencies are so many, and so easily redrawn, that a doubt about each would be noise.
    is_noise = {each for each in found if each.proof.is_by_build and each.fact.kind in ("calls", "depends")}
    changes = [each for each in found if not each.proof.is_refuted and each not in is_noise]
    refuted = [each for each, gap in zip(found, gaps.values(), strict=True) if each.proof.is_refuted and not gap]
    return RelationChanges(changes, refuted, inquiry.lost_links, inquiry.undrawn)


class _Inquiry:
    def __init__(self, relations: Relations) -> None:
        self._site, self._drawn, self._known = relations.site, relations.drawn, relations.known
        self._relations, self._omissions = relations, Omissions(relations)
        entities = self._site.entities
        self._one_sided = {(key, side): entities.matching.is_lacking(e, side) for key, e, side in entities.one_sided()}
        """Tells for each entity that only one side shows whether the other is known to lack it."""
        self._lost_links: dict[tuple[EntityId, str], LostLink] = {}
        self.undrawn: set[PairDiff] = set()

    @property
    def lost_links(self) -> list[LostLink]:
        return list(self._lost_links.values())

    def run(self, candidates: list[Candidate], in_bulk: Set[Family]) -> dict[Candidate, str | None]:
        """Return the candidates that the other build does not show, each with what keeps it from being proved."""
        pending = self._not_held(_without_template_repeats(candidates))
        self._read(pending, self._read_about_subjects)
        pending = self._not_held(pending)
        for read in (self._read_about_targets, self._read_the_rest) if self._site.complete else ():
            self._read([each for each in pending if not self._is_absent(each)], read)
            pending = self._not_held(pending)
        gaps = {each: self._gap(each) for each in pending if self._can_be_said(each)}
        return {each: gap for each, gap in gaps.items() if not gap or self._is_worth_a_doubt(each, in_bulk)}

    def _read(self, candidates: list[Candidate], read: Callable[[KnownRelations, list[Candidate]], None]) -> None:
        for side in SIDES:
            read(self._known[side.other], [each for each in candidates if each.side is side])

    def _read_about_subjects(self, known: KnownRelations, candidates: list[Candidate]) -> None:
        known.read_pages(each.fact.subject for each in candidates if each.fact.kind == "includes")
        known.read_own_graphs(each.fact.subject for each in candidates if not each.diffs or not self._is_absent(each))
        if self._site.complete:
            # A limit on nodes can cut a base from one of a class's graphs without a mark, while its other has room.
            known.read_embedded_graphs(each.fact.subject for each in candidates if each.fact.kind == "inherits")

    @staticmethod
    def _read_about_targets(known: KnownRelations, candidates: list[Candidate]) -> None:
        known.read_pages(each.fact.subject for each in candidates if each.fact.kind == "inherits")
        known.read_own_graphs(each.fact.target for each in candidates)

    def _read_the_rest(self, known: KnownRelations, candidates: list[Candidate]) -> None:
        """Read all other graphs, where that can help.

        They can only show that a relation held all along, and never for a root that had none.
        """
        families = {FAMILY_OF[each.fact.kind] for each in candidates if each.diffs and not self._is_at_root(each)}
        for family in sorted(families & {"file", "class"}):
            known.read_all_graphs(family)

    def _not_held(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        pending = []
        for each in candidates:
            if self._known[each.side.other].holds(each.fact) or self._is_outside_hunks(each):
                self.undrawn.update(diff for diff in each.diffs if len(diff.sides) == 1 and diff.sides[0].subject)
            elif not self._is_respelled(each):
                pending.append(each)
        return pending

    def _lists(self, candidate: Candidate) -> Iterator[Sides[Listed]]:
        """Yield the lists of its subject that both sides have and that can be compared, its own side's first."""
        fact = candidate.fact
        own, other = (
            self._known[side].listed(fact.kind, fact.subject) for side in (candidate.side, candidate.side.other)
        )
        return (Sides(own[by], other[by]) for by in own.keys() & other.keys() if own[by].edit == other[by].edit)

    def _is_outside_hunks(self, candidate: Candidate) -> bool:
        """Tell whether a page that would list it was edited elsewhere. What hunks hide is the same on both sides."""
        lists = [(own, other) for own, other in self._lists(candidate) if own.edit and own.extent is Extent.ALL]
        target = candidate.fact.target
        is_unedited = all(target not in own.spellings and other.extent is Extent.ALL for own, other in lists)
        return bool(lists) and is_unedited and candidate.fact.kind == "includes"

    def _is_respelled(self, candidate: Candidate) -> bool:
        """Tell whether the other side has the same relation, with its object linked or spelled in another way."""
        fact, side = candidate.fact, candidate.side
        if fact.kind in ("calls", "depends"):
            return False
        own, other = self._known[side].targets(fact.kind, fact.subject), self._known[side.other]
        for rival in sorted(other.possible_targets(fact.kind, fact.subject) - {fact.target}):
            if fact.kind != "includes" and self._is_same_class(candidate, rival, rival in own):
                return True
            if rival not in own and self._may_be_same(candidate, rival):
                if fact.kind == "includes" and side is BEFORE and rival.unlinked and not fact.target.unlinked:
                    self._note_lost_link(candidate, rival)
                return True
        return False

    def _note_lost_link(self, candidate: Candidate, unlinked: EntityId) -> None:
        """Record an include that no longer leads to a file of the project.

        A page also leaves a header unlinked that only lost its own page, and a patch does not show if it did.
        """
        fact, after, spelling = candidate.fact, self._known.after, unlinked.key + unlinked.arguments
        is_gone = (
            not after.headers_without_page(spelling)
            if self._site.complete
            else self._one_sided.get((fact.target, BEFORE))
        )
        # A listing also drops the link once the header has a namesake, and a graph does so once a setting hides it.
        on_page = after.listed(fact.kind, fact.subject).get("page", Listed())
        has_heir = any(spells("file", spelling, each.name) for each in self._site.builds.after.find("file", spelling))
        is_lost = self._one_sided.get((fact.target, BEFORE)) and not has_heir
        is_shown = is_lost or on_page.spellings.get(unlinked) in on_page.without_link
        if (is_gone and is_shown) or after.is_drawn(Fact(fact.kind, fact.subject, unlinked)):
            gap = _ONLY_DRAWN if self._site.reads_pages and not is_shown else None
            self._lost_links[fact.subject, spelling] = LostLink(candidate, spelling, gap)

    def _may_be_same(self, candidate: Candidate, rival: EntityId) -> bool:
        site, family, target = self._site, FAMILY_OF[candidate.fact.kind], candidate.fact.target
        ends = {target: candidate.side, rival: candidate.side.other}
        if not target.unlinked and not rival.unlinked:
            # The same words can lead to another file. Only a graph, with the full paths at hand, shows that they do.
            known = [site.entities.entity(end, side) for end, side in ends.items()]
            is_told = candidate.diffs and (site.complete or all(each and each.named_in_full for each in known))
            may_be_namesakes = all(self._one_sided.get(end) is False for end in ends.items())
            if family != "file" or (is_told and not may_be_namesakes):
                return False
        if any(own.spellings.get(target, 0) == other.spellings.get(rival) for own, other in self._lists(candidate)):
            return True
        names = {end: site.name_on(end, side) for end, side in ends.items()}
        if target.unlinked or rival.unlinked:
            return may_be_one(family, names)
        return not site.complete and (spells(family, *names.values()) or spells(family, *reversed(names.values())))

    def _is_same_class(self, candidate: Candidate, rival: EntityId, rival_on_both_sides: bool) -> bool:
        fact = candidate.fact
        if is_same_template(fact.target, rival):
            # The subject's own labelled graph always shows the arguments, so there a difference is real.
            own = (
                d for d in candidate.diffs if len(d.sides) == 2 and self._drawn.drawn_for(d.sides[0]) == fact.subject
            )
            if not any(diff.change.witness in ("svg", "hunks", "dot") for diff in own):
                return True
        return not rival_on_both_sides and differs_only_in_parameters(self._site, candidate, rival)

    def _lacking(self, candidate: Candidate) -> set[Origin]:
        """Return the sorts of unit that list its scope in full without it on the other side, and not on its own."""
        fact, own, other = candidate.fact, self._known[candidate.side], self._known[candidate.side.other]
        lists = own.listed(fact.kind, fact.subject)
        hunks = {by: each.edit for by, each in other.listed(fact.kind, fact.subject).items() if each.edit}
        # Hunks lack it only if their other side shows it. Otherwise it may lie in what they hide.
        shown = {by: each.edit for by, each in lists.items() if fact.target in each.spellings}
        unrelated = {by for by, edit in hunks.items() if shown.get(by) != edit}
        return other.lacking(fact) - own.lacking(fact) - unrelated

    def _is_absent(self, candidate: Candidate) -> bool:
        """Tell whether the other build is known not to have it."""
        fact, other, obscure = candidate.fact, self._known[candidate.side.other], self._site.entities.obscure
        # An object may live on without its page, as an unlinked node that a patch does not show.
        if any(self._one_sided.get((end.template, candidate.side)) for end in fact.ends[: 1 + self._site.complete]):
            return True
        if obscure and not obscure.isdisjoint(
            other.targets(fact.kind, fact.subject) | other.sources(fact.kind, fact.target)
        ):
            return False
        return bool(self._lacking(candidate)) or any(self._hunks_lack(candidate, diff) for diff in candidate.diffs)

    def _hunks_lack(self, candidate: Candidate, diff: PairDiff) -> bool:
        other = diff.pair[candidate.side.other]
        if not (other and other.graph and not other.graph.whole and not other.stale):
            return False
        return diff.difference.proved and self._drawn.would_show(other, candidate.fact)

    def _gap(self, candidate: Candidate) -> str | None:
        fact, side = candidate.fact, candidate.side
        # An end that only the other build has is a number, which stands for something else on this side.
        if not self._is_absent(candidate) or any((end, side.other) in self._one_sided for end in fact.ends):
            return NOT_LISTED
        if any(map(self._site.entities.is_bare_number, fact.ends)):
            return IN_PATCH
        if fact.kind != "calls" and (doubt := self._site.doubt_about(*fact.ends)):
            return doubt
        if doubt := self._omissions.doubt_about(candidate, self._lacking(candidate), self._is_relisted(candidate)):
            return doubt
        if candidate.diffs and all(diff.change.kind == "hierarchy" for diff in candidate.diffs):
            # Some versions join the wrong nodes there. The class's own graph then contradicts it.
            self._known[side].read_own_graphs([fact.subject])
            return ONE_GRAPH if "inheritance" in self._known[side].lacking(fact) else None
        if fact.kind == "includes" and self._lacking(candidate) == {"page"}:
            emptied = (own for own, other in self._lists(candidate) if not other.spellings)
            return _ALL_LOST if any(len(own.spellings) >= _SUSPECT_LOSS for own in emptied) else None
        return None

    def _is_relisted(self, candidate: Candidate) -> bool:
        """Tell whether a page or a listing has it on its own side, and lacks it on the other."""
        is_listed = any(candidate.fact.target in own.spellings for own, _ in self._lists(candidate))
        return is_listed and not self._lacking(candidate).isdisjoint(("page", "listing"))

    def _can_be_said(self, candidate: Candidate) -> bool:
        fact, generator = candidate.fact, self._site.generator
        if fact.kind == "calls":
            return fact.subject != fact.target  # Some versions draw a loop on functions that do not call themselves.
        if candidate.side is BEFORE and any(map(self._site.entities.is_bare_number, fact.ends)):
            return False  # Its name is how the later build spells a link to that number.
        names = list(map(self._site.name, fact.ends))
        if not self._site.complete and any(generator.subject_at(name).is_numbered for name in names):
            return False
        return FAMILY_OF[fact.kind] != "class" or not any(map(generator.is_anonymous, names))

    def _is_at_root(self, candidate: Candidate) -> bool:
        fact, graphs = candidate.fact, (diff.pair[candidate.side] for diff in candidate.diffs)
        return any(
            g and self._drawn.drawn_for(g) == (fact.target if g.kind in INCOMING else fact.subject) for g in graphs
        )

    def _is_worth_a_doubt(self, candidate: Candidate, in_bulk: Set[Family]) -> bool:
        """Tell whether a candidate without proof is worth reporting.

        An edge that only came into view with its node is a consequence, unless the whole site leaves it open.
        """
        fact, side = candidate.fact, candidate.side
        if not candidate.diffs:
            # Where the other build lists none of this kind, a setting explains the difference.
            traits = self._site.builds[side.other].traits
            return fact.kind in traits.listed | traits.drawn or len(self._relations.relisted) == 1
        if self._is_relisted(candidate):
            return True
        # When graphs come or go in bulk, any other of their family that does may have the same cause.
        is_in_bulk = all(len(diff.sides) == 1 and diff.sides[0].family in in_bulk for diff in candidate.diffs)
        if is_in_bulk or self.undrawn.issuperset(candidate.diffs):
            return False
        if self._is_at_root(candidate) or fact.kind == "depends":
            return self._is_at_root(candidate)
        others = (diff.pair[side.other] for diff in candidate.diffs)
        is_open = self._site.complete and fact.kind != "calls"
        return is_open or any(other and other.graph and self._drawn.would_show(other, fact) for other in others)

    def claim(self, candidate: Candidate, gap: str | None) -> Claim:
        site, fact, side = self._site, candidate.fact, candidate.side
        lone = [end for end in fact.ends if (end.template, side) in self._one_sided]
        # It rests on the coming or going of an end, unless the other build lists its scope in full.
        roles = [e.role for end in lone if (e := site.entities.entity(end, side)) and not self._lacking(candidate)]
        if fact.kind == "calls":
            return Claim(["calls"], side, Question())
        guess = None if self._known[side].holds(fact) else _CONDITIONAL
        question = relation_question(site, fact, side, lone)
        return Claim([fact.kind, *cast(list[Sort], roles)], side, question, gap, guess)


def relation_question(site: SiteComparison, fact: Fact, side: Side | None, lone: Collection[EntityId] = ()) -> Question:
    """Return what to ask the code about a relation that only one side has, or else about the access of a base.

    `lone` are those of its ends that only that side has.
    """
    subject, target = for_each_side(partial(site.name_on, fact.subject)), site.name_on(fact.target, side or AFTER)
    if fact.kind == "includes" and side:
        words = frozenset([first_word(leaf("file", target))])
        return Includes(
            includer=subject,
            header=target,
            side=side,
            header_stays=fact.target not in lone,
            includer_stays=fact.subject not in lone and not site.doubt_about(fact.subject),
            files=tuple(set(subject)),
            words=words,
            lines=_on(side, "#include", leaf("file", target)),
        )
    if fact.kind not in ("inherits", "uses"):
        return Question()
    return Relates(
        kind=fact.kind,
        owner=subject.map(scope_of),
        target=target,
        side=side,
        has_namesakes=any(len(build.entities.with_leaf("class", target)) > 1 for build in site.builds),
        files=site.files_of(fact.subject, side or AFTER),
        words=frozenset(map(class_word, (target, *subject))),
        lines=_on(side, class_word(target)) if side and fact.kind == "inherits" else Sides((), ()),
        head_of=class_word(subject[side or AFTER]),
        is_in_class=True,
    )


def _without_template_repeats(candidates: list[Candidate]) -> list[Candidate]:
    """Drop each relation to a template that repeats one to its instance.

    A template's own graph draws `D : Base<int>` as `D : Base<T>`.
    """
    instances = (each for each in candidates if each.fact.target.arguments)
    precise = {(Fact(each.fact.kind, each.fact.subject, each.fact.target.template), each.side) for each in instances}
    return [each for each in candidates if (each.fact, each.side) not in precise]


def _on(side: Side, *pieces: str) -> Sides[tuple[str, ...]]:
    return Sides[tuple[str, ...]]((), ()).with_value(side, pieces)
