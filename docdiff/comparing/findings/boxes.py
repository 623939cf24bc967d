"""Finds what class graphs show beside their edges: members in UML boxes, and the access of an inheritance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import partial
from typing import NamedTuple, cast

from docdiff.comparing.code.questions import touched
from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import NOT_LISTED, Circumstances, Claim, confirm
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.judge import Judge
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.changes import relation_question
from docdiff.comparing.relations.facts import Fact
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import EntityId
from docdiff.inventory.traits import Sort
from docdiff.model.graph import Graph, Node, name_in_row
from docdiff.model.member import Access
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.software import InheritanceAccessChanged, UmlMemberCameOrWent

_WORD = regex(r"\w+")
_ACCESS = {"plain": "public", "protected": "protected", "private": "private"}


def explain_boxes(relations: Relations, known: Circumstances, judge: Judge) -> Iterator[Statement]:
    site = relations.site
    rows: dict[_Row, list[PairDiff]] = defaultdict(list)
    access: dict[tuple[Fact, OldAndNew], list[PairDiff]] = defaultdict(list)
    for diff in site.diffs:
        before, after = diff.pair
        if not (diff.change.details and before and after and after.family == "class") or before.stale:
            continue
        old, new, ids = before.graph, after.graph, site.entities.ids(after)
        assert old and new
        cut = Sides(before, after).map(partial(_with_hidden_arrows, relations))
        for old_index, new_index in diff.difference.partners.items():
            # An instance of a template only repeats the template's members.
            if (owner := ids[new_index]) and not owner.arguments and not site.generator.is_anonymous(site.name(owner)):
                boxes = Sides(_Box(old, old_index, cut.before), _Box(new, new_index, cut.after))
                for row in _changed_rows(owner, boxes):
                    rows[row].append(diff)
        for tail, head, was, now in _access_changes(old, new, diff):
            if (derived := ids[tail]) and (base := ids[head]) and not derived.arguments:
                access[Fact("inherits", derived, base.template), OldAndNew(was, now)].append(diff)
    yield from _explain_rows(rows, site, known)
    yield from _explain_access(access, site, known, judge)


def _with_hidden_arrows(relations: Relations, drawn: SiteGraph) -> Set[int]:
    """Return the nodes of a collaboration graph of which a limit may have cut off some arrows."""
    if drawn.kind != "collaboration" or drawn.graph is None:
        return frozenset()
    return set(range(len(drawn.graph.nodes))) - {each.node for each in relations.drawn.lists(drawn)}


class _Row(NamedTuple):
    """A member that only one side's box has."""

    owner: EntityId
    side: Side
    text: str
    may_be_hidden: bool


def _explain_rows(
    rows: Mapping[_Row, list[PairDiff]], site: SiteComparison, known: Circumstances
) -> Iterator[Statement]:
    def claim(row: _Row) -> Claim:
        owner = for_each_side(partial(site.name_on, row.owner))
        question = touched(owner, name_in_row(row.text), site.files_of(row.owner, AFTER))
        sorts: list[Sort] = ["box member", "private member"] if row.text.startswith("-") else ["box member"]
        return Claim(sorts, row.side, question, site.doubt_about(row.owner), NOT_LISTED if row.may_be_hidden else None)

    for (row, diffs), proof in zip(rows.items(), confirm(list(map(claim, rows)), known), strict=True):
        if not (proof.is_refuted or (proof.is_by_build and proof.cause and proof.cause.known != "upgrade")):
            name, page = site.name(row.owner), site.page(row.owner)
            yield proof.stamp(UmlMemberCameOrWent(row.side.change, name, row.text, page, graphs=paths_of(diffs)))


def _explain_access(
    changes: Mapping[tuple[Fact, OldAndNew], list[PairDiff]], site: SiteComparison, known: Circumstances, judge: Judge
) -> Iterator[Statement]:
    claims = [
        Claim(["inherits"], None, relation_question(site, fact, None), site.doubt_about(*fact.ends))
        for fact, _ in changes
    ]
    for ((fact, access), diffs), proof in zip(changes.items(), confirm(claims, known), strict=True):
        names = site.name(fact.subject), site.name(fact.target)
        finding = InheritanceAccessChanged(
            names[0], names[1], access, site.page(fact.subject), site.page(fact.target), graphs=paths_of(diffs)
        )
        if derived := judge.class_case(fact.subject):
            finding = judge.base(derived, names, cast(Sides[Access | None], Sides(*access))).stamp(finding)
        yield from [] if proof.is_refuted else [proof.stamp(finding)]


class _Box(NamedTuple):
    graph: Graph
    place: int
    with_hidden_arrows: Set[int]

    @property
    def node(self) -> Node:
        return self.graph.nodes[self.place]

    @property
    def edit(self) -> str | None:
        return self.graph.gaps.edit if self.graph.gaps else None

    def may_be_arrow(self, member: str) -> bool:
        """Tell whether an edge may stand for a member. It then leaves the box, even if that edge is cut off."""
        labels = (edge.label for edge in self.graph.edges if self.place in (edge.tail, edge.head))
        is_drawn = any(name_in_row(member) in _WORD.findall(label) for label in labels)
        return "(" not in member and (is_drawn or self.place in self.with_hidden_arrows)


def _changed_rows(owner: EntityId, boxes: Sides[_Box]) -> Iterator[_Row]:
    old, new = boxes.before.node, boxes.after.node
    # The box of a class that has no page is empty.
    is_comparable = old.compartments == new.compartments and bool(old.href) == bool(new.href)
    for side in (AFTER, BEFORE) if old.members != new.members and is_comparable else ():
        own, other = boxes[side].node, boxes[side.other]
        # A long list ends in "and 5 more...", behind which the member may have been all along.
        hidden = any(member.startswith("and ") for member in other.node.members) or bool(own.hidden_key)
        # Hunks show that a row is lacking only against their own other side.
        hidden = hidden or (other.edit is not None and other.edit != boxes[side].edit)
        known = {member.replace(" ", "") for member in other.node.members}
        for member in dict.fromkeys(own.members):
            if not (member.replace(" ", "") in known or member.startswith("and ") or other.may_be_arrow(member)):
                yield _Row(owner, side, member, hidden)


def _access_changes(old: Graph, new: Graph, diff: PairDiff) -> Iterator[tuple[int, int, str, str]]:
    partners = diff.difference.partners
    was = {(partners.get(e.tail), partners.get(e.head)): _ACCESS[e.style] for e in old.edges if e.style in _ACCESS}
    for edge in new.edges:
        if edge.style in _ACCESS and (earlier := was.get((edge.tail, edge.head))) and earlier != _ACCESS[edge.style]:
            yield edge.tail, edge.head, earlier, _ACCESS[edge.style]
