"""Judges a base class that came, went or changed its access."""

from collections.abc import Iterable

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.declaration import Base, Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Judge
from docdiff.languages.lookup import OPENNESS, Ancestor
from docdiff.languages.names import ends_alike
from docdiff.model.member import Access
from docdiff.model.sides import Sides


def judge_base(judge: Judge, derived: Declaration, base: str, access: Sides[Access | None]) -> Rule:
    now = judge.after.head(judge.after.relocated(derived.full_name), derived.specialization)
    if access.before is None:
        return _added(judge, derived, now or derived, base, access.after or "public")
    if access.after is not None:
        if OPENNESS[access.after] < OPENNESS[access.before]:
            return rules.BASE_NARROWED
        return rules.ACCESS_WIDENED if access.after != access.before else rules.RESPELLED
    if access.before == "private":
        return rules.NOT_PUBLIC
    was = judge.before.head(derived.full_name, derived.specialization) or derived
    return _removed(judge, was, now, replace(judge.before.base(base, was), access=access.before))


def _removed(judge: Judge, was: Declaration, now: Declaration | None, lost: Ancestor) -> Rule:
    remaining = judge.after.ancestors(now) if now else []
    if now is not None and _is_among(judge, lost, was, remaining, now):
        return rules.STILL_INHERITED
    if lost.head is None:
        if lost.name[-1:] and lost.name[-1] in judge.idle_bases:
            return rules.RESPELLED
        before = {each.name for each in judge.before.ancestors(was)}
        # A base from outside that is new may derive from the old one.
        strangers = [each for each in remaining if each.head is None and each.name not in before]
        is_open = any(judge.outside_bases(each.name[-1]) is None for each in strangers if each.name)
        return rules.NOT_SHOWN if is_open else rules.BASE_REMOVED
    if now is None or judge.is_nameable(lost.head):
        return rules.BASE_REMOVED
    # Callers cannot name the base, so only what it gave to the class counts.
    if (members := judge.before.members(lost.head)) is None:
        return rules.NOT_SHOWN
    given = (
        replace(each, scope=was.full_name)
        for each in members
        if not judge.is_constructor(each) or (judge.habits.has_absolute_imports and not judge.has_overloads)
    )
    found = [judge.removed(each) for each in given if judge.is_public(each, None)]
    found += [
        _removed(judge, was, now, each)
        for each in judge.before.ancestors(lost.head)
        if each.head is None or judge.is_nameable(each.head)
    ]
    verdict = rules.worst(found)
    return {"breaking": rules.BASE_REMOVED, "undecided": verdict, "harmless": rules.NOT_PUBLIC}[verdict.effect]


def _is_among(judge: Judge, lost: Ancestor, was: Declaration, remaining: Iterable[Ancestor], now: Declaration) -> bool:
    name = judge.after.relocated(lost.name) if lost.head else lost.name
    for each in remaining:
        if OPENNESS[each.access] < OPENNESS[lost.access] or not (name and each.name):
            continue
        if ends_alike(name, each.name) and judge.has_same_arguments(lost.spelling, was, each.spelling, now):
            return True
        if each.head is None and lost.head is None and name[-1] in (judge.outside_bases(each.name[-1]) or ()):
            return True
    return False


def _added(judge: Judge, was: Declaration, now: Declaration, base: str, access: Access) -> Rule:
    was = judge.before.head(was.full_name, was.specialization) or replace(was, bases=())
    gained = judge.after.base(base, now)
    earlier = {judge.after.relocated(each.name) for each in judge.before.ancestors(was)}
    ancestors = [gained, *(judge.after.ancestors(gained.head) if gained.head else ())]
    if not any(each.name == gained.name for each in judge.after.ancestors(now)):
        now = replace(now, bases=(*now.bases, Base(base, access)))
    found: list[Rule] = []
    for each in (each for each in ancestors if each.name not in earlier):
        found += judge.effects_of_base(was, now, each)
        members = judge.after.members(each.head) if each.head else []
        if members is None:
            found.append(rules.NOT_SHOWN)
        found += [rules.BASE_ABSTRACT for member in members or () if _binds(judge, was, now, member)]
    return rules.worst([rules.BASE_ADDED, *found])


def _binds(judge: Judge, was: Declaration, now: Declaration, member: Declaration) -> bool:
    """Tell whether a member of a new base is abstract in the class, and was not before."""
    if not judge.is_abstract(member, judge.after) or not judge.can_be_derived_from(was, judge.before):
        return False
    count = len(member.parameters or ())
    afterwards = [
        *judge.after.own(now.full_name, member.name),
        *judge.after.inherited(now, member.name),
        *judge.written(now, member.name, judge.after),
    ]
    is_implemented = any(
        len(each.parameters or ()) == count or not judge.has_overloads
        for each in afterwards
        if not judge.is_abstract(each, judge.after)
    )
    earlier = judge.usable(was.full_name, member.name, judge.before)
    return not is_implemented and not any(
        judge.is_abstract(each, judge.before) and (len(each.parameters or ()) == count or not judge.has_overloads)
        for each in earlier
    )
