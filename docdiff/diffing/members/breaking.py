"""Whether a caller's code may no longer compile. It is a judgement from the documentation alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from docdiff.diffing.members.namesakes import Namesakes
from docdiff.diffing.members.signature import Parameter, Signature, signature
from docdiff.model.declaration import split_scope, without_arguments
from docdiff.model.member import Breakage
from docdiff.model.page_content import Member

_OPENNESS = {"public": 3, "protected": 2, "package": 1, "private": 0}
_NEITHER_WAY = frozenset({"static", "const", "volatile", "&", "&&"})
_NOT_TO_GAIN = frozenset({"=delete", "final", "sealed", "explicit", "strong", "readonly", "consteval"})
_NOT_TO_LOSE = frozenset({"virtual", "constexpr", "noexcept", "mutable", "get", "set", "init"})
_MOST_OPTIONAL = 50
_PURE = frozenset({"=0", "abstract"})


def is_narrowed(old: str | None, new: str | None) -> bool:
    """For the access of a member or of a base class."""
    return old is not None and new is not None and _OPENNESS[new] < _OPENNESS[old]


def is_pure(member: Member) -> bool:
    return not _PURE.isdisjoint(signature(member).qualifiers) and not member.name.startswith("~")


def breakage_of_change(old: Member, new: Member) -> Breakage | None:
    return _breakage(old, signature(old), new)


def _breakage(old: Member, was: Signature, new: Member) -> Breakage | None:
    now = signature(new)
    if "=delete" in was.qualifiers:
        return None
    if old.kind != new.kind and "macro" in (old.kind, new.kind):
        # A macro hides its types, so only the number of arguments can tell.
        return _breakage_of_list(_untyped(was.parameters), _untyped(now.parameters))
    can_be_overridden = not {"virtual", "override"}.isdisjoint(was.qualifiers)
    if breakage := _breakage_of_list(was.parameters, now.parameters if can_be_overridden else _as_copies(was, now)):
        return breakage
    if was.type != now.type and not (old.untyped or new.untyped):
        return "qualifier" if _unqualified(was.type) == _unqualified(now.type) else "type"
    # A function that becomes a template is called as before.
    if was.template and (breakage := _breakage_of_list(was.template, now.template)):
        return breakage
    if is_pure(new) and not is_pure(old):
        return "pure_virtual"
    before, after = set(was.qualifiers), set(now.qualifiers)
    if old.marks is not None and new.marks is not None:
        before, after = before.union(old.marks), after.union(new.marks)
    if not {"override", "final"}.isdisjoint(after):
        after.add("virtual")
    changed = (before ^ after) & _NEITHER_WAY or (after - before) & _NOT_TO_GAIN or (before - after) & _NOT_TO_LOSE
    binds_overriders = "noexcept" in after - before and "virtual" in before
    return "qualifier" if changed or binds_overriders else None


def is_missed(removed: Member, scope: str, remaining: Namesakes, inherited: Sequence[Member]) -> bool:
    """Whether callers notice that it is gone, given the members of that name that the class has now."""
    was = signature(removed)
    if removed.overrides or removed.name.startswith("~") or not {"=delete", "override"}.isdisjoint(was.qualifiers):
        return False
    if removed.kind == "friend" and was.parameters is None:
        return False
    is_implicit = _is_implicit(removed, scope, chain(remaining.members, inherited))
    return not (is_implicit or is_served_by(removed, chain(remaining.like(removed), inherited)))


def is_served_by(old: Member, others: Iterable[Member]) -> bool:
    """Whether each call that it took is taken by one of the others."""
    usable = [other for other in others if not is_narrowed(old.access or "public", other.access)]
    return all(any(_breakage(old, call, other) is None for other in usable) for call in _calls(old))


def _calls(member: Member) -> list[Signature]:
    """One for each number of arguments."""
    full = signature(member)
    if not full.parameters or any("..." in each.type or not each.type for each in full.parameters):
        return [full]
    required = tuple(each._replace(optional=False) for each in full.parameters)
    fewest = max(sum(not each.optional for each in full.parameters), len(required) - _MOST_OPTIONAL)
    return [full._replace(parameters=required[:count]) for count in range(fewest, len(required) + 1)]


def is_constructor(member: Member, scope: str) -> bool:
    return member.name == split_scope(without_arguments(scope))[1]


def _is_implicit(member: Member, scope: str, remaining: Iterator[Member]) -> bool:
    """C++ declares these by itself, where a class does not."""
    types = [parameter.type.split() for parameter in signature(member).parameters or ()]
    if is_constructor(member, scope) and not types:
        return next(remaining, None) is None and not member.hunk
    own = split_scope(without_arguments(scope))[1]
    copies = len(types) == 1 and types[0][-1:] == ["&"] and [own] == [t for t in types[0] if t != "const"][:1]
    moves = ("& &" in each.type for other in remaining for each in signature(other).parameters or ())
    return copies and (is_constructor(member, scope) or member.name == "operator=") and not any(moves)


def _breakage_of_list(old: Sequence[Parameter] | None, new: Sequence[Parameter] | None) -> Breakage | None:
    if old is None or new is None:
        return None if old == new else "parameters"
    if len(new) < len(old) or not all(added.optional for added in new[len(old) :]):
        return "parameters"
    if any(was.type != now.type for was, now in zip(old, new, strict=False)):
        return "type"
    return "parameters" if any(was.optional and not now.optional for was, now in zip(old, new, strict=False)) else None


def _as_copies(was: Signature, now: Signature) -> Sequence[Parameter] | None:
    """The new parameters, with `const T &` read as the `T` that it replaces. It takes the same arguments."""
    if now.parameters is None:
        return None
    copies = {(place, f"const {old.type} &"): old.type for place, old in enumerate(was.parameters or ())}
    return [new._replace(type=copies.get((place, new.type), new.type)) for place, new in enumerate(now.parameters)]


def _untyped(parameters: Sequence[Parameter] | None) -> list[Parameter] | None:
    return None if parameters is None else [parameter._replace(type="") for parameter in parameters]


def _unqualified(type_: str) -> list[str]:
    return [word for word in type_.split() if word not in ("const", "volatile")]
