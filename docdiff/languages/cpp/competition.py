"""Judges what a new or changed C++ function does to the calls of its other overloads."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import rules as shared
from docdiff.languages.calls import calls_of
from docdiff.languages.compiled import CompiledJudge
from docdiff.languages.cpp import rules
from docdiff.languages.cpp.abilities import role_of
from docdiff.languages.cpp.conversions import is_number, shape_of, value_of
from docdiff.languages.cpp.types import OF_OBJECT
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.overloads import MANY, callable_with, types_of

Call = tuple[str, ...]


def competition(judge: CompiledJudge, old: Declaration | None, new: Declaration) -> Iterator[Rule]:
    if new.kind != "function" or new.parameters is None or not new.is_includable:
        return
    earlier, now = (side.declared(new.scope, new.name) for side in (judge.before, judge.after))
    for call in _new_calls(old, new):
        others = [_meant(judge, each) for each in _near(now, call) if _is_rival(each, new) and _stayed(each, earlier)]
        call = types_of(_meant(judge, new).parameters)[: len(call)] if others else call
        if old is None and "deleted" in new.modifiers and role_of(new) is None:
            # Its purpose is to refuse calls that another overload would take.
            yield from [rules.DELETED] if any(_taking(each, len(call)) is not None for each in others) else []
        elif new.template is None:
            takes_int = any(_taking(each, len(call)) == _with_ints(call) for each in (new, *others))
            yield from (rule for each in others if (rule := _against(new, call, each, takes_int)))


def _new_calls(old: Declaration | None, new: Declaration) -> list[Call]:
    """Return the types of each call that a function takes now, and did not take in the same way before."""
    is_alike = old is not None and (old.modifiers & OF_OBJECT, old.access) == (new.modifiers & OF_OBJECT, new.access)
    known = set(map(types_of, calls_of(old.parameters or ()))) if old and is_alike else set()
    return [call for call in map(types_of, calls_of(new.parameters or ())) if call not in known]


def _meant(judge: CompiledJudge, function: Declaration) -> Declaration:
    parameters = (
        replace(each, type=judge.new_types.meaning(each.type, function)) for each in function.parameters or ()
    )
    return replace(function, parameters=tuple(parameters))


def _near(overloads: Sequence[Declaration], call: Call) -> Sequence[Declaration]:
    return overloads if len(overloads) <= MANY else callable_with(overloads, call)[:MANY]


def _is_rival(other: Declaration, new: Declaration) -> bool:
    """Tell whether it is another overload, which callers use in the same configuration."""
    is_same = types_of(other.parameters) == types_of(new.parameters)
    is_usable = other.kind == "function" and other.access != "private" and "deleted" not in other.modifiers
    return is_usable and not is_same and (other.condition, other.specialization) == (new.condition, new.specialization)


def _stayed(overload: Declaration, earlier: Sequence[Declaration]) -> bool:
    return bool(callable_with(earlier, types_of(overload.parameters)))


def _taking(overload: Declaration, count: int) -> Call | None:
    """Return the types with which an overload takes this many arguments."""
    return next((types_of(each) for each in calls_of(overload.parameters or ()) if len(each) == count), None)


def _with_ints(call: Call) -> Call:
    return tuple("int" if is_number(value_of(each)) else each for each in call)


def _against(new: Declaration, call: Call, other: Declaration, takes_int: bool) -> Rule | None:
    """Judge a call of a new overload that another overload takes too.

    `takes_int` tells whether some overload fits a literal such as `1` exactly.
    """
    if other.template is not None or (theirs := _taking(other, len(call))) is None:
        return None
    pairs = [(own, each) for own, each in zip(call, theirs, strict=True) if own != each]
    are_equal = all(value_of(a) == value_of(b) and "" in (shape_of(a).sign, shape_of(b).sign) for a, b in pairs)
    if not are_equal and not all(is_number(value_of(a)) and is_number(value_of(b)) for a, b in pairs):
        return None
    if new.modifiers & OF_OBJECT != other.modifiers & OF_OBJECT or new.access != other.access:
        return shared.COMPETES
    if are_equal:
        return shared.AMBIGUOUS
    if takes_int or all(value_of(a) == value_of(b) or value_of(b) in ("int", "bool", "char") for a, b in pairs):
        return None
    # Callers pass `1` for a `long`, and sometimes for a `double`.
    return shared.COMPETES if all(value_of(b) in ("float", "double") for _, b in pairs) else shared.AMBIGUOUS
