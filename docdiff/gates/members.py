"""Finds what the gates on the public API object to."""

from collections.abc import Iterator

from docdiff.gates.dossier import Dossier
from docdiff.gates.objections import Cause, Charge, Objection, charge, finding_name
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange, MemberState
from docdiff.model.statements.site import LEFT_OUT


def breaking_changes(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.findings:
        if finding.breaking or finding.may_break:
            yield _as_judged(finding_name(finding), finding)
    # That a setting hid or showed them is only a guess while no listing shows the code.
    hidden = [m for f in dossier.findings if f.kind == "documented" for m in f.members if m.confidence != "confirmed"]
    for member in (*dossier.report.members, *hidden):
        if member.breaking or member.may_break or (member.confidence == "unconfirmed" and _could_break(member)):
            yield _as_judged(_member_name(member, _what_happened(member)), member)


def _as_judged(name: str, change: Finding | MemberChange) -> Charge:
    return charge(name, change) if change.breaking else Charge(name, change)


def _could_break(member: MemberChange) -> bool:
    """Tell whether a change that no rule has judged harmless touches what callers rely on."""
    is_cleared = member.rule is not None and member.aspects != ("access",)
    return (
        member.public
        and not is_cleared
        and (member.change == "removed" or not {"signature", "access"}.isdisjoint(member.aspects))
    )


def _what_happened(member: MemberChange) -> str:
    return member.breakage if member.breakage in ("renamed", "moved", "narrowed") else member.change


def lost_descriptions(dossier: Dossier) -> Iterator[Objection]:
    new_classes = dossier.select(["class"], "added")
    for finding in new_classes:
        if finding.brief == "" and (not finding.members or any(member.public for member in finding.members)):
            yield charge(f"class {finding.subject} has no description", finding)
    yield from (
        charge(f"class {f.subject} lost its description", f) for f in dossier.select(["description"], "removed")
    )
    yield from _no_longer_shown(dossier)
    of_new_classes = (member for finding in new_classes for member in finding.members)
    yield from _undescribed_members([*dossier.report.members, *of_new_classes])
    # A setting is only suspected to have brought these in, so they may be new in the code.
    for finding in dossier.select(["documented"], "added"):
        for each in _undescribed_members([member for member in finding.members if finding.confidence != "confirmed"]):
            yield Charge(each.name, finding, doubt="A member that entered the documentation may be new.")


def _undescribed_members(members: list[MemberChange]) -> Iterator[Charge]:
    """Object to each public member that is new without a description, or that lost its description."""
    # A member that is renamed or moved is not new, and has lost nothing if it had no description before.
    former = {member.group: member.old for member in members if member.group and member.change == "removed"}
    for member in members:
        if not member.public or member.kind == "friend" or _brief(member.new):
            continue
        if member.change == "added" and _brief(former.get(member.group or "")) != "":
            name = _member_name(member, "has no description")
        elif "description" in member.aspects and _brief(member.old) != "":
            name = _member_name(member, "lost its description")
        else:
            continue
        yield Charge(name, member) if _brief(member.new) is None else charge(name, member)


def _no_longer_shown(dossier: Dossier) -> Iterator[Charge]:
    """Object to what left the documentation.

    A build that hides undocumented members shows a lost comment in no other way.
    """
    gone: list[tuple[MemberChange, Cause]] = [
        *((member, finding) for finding in dossier.select(["documented"], "removed") for member in finding.members),
        *((member, member) for member in dossier.report.members if member.change == "removed" and _may_stay(member)),
    ]
    classes = [(f.subject, f) for f in dossier.select(["class"], "removed") if _may_stay(f)]
    classes += [
        (name, f) for f in dossier.select(["documented"], "removed") if f.subject == "classes" for name in f.names
    ]
    for name, finding in classes:
        doubt = "A class that left the documentation may have lost its comment."
        yield Charge(f"class {name} left the documentation", finding, doubt=doubt)
    for finding in dossier.select(["documented"], "added"):
        for name in finding.names if finding.subject == LEFT_OUT else ():
            yield Charge(f"{name} is missing from the documentation", finding)
    for member, cause in gone:
        if member.public and _brief(member.old) != "":
            doubt = "A member that left the documentation may have lost its comment."
            yield Charge(_member_name(member, "left the documentation"), cause, doubt=doubt)


def _may_stay(removal: Finding | MemberChange) -> bool:
    """Tell whether the code may still have what the documentation lost."""
    return removal.confidence == "unconfirmed" or removal.evidence == "pages"


def _brief(state: MemberState | None) -> str | None:
    """Return a member's brief description, or None where the input does not show whether there is one."""
    return state.brief if state else None


def _member_name(member: MemberChange, event: str) -> str:
    """Name a violation, with the declaration if there may be overloads, so that a waiver covers just one of them."""
    name = f"{member.scope}::{member.name}" if member.scope else member.name
    declaration = member.before or member.after
    overloadable = member.kind in ("function", "signal") and declaration
    return f"{name} {event}: {declaration}" if overloadable else f"{name} {event}"
