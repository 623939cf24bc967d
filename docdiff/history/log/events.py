"""Puts what a comparison found as events in the lives of names."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal, cast

from msgspec.structs import replace

from docdiff.history.log.query import ENTITY_ROLES, PATH_KINDS, RELATIONS, steps_of
from docdiff.history.traces import Fact
from docdiff.languages.registry import LANGUAGES, OTHER
from docdiff.model.finding import EntityKind, Finding, RelationKind
from docdiff.model.log import ARROW, Event, EventAspect, EventChange
from docdiff.model.member import MemberChange, MemberKind, MemberState
from docdiff.model.statements import read
from docdiff.model.statements.software import (
    ClassDeprecated,
    DeclarationChanged,
    EntityCameOrWent,
    EntityRenamed,
    FileMerged,
    InheritanceAccessChanged,
    NamespaceRenamed,
    RelationCameOrWent,
)


def identity(kind: str, name: str) -> Hashable:
    """Return what is equal for all spellings of one name. Builds differ in how much of a path they show."""
    ends = name.split(ARROW, 1) if kind in RELATIONS else [name]
    if kind in RELATIONS or kind in PATH_KINDS:
        return kind, *(steps_of(kind, end)[-1:] for end in ends)
    return steps_of(kind, name)


def events_in(findings: Iterable[Finding], members: Sequence[MemberChange]) -> Iterator[tuple[Event, Fact]]:
    """Yield each event with what states it. They have no deploy yet. A new description is no event."""
    for finding in findings:
        yield from ((event, finding) for event in _of_finding(finding))
        yield from _folded_into(finding)
    successors = {each.group: each for each in members if each.group and each.change == "added"}
    predecessors = {each.group for each in members if each.change == "removed"}
    for member in members:
        if member.change == "removed" and (new := successors.get(member.group or "")):
            renamed = _event(member, _full_name(new), new.kind, "moved" if member.name == new.name else "renamed")
            yield replace(renamed, former_name=_full_name(member), before=member.before, after=new.after), member
        elif not (member.change == "added" and member.group and member.group in predecessors):
            yield from ((event, member) for event in _of_member(member))


def _full_name(member: MemberChange) -> str:
    return LANGUAGES.get(member.language or "", OTHER).separator.join(filter(None, [member.scope, member.name]))


def _event(stated: Fact, name: str, kind: MemberKind | EntityKind | RelationKind, change: EventChange) -> Event:
    return Event(
        name=name,
        kind=kind,
        change=change,
        confidence=stated.confidence,
        evidence=stated.evidence,
        doubt=stated.doubt,
        sites=stated.sites,
    )


def _of_member(member: MemberChange) -> Iterator[Event]:
    event = replace(
        _event(member, _full_name(member), member.kind, member.change), before=member.before, after=member.after
    )
    old, new = member.old or MemberState(), member.new or MemberState()
    if member.change != "changed":
        yield replace(event, advice=(new.deprecation or "") if new.deprecated else None)
    if "signature" in member.aspects:
        yield replace(event, aspects=("signature",))
    if "access" in member.aspects:
        yield replace(event, aspects=("access",), before=old.access, after=new.access)
    if "deprecated" in member.aspects:
        noted = replace(event, before=None, evidence="pages")
        yield _deprecation(noted, new.deprecated is not False, new.deprecation)


def _deprecation(event: Event, is_deprecated: bool, advice: str | None) -> Event:
    if is_deprecated:
        return replace(event, change="deprecated", advice=advice)
    return replace(event, change="changed", aspects=("deprecated",))


def _of_finding(finding: Finding) -> Iterator[Event]:
    def of_class(aspect: EventAspect, before: str | None = None, after: str | None = None) -> Event:
        return replace(
            _event(finding, finding.subject, "class", "changed"), aspects=(aspect,), before=before, after=after
        )

    match read(finding):
        case RelationCameOrWent() as relation if relation.kind in RELATIONS:
            yield _event(finding, f"{relation.subject}{ARROW}{relation.object}", relation.kind, relation.change)
            if relation.kind == "inherits":
                yield of_class("base", *((None, relation.object) if relation.change == "added" else (relation.object,)))
        case EntityCameOrWent() as entity if entity.kind in ENTITY_ROLES:
            yield _event(finding, entity.name, entity.kind, entity.change)
        case FileMerged() as merge:
            yield replace(_event(finding, merge.name, "file", "removed"), aspects=("merged",), after=merge.heir)
        case EntityRenamed() | NamespaceRenamed() as rename if rename.kind in ENTITY_ROLES:
            yield replace(_event(finding, rename.new, rename.kind, rename.change), former_name=rename.old)
        case DeclarationChanged() as changed:
            yield of_class("signature", *changed.declarations)
        case InheritanceAccessChanged() as access:
            yield of_class("base", *(f"{each} {access.base}" for each in access.access))
        case ClassDeprecated() as note:
            yield _deprecation(_event(finding, note.subject, "class", "changed"), note.change == "added", note.advice)


def _folded_into(finding: Finding) -> Iterator[tuple[Event, Fact]]:
    """Yield the members and relations that came or went with a class or file."""
    if finding.kind not in ENTITY_ROLES or finding.change not in ("added", "removed", "merged"):
        return
    change: Literal["added", "removed"] = "added" if finding.change == "added" else "removed"
    for member in finding.members:
        yield from ((replace(event, sites=finding.sites), member) for event in _of_member(member))
    for each in finding.relations:
        if each.kind in RELATIONS:
            event = _event(finding, f"{each.subject}{ARROW}{each.object}", each.kind, change)
            confidence = each.confidence if finding.confidence == "confirmed" else finding.confidence
            stated = Finding(each.kind, change, each.subject, each.object)
            yield replace(event, confidence=confidence), stated


def respelled(kind: str, name: str, old: str, new: str, renamed_kind: str) -> str:
    """Return a name as it reads once a file, or a class or namespace around it, has another name."""
    if kind in RELATIONS:
        role = "file" if kind == "includes" else "class"
        return ARROW.join(respelled(role, end, old, new, renamed_kind) for end in name.split(ARROW, 1))
    if "file" in (kind, renamed_kind):
        return new if kind == renamed_kind and name == old else name
    return new + name[len(old) :] if name == old or name.startswith((f"{old}::", f"{old}.")) else name


def carried_along(rename: Event, shown: Event, is_old: bool) -> Event | None:
    """Return the event of what has another name only because of this rename. `shown` has one of its two names."""
    old, new = cast(str, rename.former_name), rename.name
    other = respelled(shown.kind, shown.name, *((old, new) if is_old else (new, old)), rename.kind)
    if other == shown.name or shown.name in (old, new):
        return None
    former, name = (shown.name, other) if is_old else (other, shown.name)
    return replace(rename, name=name, former_name=former, kind=shown.kind)
