"""UML members that came or went, and inheritance that changed its access."""

from collections import defaultdict
from collections.abc import Iterator

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.identity.ids import EntityId
from docdiff.model.finding import Confidence
from docdiff.model.graph import Graph, Node
from docdiff.model.statements import Statement
from docdiff.model.statements.base import CameOrWent, OldAndNew
from docdiff.model.statements.software import InheritanceAccessChanged, UmlMemberCameOrWent

_ACCESS = {"plain": "public", "protected": "protected", "private": "private"}


def explain_class_details(site: SiteComparison) -> Iterator[Statement]:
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
            if (owner := ids[new_index]) and not owner.arguments:
                for found in _member_changes(old.nodes[old_index], new.nodes[new_index], site.generator_changed):
                    members[owner, *found].append(diff)
        for tail, head, was, now in _access_changes(old, new, diff):
            if (derived := ids[tail]) and (base := ids[head]) and not derived.arguments:
                access[derived, base.template, was, now].append(diff)
    for (owner, change, member, confidence), diffs in sorted(members.items()):
        name, page = site.name(owner), site.page(owner)
        yield UmlMemberCameOrWent(change, name, member, page, confidence=confidence, graphs=paths_of(diffs))
    for (derived, base, was, now), diffs in sorted(access.items()):
        yield InheritanceAccessChanged(
            site.name(derived),
            site.name(base),
            OldAndNew(was, now),
            site.page(derived),
            site.page(base),
            graphs=paths_of(diffs),
        )


def _member_changes(old: Node, new: Node, generator_changed: bool) -> Iterator[tuple[CameOrWent, str, Confidence]]:
    changes: tuple[tuple[CameOrWent, Node, Node], ...] = (("added", new, old), ("removed", old, new))
    for change, own, other in changes if old.members != new.members else ():
        # A long list ends in "and 5 more...", behind which the member may have been all along.
        hidden = any(member.startswith("and ") for member in other.members) or bool(own.hidden_key)
        known = {member.replace(" ", "") for member in other.members}
        for member in dict.fromkeys(own.members):
            if member.replace(" ", "") not in known and not member.startswith("and "):
                yield change, member, "unconfirmed" if hidden or generator_changed else "confirmed"


def _access_changes(old: Graph, new: Graph, diff: PairDiff) -> Iterator[tuple[int, int, str, str]]:
    partners = diff.difference.partners
    was = {(partners.get(e.tail), partners.get(e.head)): _ACCESS[e.style] for e in old.edges if e.style in _ACCESS}
    for edge in new.edges:
        if edge.style in _ACCESS and (earlier := was.get((edge.tail, edge.head))) and earlier != _ACCESS[edge.style]:
            yield edge.tail, edge.head, earlier, _ACCESS[edge.style]
