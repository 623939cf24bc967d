"""Judges a base class that came, went or changed its access."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.declaration import Base, Declaration
from docdiff.languages.inheritance import OPENNESS, Ancestor
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Address, Judge
from docdiff.languages.names import ends_alike
from docdiff.languages.serving import removed_at
from docdiff.model.member import Access
from docdiff.model.sides import Sides


def judge_base(judge: Judge, derived: Declaration, base: str, access: Sides[Access | None]) -> Rule:
    was = judge.before.head(derived.full_name, derived.specialization)
    now = judge.after.head(judge.after.relocated(derived.full_name), derived.specialization)
    if access.before is None:
        if not judge.habits.is_known:
            return rules.NOT_PARSED
        found = _added(judge, was or replace(derived, bases=()), now or derived, Base(base, access.after or "public"))
        return rules.worst([rules.BASE_ADDED, *found])
    if access.after is not None:
        return rules.BASE_NARROWED if OPENNESS[access.after] < OPENNESS[access.before] else rules.ACCESS_WIDENED
    if access.before == "private":
        return rules.NOT_PUBLIC
    lost = replace(judge.before.base(base, was or derived), access=access.before)
    return rules.BASE_REMOVED if now is None else _removed(judge, was or derived, now, lost)


def _removed(judge: Judge, was: Declaration, now: Declaration, lost: Ancestor) -> Rule:
    remaining = judge.after.ancestors(now)
    if any(_is_same(judge, lost, was, each, now) for each in remaining):
        return rules.STILL_INHERITED
    if lost.head is None:
        if not judge.idle_bases.isdisjoint(lost.name[-1:]):
            return rules.RESPELLED
        # A new base from outside may derive from the old one.
        earlier = {each.name for each in judge.before.ancestors(was)}
        strangers = (
            each.name[-1] for each in remaining if each.head is None and each.name and each.name not in earlier
        )
        return rules.NOT_SHOWN if any(judge.outside_bases(each) is None for each in strangers) else rules.BASE_REMOVED
    if judge.is_nameable(lost.head):
        return rules.BASE_REMOVED
    verdict = rules.worst(_lost_with(judge, was, now, lost.head))
    return {"breaking": rules.BASE_REMOVED, "undecided": verdict, "harmless": rules.NOT_PUBLIC}[verdict.effect]


def _is_same(judge: Judge, lost: Ancestor, was: Declaration, kept: Ancestor, now: Declaration) -> bool:
    name = judge.after.relocated(lost.name) if lost.head else lost.name
    if OPENNESS[kept.access] < OPENNESS[lost.access] or not (name and kept.name):
        return False
    if ends_alike(name, kept.name):
        return judge.has_same_arguments(lost.spelling, was, kept.spelling, now)
    return kept.head is None and lost.head is None and name[-1] in (judge.outside_bases(kept.name[-1]) or ())


def _lost_with(judge: Judge, was: Declaration, now: Declaration, base: Declaration) -> Iterator[Rule]:
    """Judge what a lost base gave to a class. Callers could not name the base itself."""
    further = judge.before.ancestors(base)
    hidden = [each.head for each in further if each.head and not judge.is_nameable(each.head)]
    for head in (base, *hidden):
        if (members := judge.before.members(head)) is None:
            yield rules.NOT_SHOWN
        for each in members or ():
            is_reached = each.name != head.name and not judge.before.declared(was.full_name, each.name)
            if is_reached and judge.is_public(replace(each, scope=was.full_name), None):
                yield removed_at(judge, each, Address(now.full_name, each.name))
    yield from (_removed(judge, was, now, each) for each in further if each.head not in hidden)


def _added(judge: Judge, was: Declaration, now: Declaration, base: Base) -> Iterator[Rule]:
    gained = judge.after.base(base.name, now)
    earlier = {judge.after.relocated(each.name) for each in judge.before.ancestors(was)}
    for each in (gained, *(judge.after.ancestors(gained.head) if gained.head else ())):
        if each.name in earlier:
            continue
        yield from judge.effects_of_base(was, now, each)
        if (members := judge.after.members(each.head) if each.head else []) is None:
            yield rules.NOT_SHOWN
        yield from (rules.BASE_ABSTRACT for member in members or () if _binds(judge, was, now, member))


def _binds(judge: Judge, was: Declaration, now: Declaration, member: Declaration) -> bool:
    """Tell whether a member of a new base is abstract in the class, and was not before."""
    if not judge.is_abstract(member, judge.after) or not judge.can_be_derived_from(was):
        return False

    def alike(found: Sequence[Declaration]) -> Iterator[Declaration]:
        # The types of a generic base are not those of the class.
        is_generic = (head := judge.after.owner(member)) is not None and head.template is not None
        count = len(member.parameters or ())
        return (
            each
            for each in found
            if judge.is_same_member(each, member) or (is_generic and len(each.parameters or ()) == count)
        )

    before = alike(judge.usable(was.full_name, member.name, judge.before))
    after = alike(judge.usable(now.full_name, member.name, judge.after))
    is_implemented = any(judge.is_abstract(each, judge.after) is False for each in after)
    return not is_implemented and not any(judge.is_abstract(each, judge.before) for each in before)
