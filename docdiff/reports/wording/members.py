"""Turns changed members into items, sorted by what they mean to a caller."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.names import first_word, scope_of, with_dots
from docdiff.model.finding import Finding
from docdiff.model.graph import name_in_row
from docdiff.model.member import Aspect, MemberChange
from docdiff.model.sides import Sides
from docdiff.reports.wording.findings import could_break, qualified
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import by_pages
from docdiff.reports.wording.sentences.members import MemberWriter, declaration, is_deprecated, qualified_name, states
from docdiff.reports.wording.view import Item, Name, by

F = TypeVar("F", bound=Finding)
_Category = Literal["breaking", "added", "changed", "deprecated", "removed", "described"]
_BREAKAGES: dict[str, str] = {
    "removed": "code that uses it no longer compiles",
    "renamed": "code that uses the old name no longer compiles",
    "moved": "code that looks for it in the old scope may no longer compile",
    "narrowed": "fewer callers may use it",
    "type": "a type changed",
    "qualifier": "a qualifier changed",
    "parameters": "callers must pass other arguments",
    "pure_virtual": "derived classes must implement it",
}


class MemberItems(Struct, frozen=True):
    """A member with several changed aspects is in an item for each. All but `private` hold public members only."""

    breaking: list[Item]
    added: list[Item]
    changed: list[Item]
    """Renames, moves, signatures and access."""
    deprecated: list[Item]
    removed: list[Item]
    described: list[Item]
    """Descriptions that came, went or changed."""
    private: list[Item]


def member_items(members: Sequence[MemberChange], names: Names, *, with_scope: bool = True) -> MemberItems:
    """Tell the same edit in many members as one item. Leave the scope out for members that stand under its heading."""
    writer = MemberWriter(names, with_scope)
    public, private = ([member for member in members if member.public is wanted] for wanted in (True, False))
    told = by(_told(public, writer), lambda pair: pair[0])

    def of(category: _Category) -> list[Item]:
        return sorted((item for _, item in told.get(category, ())), key=_is_in_doubt)

    others = [item for _, item in _told(private, writer)]
    return MemberItems(
        of("breaking"), of("added"), of("changed"), of("deprecated"), of("removed"), of("described"), others
    )


def _is_in_doubt(item: Item) -> bool:
    return item.members[0].confidence != "confirmed"


def _told(members: Sequence[MemberChange], writer: MemberWriter) -> Iterator[tuple[_Category, Item]]:
    # The two halves of a rename stay together, although a witness may have seen only one of them.
    doubted = {member.group for member in members if member.group and by_pages(member)}
    members = [replace(m, evidence="pages") if m.group in doubted else m for m in members]
    for (_, sites, _), same in by(members, lambda member: (member.confidence, member.sites, by_pages(member))).items():
        for category, items in _by_category(same, writer):
            for item in items:
                # Why a member breaks callers is said with the aspect that does.
                about = item.members if category == "breaking" else [replace(m, reason=None) for m in item.members]
                yield category, replace(item, line=qualified(item.line, about, sites))


def _by_category(members: Sequence[MemberChange], writer: MemberWriter) -> Iterator[tuple[_Category, Iterable[Item]]]:
    pairs, singles = split_renames(members)
    changes = by(singles, lambda member: member.change)

    def having(aspect: Aspect) -> list[MemberChange]:
        return [member for member in changes.get("changed", ()) if aspect in member.aspects]

    for breaking, same in by(changes.get("removed", ()), could_break).items():
        yield "breaking" if breaking else "removed", writer.came_or_went(same)
    for breaking, renames in by(pairs, lambda pair: any(map(could_break, pair))).items():
        yield "breaking" if breaking else "changed", writer.renames(renames)
    for breaking, same in by(having("signature"), lambda member: _breaks_by(member, "signature")).items():
        yield "breaking" if breaking else "changed", writer.signatures(same)
    for breaking, same in by(having("access"), lambda member: _breaks_by(member, "access")).items():
        yield "breaking" if breaking else "changed", writer.access(same)
    for breaking, same in by(changes.get("added", ()), could_break).items():
        yield "breaking" if breaking else "added", writer.came_or_went(same)
    for deprecated, same in by(having("deprecated"), is_deprecated).items():
        yield "deprecated" if deprecated else "changed", writer.deprecations(same)
    yield "described", writer.descriptions(having("description"))


def _breaks_by(member: MemberChange, aspect: Aspect) -> bool:
    cause = "access" if member.breakage == "narrowed" or "signature" not in member.aspects else "signature"
    return could_break(member) and aspect == cause


def split_renames(members: Sequence[MemberChange]) -> tuple[list[Sides[MemberChange]], list[MemberChange]]:
    """Return the old and the new member of each rename or move, and all other members."""
    pairs = []
    for same in by((member for member in members if member.group), lambda member: member.group).values():
        changes = {member.change: member for member in same}
        if len(same) == 2 and changes.keys() == {"removed", "added"}:
            pairs.append(Sides(changes["removed"], changes["added"]))
    paired = {id(member) for pair in pairs for member in pair}
    return pairs, [member for member in members if id(member) not in paired]


def member_phrase(member: MemberChange) -> str:
    """Say in a few words what happened to a member: `removed`, or `signature changed, now deprecated`."""
    old, new = states(member)
    phrases = {
        "signature": "signature changed",
        "access": f"now {new.access}" if new.access else "access changed",
        "deprecated": "now deprecated" if is_deprecated(member) else "no longer deprecated",
        "description": f"description {'lost' if new.brief == '' else 'added' if old.brief == '' else 'changed'}",
    }
    event = (
        {"added": "now documented", "removed": "no longer documented"}.get(member.change) if by_pages(member) else None
    )
    return ", ".join(phrases[aspect] for aspect in member.aspects) or event or member.change


def why_it_breaks(member: MemberChange) -> str | None:
    return (member.reason or _BREAKAGES.get(member.breakage or "")) if could_break(member) else None


def unrepeated(findings: Sequence[F], members: Sequence[MemberChange]) -> list[F]:
    """Return the findings, less those in which a graph shows again what a member's own entry says."""
    names = {with_dots(qualified_name(member)) for member in members}
    member_names: dict[str, set[str]] = {}
    types: dict[str, set[str]] = {}
    for member in members:
        member_names.setdefault(with_dots(member.scope), set()).add(first_word(member.name))
        if member.kind in ("variable", "property") and (member.change != "changed" or "signature" in member.aspects):
            words = re.findall(r"\w+", f"{member.before} {declaration(member)}")
            types.setdefault(with_dots(member.scope), set()).update(words)

    def is_repeat(finding: Finding) -> bool:
        subject = with_dots(finding.subject)
        match finding.kind:
            case "function":
                return subject in names
            case "member":
                return name_in_row(finding.object or "") in member_names.get(subject, ())
            case "uses":
                leaf = "".join(scope_of(finding.object or "")[-1:])
                return leaf in types.get(subject, ())
        return False

    return [finding for finding in findings if not is_repeat(finding)]


def changed_anchors(members: Sequence[MemberChange], names: Names) -> Iterator[Item]:
    """Yield a note on the public members that stayed and have another anchor, as a new declaration gives them."""
    anchors = [
        (
            Name(names.scope(qualified_name(each)), names.url(each.new.page, each.new.anchor)),
            each.old.anchor,
            each.new.anchor,
        )
        for each in members
        if each.public and each.confidence == "confirmed" and each.old and each.new
        if each.old.anchor and each.new.anchor and each.old.anchor != each.new.anchor
    ]
    if len(anchors) == 1:
        yield Item("note", ("The anchor of ", anchors[0][0], " changed, so old links to it lead only to its page."))
    elif anchors:
        line = (f"The anchors of {len(anchors):,} changed members are new, so old links lead only to their pages.",)
        yield Item(
            "note", line, [(name, ": ", Name(f"#{old}"), " is now ", Name(f"#{new}")) for name, old, new in anchors]
        )
