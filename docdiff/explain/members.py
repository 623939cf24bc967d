"""UML members that came or went, and inheritance that changed its access."""

from collections import defaultdict
from collections.abc import Iterator

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.model.finding import Change, Confidence, Finding
from docdiff.model.graph import Graph, Node

_ACCESS = {"plain": "public", "protected": "protected", "private": "private"}


def explain_members(site: SiteComparison) -> Iterator[Finding]:
    members: dict[tuple[str, Change, str, Confidence], list[PairDiff]] = defaultdict(list)
    access: dict[tuple[str, str, str, str], list[PairDiff]] = defaultdict(list)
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
            if (owner := ids[new_index]) and "<" not in owner:
                for found in _member_changes(old.nodes[old_index], new.nodes[new_index], site.doxygen_changed):
                    members[owner, *found].append(diff)
        for tail, head, was, now in _access_changes(old, new, diff):
            if (derived := ids[tail]) and (base := ids[head]) and "<" not in derived:
                access[derived, base.partition("<")[0], was, now].append(diff)
    for (owner, change, member, confidence), diffs in sorted(members.items()):
        name = site.name(owner)
        yield Finding("member", change, name, member, confidence, paths_of(diffs), subject_page=site.page(owner))
    for (derived, base, was, now), diffs in sorted(access.items()):
        yield Finding(
            "access",
            "changed",
            site.name(derived),
            site.name(base),
            graphs=paths_of(diffs),
            subject_page=site.page(derived),
            object_page=site.page(base),
            names=(was, now),
        )


def _member_changes(old: Node, new: Node, doxygen_changed: bool) -> Iterator[tuple[Change, str, Confidence]]:
    changes: tuple[tuple[Change, Node, Node], ...] = (("added", new, old), ("removed", old, new))
    for change, own, other in changes if old.members != new.members else ():
        # A long list ends in "and 5 more...", behind which the member may have been all along.
        hidden = any(member.startswith("and ") for member in other.members) or bool(own.twin)
        known = {member.replace(" ", "") for member in other.members}
        for member in dict.fromkeys(own.members):
            if member.replace(" ", "") not in known and not member.startswith("and "):
                yield change, member, "unconfirmed" if hidden or doxygen_changed else "confirmed"


def _access_changes(old: Graph, new: Graph, diff: PairDiff) -> Iterator[tuple[int, int, str, str]]:
    partners = diff.difference.partners
    was = {(partners.get(e.tail), partners.get(e.head)): _ACCESS[e.style] for e in old.edges if e.style in _ACCESS}
    for edge in new.edges:
        if edge.style in _ACCESS and (earlier := was.get((edge.tail, edge.head))) and earlier != _ACCESS[edge.style]:
            yield edge.tail, edge.head, earlier, _ACCESS[edge.style]
