"""Judges a member or class that came, went or changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.calls import calls_of, is_required
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.judging import TYPE_KINDS, Judge
from docdiff.languages.overloads import MANY
from docdiff.languages.rules import worst
from docdiff.languages.serving import removed, served


def judge_change(judge: Judge, old: Declaration | None, new: Declaration | None) -> list[Rule]:
    """Return every rule that applies."""
    old = old and _in_own_words(judge, judge.before.whole(old))
    new = new and _in_own_words(judge, judge.after.whole(new))
    member = old or new
    if member is None:
        return []
    head = judge.before.owner(member)
    if old is None and head and head.specialization != member.specialization and judge.after.owner(member) != head:
        return [rules.ADDED]  # Its class is a new namesake of an old one.
    effects = list(judge.effects_on_class(old, new, head)) if new and new.is_parsed else []
    if old is None:
        return [*_added(judge, member, head), *effects]
    if not judge.is_public(old, None):
        is_binding = new and judge.is_abstract(new, judge.after) and not judge.is_abstract(old, judge.before)
        return [
            rules.BECAME_ABSTRACT if is_binding and head and judge.can_be_derived_from(head) else rules.NOT_PUBLIC,
            *effects,
        ]
    return [removed(judge, old)] if new is None else [*_changed(judge, old, new), *effects]


def _in_own_words(judge: Judge, found: Declaration) -> Declaration:
    return replace(found, modifiers=frozenset(judge.synonyms.get(each, each) for each in found.modifiers))


def _changed(judge: Judge, old: Declaration, new: Declaration) -> list[Rule]:
    if old.kind in TYPE_KINDS and old.full_name[-2:] != new.full_name[-2:]:
        return _renamed(judge, old, new)
    if old.kind == new.kind == "import":
        return [*judge.compare_access(old, new, False), *([] if old.type == new.type else [removed(judge, old, [new])])]
    if old.kind != new.kind and ("import" in (old.kind, new.kind) or judge.after.alias_in(new)):
        return [removed(judge, old, [new])]
    if old.kind != new.kind and old.kind == "variable" and (target := judge.before.final([old])[0]).kind == new.kind:
        old = replace(target, scope=old.scope, name=old.name)
    is_overridden = judge.can_be_overridden(old)
    found = judge.differences(old, new, is_overridden)
    if worst(found).effect == "breaking" and old.parameters is not None and judge.has_overloads:
        candidates = judge.candidates(old, judge.addresses(old)[0])
        others = served(judge, old, candidates, is_overridden)
        return [others] if others and others.effect == "harmless" else found
    return found


def _renamed(judge: Judge, old: Declaration, new: Declaration) -> list[Rule]:
    """Judge a class, enum or namespace that has another name or scope. Its members are judged by themselves."""
    if "inline" in old.modifiers & new.modifiers and old.scope == new.scope:
        return [rules.KEPT_BY_ALIAS]
    for address in judge.addresses(old):
        targets = judge.after.final(judge.candidates(old, address))
        if all(each.full_name[-2:] != new.full_name[-2:] for each in targets[:MANY]):
            return [rules.RENAMED if old.name != new.name else rules.MOVED]
    return [rules.KEPT_BY_ALIAS, *judge.differences(old, new, False)]


def _added(judge: Judge, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
    if new.kind not in ("function", "signal", "variable", "property", "event"):
        yield rules.ENUMERATOR_ADDED if new.kind == "enumerator" else rules.ADDED
        return
    if not new.is_parsed:
        yield rules.NOT_PARSED if judge.habits.is_known and (head or judge.is_constructor(new)) else rules.ADDED
        return
    is_field = new.kind == "variable" and "static" not in new.modifiers and head is not None
    yield rules.FIELD_ADDED if is_field else rules.VIRTUAL_ADDED if "virtual" in new.modifiers else rules.ADDED
    if head is None or judge.can_be_derived_from(head):
        yield from _binding(judge, new, head)
    if (
        judge.has_overloads
        and new.parameters is not None
        and (judge.habits.hides or new.access in ("public", "protected"))
    ):
        yield from _capturing(judge, new)
    yield from _first_of_its_name(judge, new, head)


def _first_of_its_name(judge: Judge, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
    """Judge a new member that may displace an inherited one, or the constructor that the language wrote."""
    earlier = judge.before.declared(new.scope, new.name)
    if any(judge.is_constructor(each) == judge.is_constructor(new) for each in earlier):
        return
    if judge.is_constructor(new) and (head is None or judge.before.members(head) is None):
        is_plain = new.access == "public" and not any(map(is_required, new.parameters or ()))
        yield from [] if is_plain else [rules.NOT_SHOWN]
    elif head is not None and (
        judge.is_constructor(new) or judge.after.inherited(judge.after.owner(new) or head, new.name)
    ):
        yield from _hiding(judge, new)


def _binding(judge: Judge, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
    """Judge what a new member asks of derived classes, or forbids them."""
    is_abstract, is_final = judge.is_abstract(new, judge.after), not {"final", "sealed"}.isdisjoint(new.modifiers)
    inherited = judge.before.inherited(head, new.name)[:MANY] if head and (is_abstract or is_final) else []
    overridden = [each for each in inherited if judge.is_same_member(each, new)]
    if is_abstract is None:
        yield rules.NOT_SHOWN
    elif is_abstract and not any(judge.is_abstract(each, judge.before) for each in overridden):
        yield rules.ABSTRACT_ADDED
    elif is_final and ("override" in new.modifiers or any(map(judge.can_be_overridden, overridden))):
        yield rules.BECAME_FINAL


def _capturing(judge: Judge, new: Declaration) -> Iterator[Rule]:
    """Judge a new overload that fits some calls of an old one better, and then does something else with them."""
    earlier = judge.usable(new.scope, new.name, judge.before, new.specialization)
    for old in earlier if len(earlier) <= MANY else ():
        if (
            not old.parameters
            or old.kind != new.kind
            or judge.is_same_member(old, new)
            or not judge.is_public(old, None)
        ):
            continue
        for call in calls_of(new.parameters or ()):
            unnamed = tuple(replace(each, kind="positional") for each in call)
            spread = (
                *old.parameters[:-1],
                *[replace(old.parameters[-1], kind="positional")] * (len(call) + 1 - len(old.parameters)),
            )
            is_spread = old.parameters[-1].kind == "variadic" and _serves(judge, replace(new, parameters=spread), new)
            use = replace(old, parameters=spread if is_spread else unnamed, template=None)
            if (is_spread or _serves(judge, use, old)) and not _serves(judge, use, new):
                yield rules.COMPETES


def _serves(judge: Judge, use: Declaration, overload: Declaration) -> bool:
    found = judge.differences(use, overload, False)
    return worst(each for each in found if each is not rules.AMBIGUOUS).effect == "harmless"


def _hiding(judge: Judge, new: Declaration) -> Iterator[Rule]:
    """Judge the first member of a name in a class by what that name meant there before."""
    for each in judge.displaced_by(new)[:MANY]:
        if judge.is_public(replace(each, scope=new.scope), None):
            verdict = served(judge, each, judge.usable(new.scope, new.name, judge.after, new.specialization) or [new])
            if verdict is None or verdict.effect == "breaking":
                yield rules.CONSTRUCTOR_LOST if judge.is_constructor(new) else rules.HIDES_INHERITED
            elif verdict.effect == "undecided":
                yield verdict
