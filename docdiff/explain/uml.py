"""UML members that came or went, and inheritance that changed its access."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.content.source_code import InSource, look_up
from docdiff.explain.declarations import Declarations
from docdiff.explain.settings import ChangedSettings
from docdiff.identity.ids import EntityId
from docdiff.identity.naming import class_word
from docdiff.model.finding import Confidence
from docdiff.model.graph import Graph, Node
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, BEFORE, Side, Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.base import CameOrWent, OldAndNew
from docdiff.model.statements.software import InheritanceAccessChanged, UmlMemberCameOrWent

_WORD = regex(r"\w+")
_NOT_NAME = regex(r"[(\[]| : ")
_ACCESS = {"plain": "public", "protected": "protected", "private": "private"}


def explain_class_details(
    site: SiteComparison, settings: ChangedSettings, code: Declarations | None
) -> Iterator[Statement]:
    members: dict[tuple[EntityId, CameOrWent, str, Confidence], list[PairDiff]] = defaultdict(list)
    access: dict[tuple[EntityId, EntityId, str, str], list[PairDiff]] = defaultdict(list)
    for diff in site.diffs:
        if (
            not (diff.change.details and diff.before and diff.after and diff.after.family == "class")
            or diff.before.stale
        ):
            continue
        old, new, ids = diff.before.graph, diff.after.graph, site.entities.ids(diff.after)
        assert old and new
        for old_index, new_index in diff.difference.partners.items():
            # An instance of a template only repeats the template's members.
            if (owner := ids[new_index]) and not owner.arguments and not settings.explain("member"):
                boxes = Sides(_Box(old, old_index), _Box(new, new_index))
                for found in _member_changes(boxes, site.generator_changed):
                    members[owner, *found].append(diff)
        for tail, head, was, now in _access_changes(old, new, diff):
            if (derived := ids[tail]) and (base := ids[head]) and not derived.arguments:
                access[derived, base.template, was, now].append(diff)
    listings = code.listings_of({owner for owner, *_ in members}, AFTER) if code and members else {}
    shows_private = cache(partial(_shows_private_members, site))
    for (owner, change, member, confidence), diffs in sorted(members.items()):
        name = site.name(owner)
        in_source = look_up(member_name(member), class_word(name), listings.get(owner, ()))
        if in_source in (InSource.UNCHANGED, InSource.NOT_NAMED) or site.builds.after.generator.is_anonymous(name):
            continue
        may_be_setting = member.startswith("-") and not shows_private(BEFORE if change == "added" else AFTER)
        sure = "unconfirmed" if may_be_setting and in_source is not InSource.CHANGED else confidence
        yield UmlMemberCameOrWent(change, name, member, site.page(owner), confidence=sure, graphs=paths_of(diffs))
    for (derived, base, was, now), diffs in sorted(access.items()):
        yield InheritanceAccessChanged(
            site.name(derived),
            site.name(base),
            OldAndNew(was, now),
            site.page(derived),
            site.page(base),
            graphs=paths_of(diffs),
        )


def member_name(line: str) -> str:
    """`+ int area(int scale)` gives `area`."""
    words = _WORD.findall(_NOT_NAME.split(line)[0])
    return "operator" if "operator" in words else words[-1] if words else line


class _Box(NamedTuple):
    graph: Graph
    place: int

    @property
    def node(self) -> Node:
        return self.graph.nodes[self.place]

    def draws_as_arrow(self, member: str) -> bool:
        """A member leaves the box while its type is drawn too."""
        labels = (edge.label for edge in self.graph.edges if self.place in (edge.tail, edge.head))
        return "(" not in member and any(member_name(member) in _WORD.findall(label) for label in labels)


def _member_changes(boxes: Sides[_Box], generator_changed: bool) -> Iterator[tuple[CameOrWent, str, Confidence]]:
    old, new = boxes.before.node, boxes.after.node
    for side in (AFTER, BEFORE) if old.members != new.members and old.compartments == new.compartments else ():
        own, other = boxes[side].node, boxes[side.other]
        # A long list ends in "and 5 more...", behind which the member may have been all along.
        hidden = any(member.startswith("and ") for member in other.node.members) or bool(own.hidden_key)
        known = {member.replace(" ", "") for member in other.node.members}
        for member in dict.fromkeys(own.members):
            if not (member.replace(" ", "") in known or member.startswith("and ") or other.draws_as_arrow(member)):
                yield side.change, member, "unconfirmed" if hidden or generator_changed else "confirmed"


def _shows_private_members(site: SiteComparison, side: Side) -> bool:
    graphs = (each.graph for each in site.builds[side].graphs.values() if each.graph and each.family == "class")
    return any(member.startswith("-") for graph in graphs for node in graph.nodes for member in node.members)


def _access_changes(old: Graph, new: Graph, diff: PairDiff) -> Iterator[tuple[int, int, str, str]]:
    partners = diff.difference.partners
    was = {(partners.get(e.tail), partners.get(e.head)): _ACCESS[e.style] for e in old.edges if e.style in _ACCESS}
    for edge in new.edges:
        if edge.style in _ACCESS and (earlier := was.get((edge.tail, edge.head))) and earlier != _ACCESS[edge.style]:
            yield edge.tail, edge.head, earlier, _ACCESS[edge.style]
