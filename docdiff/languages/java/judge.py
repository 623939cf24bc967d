"""Judges changes in Java."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from docdiff.languages import rules as shared
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.java import library, rules
from docdiff.languages.judging import gained
from docdiff.languages.lookup import Lookup
from docdiff.languages.managed import ManagedJudge
from docdiff.languages.meanings import are_alike
from docdiff.languages.names import scope_of, split_list

_ALWAYS_CAUGHT = ("Exception", "Throwable")
"""A `catch` may name these whatever its `try` throws."""


class JavaJudge(ManagedJudge):
    keywords = frozenset({*library.WIDENINGS, "void", "extends", "super"})
    supertypes = library.SUPERTYPES
    root = "Object"
    root_members: ClassVar = {"toString": ("String",), "hashCode": ("int",), "equals": ("boolean", "Object")}
    widenings = library.WIDENINGS
    closing = frozenset({"final", "sealed", "enum", "record"})
    without_instances = frozenset({"interface", "enum"})
    markers = frozenset({"Serializable", "Cloneable", "RandomAccess", "EventListener"})
    idle_bases = frozenset({"Object"})

    def unserved(self, old: Declaration) -> Rule:
        # The `clone` of every object is protected.
        return shared.REMOVED if old.name == "clone" else super().unserved(old)

    def demands_of(self, interface: str) -> tuple[str, ...] | None:
        return library.DEMANDS.get(interface, () if interface.endswith(("Exception", "Error")) else None)

    def can_be_overridden(self, member: Declaration) -> bool:
        if (
            member.kind != "function"
            or self.is_constructor(member)
            or not {"final", "static"}.isdisjoint(member.modifiers)
        ):
            return False
        head = self.before.owner(member)
        return head is None or ("annotation" not in head.modifiers and self.can_be_derived_from(head))

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        old, new = self._spelled_out(old, self.before), self._spelled_out(new, self.after)
        if old.kind != new.kind and not (old.kind == "variable" and new.kind == "enumerator"):
            yield shared.KIND_CHANGED
        elif old.kind == "class":
            yield from self.compare_heads(old, new)
            if self.before.owner(old) and self.after.owner(new):
                yield from self.compare_static(old, new, is_bound=True)
        elif old.kind == "function":
            yield from self.compare_signatures(old, self.with_array(old, new, "[]"), is_overridden)
            yield from self.compare_static(old, new, is_overridden)
            yield from gained(old, new, {"final": shared.BECAME_FINAL} if is_overridden else {})
            yield from self._compare_exceptions(old, new, is_overridden)
        elif old.kind == new.kind == "variable":
            yield from self.compare_held(old, new, is_assigned="final" not in old.modifiers)
            yield from self.compare_static(old, new, is_bound=False)
            yield from gained(old, new, {"final": shared.BECAME_READ_ONLY})
            if _is_constant(old) and not _is_constant(new):
                yield shared.NO_LONGER_CONSTANT
        yield from self._compare_type_parameters(old, new, is_overridden)
        if (old.modifiers ^ new.modifiers) & {"final", "synchronized", "native", "volatile", "transient", "abstract"}:
            yield shared.QUALIFIER_CHANGED

    def _spelled_out(self, found: Declaration, side: Lookup) -> Declaration:
        """Add the modifiers that Java implies."""
        head = side.owner(found)
        is_in_interface = head is not None and "interface" in head.modifiers
        if found.kind == "variable" and is_in_interface:
            return replace(found, modifiers=found.modifiers | {"static", "final"})
        if found.kind == "class" and (is_in_interface or {"interface", "enum", "record"} & found.modifiers):
            return replace(found, modifiers=found.modifiers | {"static"})
        return found

    def _compare_type_parameters(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        was, now = old.template or (), new.template or ()
        if not was:
            # Without type arguments a class is a raw type, and those of a method are inferred.
            yield from [shared.TEMPLATE_EXTENDED] * bool(now)
        elif len(was) != len(now) and (old.kind == "class" or now or is_overridden):
            yield shared.TEMPLATE_CHANGED
        else:
            bounds = [
                [f"{each.name} {bound}" for each in side for bound in split_list(each.type, "&")] for side in (was, now)
            ]
            for rule in self.compare_constraints(bounds[0], old, bounds[1], new):
                yield shared.OVERRIDES_TYPE if is_overridden else rule

    def takes_arguments(self, given: list[str], wanted: list[str]) -> bool:
        return not wanted or (len(given) == len(wanted) and all(map(self._is_contained, given, wanted)))

    def _is_contained(self, given: str, wanted: str) -> bool:
        if wanted == "?" or are_alike(given, wanted):
            return True
        own, bound = given.removeprefix("?extends "), wanted.removeprefix("?extends ")
        if bound != wanted:
            return are_alike(own, bound) or (not own.startswith("?") and self.is_assignable(own, bound))
        return wanted.startswith("?super ") and are_alike(given, wanted.removeprefix("?super "))

    def is_assignable(self, source: str, target: str) -> bool:
        return library.BOXES.get(source) == target or super().is_assignable(source, target)

    def _compare_exceptions(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if old.exceptions == new.exceptions and old.imports == new.imports:
            return
        olds = [self.old_types.meaning(each, old) for each in old.exceptions]
        news = [self.new_types.meaning(each, new) for each in new.exceptions]
        for each in news:
            if not any(self._is_caught_as(each, other) for other in olds):
                yield self._unless_unchecked(each, self.after, rules.EXCEPTION_ADDED)
        for each in olds:
            if any(self._is_caught_as(each, other) for other in news):
                continue
            is_still_caught = each in _ALWAYS_CAUGHT or any(self._is_caught_as(other, each) for other in news)
            if is_overridden or not is_still_caught:
                yield self._unless_unchecked(each, self.before, rules.EXCEPTION_REMOVED)
        yield from [rules.EXCEPTION_HARMLESS] * (len(olds) != len(news) or not all(map(are_alike, olds, news)))

    def _is_caught_as(self, thrown: str, caught: str) -> bool:
        is_exception = caught == "Exception" and thrown != "Throwable" and not thrown.endswith("Error")
        return caught == "Throwable" or is_exception or are_alike(thrown, caught) or self.is_subtype(thrown, caught)

    def _unless_unchecked(self, exception: str, side: Lookup, rule: Rule) -> Rule:
        name = scope_of(exception)
        head = side.head(name)
        outside = [each.name for each in side.ancestors(head) if each.head is None] if head else [name]
        lineage = {base for each in outside if each for base in (each[-1], *(self.outside_bases(each[-1]) or ()))}
        if not lineage.isdisjoint(("RuntimeException", "Error")):
            return rules.EXCEPTION_HARMLESS
        return rule if "Throwable" in lineage else rules.EXCEPTION_UNKNOWN


def _is_constant(field: Declaration) -> bool:
    """Tell whether a field can be the label of a `case`."""
    is_simple = field.type in ("int", "short", "char", "byte", "String") and field.value is not None
    return is_simple and {"static", "final"} <= field.modifiers and "(" not in (field.value or "").lstrip("(")
