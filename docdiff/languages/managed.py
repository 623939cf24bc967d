"""Judges what Java and C# judge alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.compiled import CompiledJudge
from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.inheritance import Ancestor
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Address, gained, lost
from docdiff.languages.lookup import Habits, Lookup, belongs_to
from docdiff.languages.overloads import MANY, types_of
from docdiff.languages.serving import served
from docdiff.languages.text import compact

_CLASS_KINDS = frozenset({"interface", "struct", "enum", "annotation"})
_MOST_DEPTH = 3


class ManagedJudge(CompiledJudge):
    habits = Habits(hides=False, has_absolute_imports=True, has_local_imports=True)
    root: ClassVar[str]
    """Names the class from which all others derive."""
    root_members: ClassVar[Mapping[str, tuple[str, ...]]]
    """Gives the result and the parameter types of each method of that class."""
    widenings: ClassVar[Mapping[str, str]]
    """Maps each kind of number to those that it converts to, separated by spaces."""
    closing: ClassVar[frozenset[str]]
    """Names the modifiers of a class from which no caller can derive."""
    without_instances: ClassVar[frozenset[str]]
    """Names the modifiers of a class that gets no constructor."""
    markers: ClassVar[frozenset[str]] = frozenset()
    """Names the interfaces from outside that have no members."""

    def is_public(self, found: Declaration, path: str | None) -> bool:
        found, heads = self.before.whole(found), self.enclosing(found, self.before)
        if found.access in ("private", "package") or (
            self.is_constructor(found) and not all(map(self.is_nameable, heads))
        ):
            return False
        if found.access == "protected" and heads and not self.can_be_derived_from(heads[0]):
            return False
        return all(self.is_nameable(head) or self._public_heirs(head) for head in heads)

    def _public_heirs(self, head: Declaration, depth: int = 0) -> list[Declaration]:
        """Return the public classes through which callers reach the members of one that is not public."""
        heirs = self.before.heirs(head) if depth < _MOST_DEPTH else []
        return [
            found
            for heir in heirs
            for found in ([heir] if self.is_nameable(heir) else self._public_heirs(heir, depth + 1))
        ]

    def addresses(self, old: Declaration) -> list[Address]:
        head = self.before.owner(old)
        heirs = self._public_heirs(head) if head and not self.is_nameable(head) else []
        return [Address(each.full_name, old.name) for each in heirs] or super().addresses(old)

    def is_nameable(self, head: Declaration) -> bool:
        return head.access not in ("private", "package")

    def _constructors(self, head: Declaration, side: Lookup) -> list[Declaration]:
        declared = side.declared(head.full_name, head.name)[:MANY]
        return [each for each in declared if self.is_constructor(each) and belongs_to(each, head.specialization)]

    def can_be_derived_from(self, old: Declaration) -> bool:
        if not self.closing.isdisjoint(old.modifiers):
            return False
        constructors = self._constructors(old, self.before)
        return not constructors or any(each.access not in ("private", "package") for each in constructors)

    def is_abstract(self, member: Declaration, side: Lookup) -> bool | None:
        if member.kind not in ("function", "property", "event") or "delegate" in member.modifiers:
            return False
        if "abstract" in member.modifiers:
            return True
        has_code = not {"default", "static", "implicit"}.isdisjoint(member.modifiers) or member.value is not None
        if has_code or member.access == "private" or self.is_constructor(member):
            return False
        if types_of(member.parameters) == self.root_members.get(member.name, ("", "?"))[1:]:
            return False
        head = side.owner(member)
        return None if head is None else "interface" in head.modifiers

    def usable(self, scope: Scope, name: str, side: Lookup, specialization: str = "") -> Sequence[Declaration]:
        found = super().usable(scope, name, side, specialization)
        head = side.head(scope)
        if head is None or len(found) > MANY:
            return found
        # A static method of an interface is not inherited.
        return [each for each in found if each.scope == head.full_name or not self._is_static_in_interface(each, side)]

    def _is_static_in_interface(self, member: Declaration, side: Lookup) -> bool:
        head = side.owner(member) if member.kind == "function" and "static" in member.modifiers else None
        return head is not None and "interface" in head.modifiers

    def written(self, head: Declaration, name: str, side: Lookup) -> Sequence[Declaration]:
        implicit = Declaration(head.full_name, name, "function", "", "public", frozenset({"implicit"}), parameters=())
        found = []
        if name == head.name:
            has_none = not self._constructors(head, side) and head.parameters is None
            if "struct" in head.modifiers or (has_none and self.without_instances.isdisjoint(head.modifiers)):
                found.append(implicit)
            if head.parameters is not None:
                found.append(replace(implicit, parameters=head.parameters))
        elif name in self.root_members:
            type_, *types = self.root_members[name]
            parameters = tuple(self.root_parameter(each) for each in types)
            found.append(
                replace(implicit, type=type_, parameters=parameters, modifiers=frozenset({"implicit", "virtual"}))
            )
        components = head.parameters if "record" in head.modifiers else None
        found += [
            self.accessor(replace(implicit, type=each.type), head) for each in components or () if each.name == name
        ]
        own = [each for each in side.declared(head.full_name, name)[:MANY] if "static" not in each.modifiers]
        declared = {(each.kind, types_of(each.parameters)) for each in own if belongs_to(each, head.specialization)}
        return [each for each in found if (each.kind, types_of(each.parameters)) not in declared]

    def root_parameter(self, type_: str) -> Parameter:
        return Parameter(type=type_)

    def accessor(self, function: Declaration, record: Declaration) -> Declaration:
        """Return the member that a record has for one of its components."""
        return function

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        is_open = not {"interface", "abstract"}.isdisjoint(now.modifiers) and self.can_be_derived_from(was)
        if is_open and base.head is None and base.name[-1:] and base.name[-1] not in self.markers | self.idle_bases:
            demanded = self.demands_of(base.name[-1])
            if demanded is None:
                yield rules.NOT_SHOWN
            elif not all(self.after.inside(now.full_name, name) for name in demanded):
                yield rules.BASE_ABSTRACT

    def demands_of(self, interface: str) -> tuple[str, ...] | None:
        """Return the abstract members of a well-known interface from outside."""
        return None

    def compare_access(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if is_overridden and (old.access, new.access) == ("protected", "public"):
            yield rules.OVERRIDES_QUALIFIER
        yield from super().compare_access(old, new, is_overridden)

    def compare_heads(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        if old.modifiers & _CLASS_KINDS != new.modifiers & _CLASS_KINDS:
            yield rules.KIND_CHANGED
        if self.can_be_derived_from(old) and not self.closing.isdisjoint(new.modifiers):
            yield rules.BECAME_FINAL
        constructors = self.usable(old.full_name, old.name, self.before, old.specialization)
        if "interface" not in old.modifiers and (
            not constructors or any(each.access in ("public", None) for each in constructors)
        ):
            yield from gained(old, new, {"abstract": rules.CLASS_ABSTRACT})
        if old.parameters != new.parameters:
            for name in (old.name, *(each.name for each in old.parameters or ())):
                for each in self.written(old, name, self.before):
                    now = self.usable(new.full_name, new.name if name == old.name else name, self.after)
                    yield served(self, each, now) or (rules.CONSTRUCTOR_LOST if name == old.name else rules.REMOVED)

    def compare_static(self, old: Declaration, new: Declaration, is_bound: bool) -> Iterator[Rule]:
        """Judge a gained or lost `static`.

        `is_bound` tells whether callers mind if it no longer belongs to an instance.
        """
        yield from lost(old, new, {"static": rules.NO_LONGER_STATIC})
        yield from gained(old, new, {"static": rules.BECAME_STATIC if is_bound else rules.QUALIFIER_CHANGED})

    def compare_held(self, old: Declaration, new: Declaration, is_assigned: bool) -> Iterator[Rule]:
        """Compare the types and values of two fields or properties."""
        if old.type and new.type and (meant := self.meanings(old.type, old, new.type, new)):
            verdict = self.compare_result(*meant)
            is_kept = verdict.effect == "harmless" and not (is_assigned and self.binds_overrides(verdict))
            yield verdict if is_kept or (verdict.effect == "undecided" and not is_assigned) else rules.TYPE_CHANGED
        if compact(old.value or "") != compact(new.value or ""):
            yield rules.VALUE_CHANGED

    def with_array(self, old: Declaration, new: Declaration, suffix: str) -> Declaration:
        """Return a new function with its last parameter as an array, if that is what the old one has in its place."""
        was, now = old.parameters or (), new.parameters or ()
        if was and len(was) == len(now) and now[-1].kind == "variadic" != was[-1].kind and was[-1].type.endswith("]"):
            last = replace(now[-1], kind=was[-1].kind, type=now[-1].type + suffix)
            return replace(new, parameters=(*now[:-1], last))
        return new

    def is_assignable(self, source: str, target: str) -> bool:
        if target == self.root or target in self.widenings.get(source, "").split():
            return True
        if source.endswith("[]") and target.endswith("[]") and source[:-2] not in self.widenings:
            return self.is_assignable(source[:-2], target[:-2])
        return self.is_subtype(source, target)

    def compare_argument(self, was: str, now: str, new: Declaration) -> Rule:
        is_free = now.startswith("$0_") and now[3:].isdigit() and "$0_" not in was and not new.constraints
        if is_free and not (new.template or ())[int(now[3:])].type:
            return rules.PARAMETER_WIDENED
        return rules.PARAMETER_WIDENED if self.is_assignable(was, now) else rules.PARAMETER_TYPE

    def compare_result(self, was: str, now: str) -> Rule:
        if was == "void":
            return rules.RESULT_REFINED
        if now == "void" or not self.is_assignable(now, was):
            return rules.RESULT_TYPE
        return rules.RESULT_NARROWED if now in self.widenings else rules.RESULT_REFINED

    def is_stricter(self, demand: str, other: str) -> bool:
        (subject, _, bound), (other_subject, _, other_bound) = demand.partition(" "), other.partition(" ")
        return subject == other_subject and self.is_subtype(bound, other_bound)
