"""Tells whether what a name leads to now serves every use of what it led to before."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.calls import calls_of
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.judging import TYPE_KINDS, Address, Judge
from docdiff.languages.overloads import MANY, callable_with, types_of
from docdiff.languages.rules import gravity, worst

_TELLING = (rules.BECAME_PRIVATE, rules.ACCESS_NARROWED, rules.BECAME_ABSTRACT)
"""These ways of breaking say more than that a declaration is gone."""


def removed(judge: Judge, old: Declaration, known: Sequence[Declaration] = ()) -> Rule:
    """Judge a declaration that is gone. `known` is what has its name now, in case the side does not list that."""
    return worst(removed_at(judge, old, address, known) for address in judge.addresses(old))


def removed_at(judge: Judge, old: Declaration, address: Address, known: Sequence[Declaration] = ()) -> Rule:
    candidates = () if old.name == "*" else judge.candidates(old, address) or known
    if old.kind == "import" and old.name != "*" and (candidates or judge.before.owner(old)):
        return _import_served(judge, old, candidates)
    if verdict := served(judge, old, candidates, judge.can_be_overridden(old)):
        return verdict
    is_inherited = any(each.scope != address.scope for each in candidates[:MANY])
    return rules.REMOVED if is_inherited else judge.unserved(replace(old, scope=address.scope))


def _import_served(judge: Judge, old: Declaration, candidates: Sequence[Declaration]) -> Rule:
    targets = judge.before.imported(old) or [old]
    if candidates and targets[0].kind != "import" and targets[0].full_name == candidates[0].full_name:
        return rules.KEPT_BY_ALIAS  # What it leads to is judged by itself.
    if judge.is_constructor(targets[0]):  # A class takes the constructors of its base.
        candidates = judge.candidates(targets[0], Address(old.scope, old.name))
    if any(each.kind == "import" for each in (*targets[:MANY], *candidates[:MANY])):
        is_same = bool(candidates) and targets[0].type == candidates[0].type
        return rules.KEPT_BY_ALIAS if is_same else rules.NOT_SHOWN if candidates else rules.REMOVED
    return worst(served(judge, each, candidates) or rules.REMOVED for each in targets[:MANY])


def served(
    judge: Judge, old: Declaration, candidates: Sequence[Declaration], is_overridden: bool = False
) -> Rule | None:
    """Return how the candidates serve every use of an old declaration, or None if they plainly do not."""
    if old.kind in TYPE_KINDS or old.parameters is not None:
        final = judge.after.final(candidates)
        if old.kind in TYPE_KINDS or any(each.parameters is not None or each.kind == "class" for each in final[:1]):
            candidates = final
    if old.parameters is None or old.kind == "class" or not judge.has_overloads:
        return _best(judge, old, candidates, is_overridden)
    verdicts = []
    for number, call in enumerate(calls_of(old.parameters)):
        # An overload that takes just these types is chosen, even if it is deleted or private.
        exact = callable_with(candidates, types_of(call))
        if not exact and len(candidates) > MANY:
            return rules.NOT_SHOWN
        verdict = _best(judge, replace(old, parameters=call), exact or candidates, is_overridden and number == 0)
        if verdict is None:
            return None
        verdicts.append(verdict)
    return worst(verdicts)


def _best(judge: Judge, old: Declaration, candidates: Sequence[Declaration], is_overridden: bool) -> Rule | None:
    reachable = (each for each in candidates[:MANY] if each.is_includable or not old.is_includable)
    verdicts = [_serves(judge, old, each, is_overridden) for each in reachable]
    best = min(verdicts, key=gravity, default=None)
    if best is not None and best.effect == "breaking":
        return next((each for each in verdicts if each in _TELLING), None)
    return best


def _serves(judge: Judge, old: Declaration, other: Declaration, is_overridden: bool) -> Rule:
    after = judge.after
    if other.kind == "import" or (old.kind in TYPE_KINDS and other.kind != old.kind and after.alias_in(other)):
        return rules.NOT_SHOWN  # The name leads outside.
    if not (old.is_parsed and other.is_parsed):
        return rules.NOT_PARSED
    found = judge.differences(old, other, is_overridden)
    if other.access is None and after.owner(other):
        found.append(rules.NOT_SHOWN)
    if old.kind in ("class", "enum") and worst(found).effect == "harmless":
        found += _members_served(judge, old, other)
    if (verdict := worst(found)).effect != "harmless":
        return verdict
    if "implicit" in other.modifiers:
        return rules.WRITTEN_BY_COMPILER
    if other.full_name[-2:] == old.full_name[-2:]:
        return rules.STILL_SERVED
    head = after.head(after.relocated(old.scope))
    is_inherited = head is not None and any(each.name == other.scope for each in after.ancestors(head))
    return rules.STILL_INHERITED if is_inherited else rules.KEPT_BY_ALIAS


def _members_served(judge: Judge, old: Declaration, new: Declaration) -> Iterator[Rule]:
    """Judge the members and bases of a class whose name now leads to another, since nothing else compares the two."""
    members, successors = judge.before.members(old), judge.after.members(new)
    if members is None or successors is None:
        yield from [] if old.kind == "enum" else [rules.NOT_SHOWN]
        return
    names = {each.name for each in members}
    for each in successors:
        if each.name not in names and each.scope != old.full_name:
            yield from [rules.ABSTRACT_ADDED] if judge.is_abstract(each, judge.after) else []
            yield from judge.effects_on_class(None, each, old)
    for each in (*members, *judge.written(old, judge.constructor_name(old.full_name), judge.before)):
        if each.kind not in TYPE_KINDS and judge.is_public(each, None):
            yield removed_at(judge, each, Address(new.full_name, each.name))
    kept = {each.name[-1:] for each in judge.after.ancestors(new)} | {(new.name,)}
    for base in judge.before.ancestors(old):
        is_idle = base.access == "private" or not judge.idle_bases.isdisjoint(base.name[-1:])
        if not is_idle and judge.after.relocated(base.name)[-1:] not in kept:
            yield rules.BASE_REMOVED if base.head is None or judge.is_nameable(base.head) else rules.NOT_SHOWN
