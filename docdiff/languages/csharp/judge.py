"""Judges changes in C#."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from docdiff.languages import calls
from docdiff.languages import rules as shared
from docdiff.languages.compiled import demands_in
from docdiff.languages.csharp import rules
from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.interface import Rule
from docdiff.languages.judging import gained, lost
from docdiff.languages.lookup import Lookup
from docdiff.languages.managed import ManagedJudge
from docdiff.languages.meanings import NAME, are_alike
from docdiff.languages.names import scope_of
from docdiff.languages.overloads import callable_with, types_of
from docdiff.languages.text import words

_WIDENINGS = {
    "bool": "",
    "sbyte": "short int long float double decimal",
    "byte": "short ushort int uint long ulong float double decimal",
    "short": "int long float double decimal",
    "ushort": "int uint long ulong float double decimal",
    "char": "ushort int uint long ulong float double decimal",
    "int": "long float double decimal",
    "uint": "long ulong float double decimal",
    "long": "float double decimal",
    "ulong": "float double decimal",
    "float": "double",
    "double": "",
    "decimal": "",
}
_SUPERTYPES = {
    **dict.fromkeys(("Exception", "IEnumerable", "IDisposable", "Stream"), ""),
    **dict.fromkeys(("SystemException", "ApplicationException"), "Exception"),
    **dict.fromkeys(("ArgumentException", "InvalidOperationException", "IOException"), "SystemException"),
    **dict.fromkeys(("FormatException", "NotSupportedException", "KeyNotFoundException"), "SystemException"),
    **dict.fromkeys(("ArgumentNullException", "ArgumentOutOfRangeException"), "ArgumentException"),
    **dict.fromkeys(("ICollection", "IReadOnlyCollection"), "IEnumerable"),
    **dict.fromkeys(("IList", "ISet"), "ICollection"),
    **dict.fromkeys(("FileStream", "MemoryStream"), "Stream"),
    "IReadOnlyList": "IReadOnlyCollection",
    "List": "IList IReadOnlyList",
    "HashSet": "ISet IReadOnlyCollection",
    "Dictionary": "IDictionary IReadOnlyDictionary",
}
_DEMANDS = {"IDisposable": ("Dispose",), "IComparable": ("CompareTo",), "ICloneable": ("Clone",)}
_HELD = ("variable", "property")
_PASSINGS = ("ref readonly ", "ref ", "out ", "in ")
_ACCESSORS = frozenset({"get", "set", "init", "protected get", "protected set", "protected init"})
_OVERRIDABLE = frozenset({"virtual", "abstract", "override"})


class CSharpJudge(ManagedJudge):
    keywords = frozenset(
        {*_WIDENINGS, "void", "string", "object", "ref", "out", "in", "readonly", "class", "struct", "new"}
    )
    supertypes = _SUPERTYPES
    root = "object"
    root_members: ClassVar = {"ToString": ("string",), "GetHashCode": ("int",), "Equals": ("bool", "object")}
    widenings = _WIDENINGS
    closing = frozenset({"sealed", "static", "struct"})
    without_instances = frozenset({"interface", "static"})
    idle_bases = frozenset({"object", "Object"})

    def root_parameter(self, type_: str) -> Parameter:
        return Parameter("obj", type_, "either")

    def accessor(self, function: Declaration, record: Declaration) -> Declaration:
        setter = "set" if "struct" in record.modifiers and "readonly" not in record.modifiers else "init"
        return replace(function, kind="property", parameters=None, modifiers=function.modifiers | {"get", setter})

    def demands_of(self, interface: str) -> tuple[str, ...] | None:
        return _DEMANDS.get(interface, () if interface.endswith("Exception") else None)

    def can_be_overridden(self, member: Declaration) -> bool:
        if "delegate" in member.modifiers:
            return True  # Callers write methods that match it.
        head = self.before.owner(member)
        if member.kind not in ("function", "property", "event") or not {"sealed", "static"}.isdisjoint(
            member.modifiers
        ):
            return False
        is_virtual = not _OVERRIDABLE.isdisjoint(member.modifiers) or (
            head is not None and "interface" in head.modifiers
        )
        return is_virtual and (head is None or self.can_be_derived_from(head))

    def displaced_by(self, new: Declaration) -> Sequence[Declaration]:
        """Return what a new member hides.

        Only methods overload each other, so any other member hides all of its name.
        """
        earlier = self.usable(new.scope, new.name, self.before, new.specialization)
        hidden = [each for each in earlier if each.parameters is None or new.parameters is None]
        return hidden or super().displaced_by(new)

    def usable(self, scope: Scope, name: str, side: Lookup, specialization: str = "") -> Sequence[Declaration]:
        found = super().usable(scope, name, side, specialization)
        return found[:1] if found and found[0].kind in _HELD and found[0].parameters is None else found

    def effects_on_class(self, old: Declaration | None, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
        if "required" in new.modifiers and (old is None or "required" not in old.modifiers):
            yield rules.REQUIRED
        if new.kind != "function" or new.parameters is None or new.access == "private":
            return
        # An overload that needs no default wins, so only two that both need one are equally good.
        earlier, now = self.before.declared(new.scope, new.name), self.after.declared(new.scope, new.name)
        for call in map(types_of, calls.calls_of(new.parameters)[1:]):
            rivals = [
                each for each in callable_with(now, call) if each.template == new.template and each.access == new.access
            ]
            is_tied = len(rivals) > 1 and all(len(each.parameters or ()) > len(call) for each in rivals)
            if is_tied and len(callable_with(earlier, call)) == 1:
                yield shared.AMBIGUOUS

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if old.kind in _HELD and new.kind in _HELD:
            yield from self._compare_held(old, new, is_overridden)
        elif old.kind != new.kind or "delegate" in old.modifiers ^ new.modifiers:
            yield shared.KIND_CHANGED
        elif old.kind == "class":
            if self.can_be_derived_from(replace(old, modifiers=old.modifiers - self.closing)):
                yield from gained(old, new, {"static": shared.BECAME_STATIC})
            yield from self.compare_heads(old, new)
            yield from gained(old, new, {"ref": rules.STACK_ONLY})
            yield from lost(old, new, {"record": shared.KIND_CHANGED})
        elif old.kind == "function":
            yield from self.compare_signatures(_as_called(old), self.with_array(old, new, ""), is_overridden)
            yield from self.compare_static(old, new, is_bound=True)
            yield from lost(
                old, new, {"extension": rules.EXTENSION_LOST, "implicit": rules.EXPLICIT} if old.text else {}
            )
        elif old.kind == "enum":
            yield from [shared.QUALIFIER_CHANGED] * (old.type != new.type)
        else:
            yield from self.compare_held(old, new, is_assigned=True)
            yield from self.compare_static(old, new, is_bound=True)
        if is_overridden and "delegate" not in old.modifiers:
            head = self.after.owner(new)
            if "sealed" in new.modifiers:
                yield shared.BECAME_FINAL
            elif _OVERRIDABLE.isdisjoint(new.modifiers) and not (head and "interface" in head.modifiers):
                yield shared.NO_LONGER_VIRTUAL if not _OVERRIDABLE.isdisjoint(old.modifiers) else shared.NOT_SHOWN
        yield from self._compare_type_parameters(old, new, is_overridden)
        yield from self.compare_condition(old, new)
        if (old.modifiers ^ new.modifiers) & {"virtual", "sealed", "readonly", "const", "volatile", "abstract"}:
            yield shared.QUALIFIER_CHANGED

    def _compare_held(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        was, now = _accessors(old), _accessors(new)
        if old.parameters is not None:
            yield from self.compare_signatures(replace(old, type=""), replace(new, type=""), is_overridden)
        yield from self.compare_held(old, new, is_assigned=is_overridden or bool(was - {"get", "protected get"}))
        statics = [
            replace(each, modifiers=each.modifiers | {"static"}) if "const" in each.modifiers else each
            for each in (old, new)
        ]
        yield from self.compare_static(statics[0], statics[1], is_bound=True)
        yield from lost(old, new, {"const": shared.NO_LONGER_CONSTANT})
        for accessor in was - now:
            plain = accessor.removeprefix("protected ")
            if plain not in now and not (plain == "init" and "set" in now):
                yield rules.GETTER_LOST if plain == "get" else shared.BECAME_READ_ONLY
            elif is_overridden:
                yield shared.OVERRIDES_QUALIFIER
        if now - was and self.is_abstract(new, self.after):
            yield shared.ABSTRACT_ADDED
        if old.kind != new.kind:
            yield rules.FIELD_OR_PROPERTY

    def _compare_type_parameters(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        was, now = old.template or (), new.template or ()
        if not was and now and old.kind == "function" and not is_overridden and _infers_type_arguments(new):
            yield shared.TEMPLATE_EXTENDED
        elif len(was) != len(now) or any(a.type and a.type != b.type for a, b in zip(was, now, strict=True)):
            yield shared.TEMPLATE_CHANGED
        else:
            demands = [[each.replace(":", " ", 1) for each in demands_in(side.constraints)] for side in (old, new)]
            is_implemented = is_overridden and _OVERRIDABLE.isdisjoint(old.modifiers)
            for rule in self.compare_constraints(demands[0], old, demands[1], new):
                yield shared.OVERRIDES_TYPE if is_implemented else rule

    def parameter_meanings(
        self, was: Parameter, old: Declaration, now: Parameter, new: Declaration
    ) -> tuple[str, str] | None:
        is_spread = now.kind == "variadic" != was.kind
        return self.meanings(was.type, old, now.type.removesuffix("[]") if is_spread else now.type, new)

    def compare_argument(self, was: str, now: str, new: Declaration) -> Rule:
        if are_alike(self._without_annotations(was), self._without_annotations(now)):
            return rules.NULLABILITY
        passings = [next((each for each in _PASSINGS if type_.startswith(each)), "") for type_ in (was, now)]
        if passings[0] != passings[1] and passings != ["", "in "]:
            return rules.PASSING_CHANGED
        if passings[0]:
            return shared.PARAMETER_TYPE
        was, now = self._without_annotations(was), self._without_annotations(now.removeprefix("in "))
        return shared.PARAMETER_WIDENED if are_alike(was, now) else super().compare_argument(was, now, new)

    def compare_result(self, was: str, now: str) -> Rule:
        was, now = self._without_annotations(was), self._without_annotations(now)
        if are_alike(was, now):
            return rules.NULLABILITY
        return shared.RESULT_TYPE if was.endswith("?") else super().compare_result(was, now)

    def binds_overrides(self, verdict: Rule) -> bool:
        return verdict is not rules.NULLABILITY

    def is_assignable(self, source: str, target: str) -> bool:
        if target.endswith("?"):
            return are_alike(source, target[:-1]) or super().is_assignable(source.removesuffix("?"), target[:-1])
        if source.endswith("[]") and not target.endswith("]") and target != self.root:
            return self.is_subtype(f"List<{source[:-2]}>", target) and scope_of(target)[-1] != "List"
        return super().is_assignable(source, target)

    def _without_annotations(self, type_: str) -> str:
        """Drop each `?` that follows a reference type, where it only guides warnings."""
        pieces = NAME.split(type_.replace("]?", "]"))
        for place in range(1, len(pieces), 2):
            if pieces[place + 1].startswith("?") and self._is_reference(pieces[place]):
                pieces[place + 1] = pieces[place + 1][1:]
        type_ = "".join(pieces)
        return type_[:-1] if type_.endswith(">?") and self._is_reference(type_) else type_

    def _is_reference(self, type_: str) -> bool:
        name = scope_of(type_.partition("<")[0])
        if head := self.after.head(name):
            return head.kind == "class" and "struct" not in head.modifiers
        return bool(name) and (
            name[-1] in ("string", "object", "Task", "Action", "Func", "Type") or name[-1] in _SUPERTYPES
        )


def _infers_type_arguments(function: Declaration) -> bool:
    """Tell whether the arguments of a call determine all type parameters of a function."""
    inferred = {word for each in function.parameters or () for word in words(each.type)}
    return all(each.name in inferred for each in function.template or ())


def _as_called(function: Declaration) -> Declaration:
    """Return a function as it is called. The operands of an operator are never passed by name."""
    if not function.name.startswith("operator") or function.name.isidentifier():
        return function
    return replace(function, parameters=tuple(replace(each, kind="positional") for each in function.parameters or ()))


def _accessors(found: Declaration) -> frozenset[str]:
    if found.kind == "property":
        return found.modifiers & _ACCESSORS
    return frozenset({"get"} if {"readonly", "const"} & found.modifiers else {"get", "set"})
