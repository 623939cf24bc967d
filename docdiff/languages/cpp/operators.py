"""Finds the other forms of an operator. It can be a member, a friend or a free function, and callers cannot tell."""

from collections.abc import Iterator

from msgspec.structs import replace

from docdiff.languages.compiled import CompiledJudge
from docdiff.languages.cpp.conversions import shape_of
from docdiff.languages.cpp.types import OF_OBJECT
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.languages.meanings import are_alike
from docdiff.languages.names import scope_of
from docdiff.languages.overloads import MANY

_ORDERINGS = frozenset({"operator<", "operator>", "operator<=", "operator>="})


def other_forms(judge: CompiledJudge, old: Declaration) -> Iterator[Declaration]:
    """Yield what else can be called as an old operator or friend was, each in the form of the old one."""
    after = judge.after
    was_member = old.kind == "function" and judge.before.owner(old) is not None
    operands = (scope_of(shape_of(each.type).core) for each in (old.parameters or ())[:2])
    scopes = [old.scope, *(after.scope_meant(after.meaning(each, old.scope)) for each in operands)]
    scopes += [old.scope[:-1]] if was_member or old.kind == "friend" else []
    for scope in dict.fromkeys(scopes):
        found = list(after.declared(scope, old.name)[:MANY])
        if old.name in _ORDERINGS:
            found += (replace(each, type=old.type) for each in after.declared(scope, "operator<=>")[:MANY])
        for each in found:
            is_member = each.kind == "function" and after.owner(each) is not None
            if is_member == was_member:
                yield from [each] if scope == old.scope or not is_member else []
            elif not is_member:
                yield from _as_member(judge, each, old)
            elif old.name.startswith("operator"):
                own = Parameter(type=each.scope[-1] + (" const&" if "const" in each.modifiers else "&"))
                yield replace(each, parameters=(own, *(each.parameters or ())), modifiers=each.modifiers - OF_OBJECT)


def _as_member(judge: CompiledJudge, free: Declaration, old: Declaration) -> Iterator[Declaration]:
    if free.parameters:
        first = shape_of(judge.new_types.meaning(free.parameters[0].type, free))
        if are_alike(first.core.partition("<")[0], "::".join(old.scope)):
            modifiers = free.modifiers | ({"const"} if first.is_const or not first.sign else set())
            yield replace(free, kind="function", parameters=free.parameters[1:], modifiers=modifiers)
