"""Judges a C++ parameter or result that has another type."""

from docdiff.languages import rules as shared
from docdiff.languages.compiled import CompiledJudge
from docdiff.languages.cpp import conversions, rules, templates
from docdiff.languages.cpp.abilities import Classes
from docdiff.languages.cpp.conversions import Shape, is_number, shape_of, value_of
from docdiff.languages.cpp.types import as_parameter, without_const
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.languages.interface import Api, Rule
from docdiff.languages.meanings import are_alike
from docdiff.languages.names import scope_of
from docdiff.languages.overloads import MANY, types_of
from docdiff.languages.text import words
from docdiff.model.sides import Sides


class SignatureJudge(CompiledJudge):
    def __init__(self, apis: Sides[Api]) -> None:
        super().__init__(apis)
        self.old_classes, self.new_classes = Classes(self.before, self.old_types), Classes(self.after, self.new_types)

    def parameter_meanings(
        self, was: Parameter, old: Declaration, now: Parameter, new: Declaration
    ) -> tuple[str, str] | None:
        if not now.type and now.kind == "variadic":
            return None
        meant = self.meanings(was.type, old, now.type, new)
        meant = meant and (as_parameter(meant[0]), as_parameter(meant[1]))
        return None if meant is None or are_alike(*meant) else meant

    def compare_argument(self, was: str, now: str, new: Declaration) -> Rule:
        if not self._takes(was, now, new):
            return shared.PARAMETER_TYPE
        if is_number(value_of(was)) and value_of(was) != value_of(now) and self._has_rival(value_of(was), now, new):
            return shared.AMBIGUOUS
        return shared.PARAMETER_WIDENED

    def _takes(self, was: str, now: str, new: Declaration) -> bool:
        """Tell whether a parameter of the new type takes every argument that one of the old type took."""
        old, own = shape_of(was), shape_of(now)
        if self._refers_to(old, own):
            return True
        source, target, is_deduced = value_of(was), value_of(now), templates.is_deduced(now, new)
        if not (own.sign in ("", "*") or (own.sign == "&" and own.is_const) or is_deduced):
            return False
        if not own.sign and old.sign == "&" and not self._is_as_good_as_copy(old):
            return False
        if is_deduced and "$0_" in was:
            # An argument that callers gave the template must still be the type of this parameter.
            return source <= target and source[3:].isdigit()
        if is_deduced or are_alike(source, target) or (own.sign == "&" and self.is_subtype(source, target)):
            return True
        return self._converts(source, target)

    def _refers_to(self, old: Shape, own: Shape) -> bool:
        """Tell whether a pointer or reference can refer to all that an old one of its kind could."""
        if not old.sign or old.sign != own.sign or own.is_const < old.is_const:
            return False
        is_untyped = own.core == "void" and own.sign == "*" and "(" not in old.core
        return are_alike(old.core, own.core) or is_untyped or self.is_subtype(old.core, own.core)

    def _is_as_good_as_copy(self, reference: Shape) -> bool:
        """Tell whether passing by value can take the place of a reference, which is so if it is const and copyable."""
        return reference.is_const and not self.new_classes.lacks(reference.core, "copy")

    def _converts(self, source: str, target: str) -> bool:
        """Tell whether a value converts to another type implicitly, and without loss."""
        head = self.after.head(scope_of(source))
        if head is not None and head.kind == "enum" and "scoped" not in head.modifiers:
            source = head.type or "int"
        is_converted = conversions.is_wider(source, target) or conversions.converts_in_library(source, target)
        return is_converted or source == target

    def _has_rival(self, was: str, now: str, new: Declaration) -> bool:
        """Tell whether a number that fitted exactly now converts to the parameters of two overloads."""
        if (value_of(now), was) == ("double", "float") or (value_of(now) == "int" and conversions.is_wider(was, "int")):
            return False  # A promotion beats any conversion.
        own = types_of(new.parameters)
        for other in self.after.declared(new.scope, new.name)[:MANY]:
            pairs = [(a, b) for a, b in zip(own, types_of(other.parameters), strict=False) if a != b]
            if (
                len(own) == len(other.parameters or ())
                and pairs
                and all(is_number(value_of(b)) and value_of(b) != was for _, b in pairs)
            ):
                return True
        return False

    def compare_result(self, was: str, now: str) -> Rule:
        old, own = shape_of(was), shape_of(now)
        if was == "void":
            return shared.RESULT_REFINED
        if "auto" in (*words(was), *words(now)) or "decltype" in was + now:
            return rules.DEDUCED
        is_same = are_alike(old.core, own.core)
        if old.sign == own.sign and own.is_const <= old.is_const:
            if is_same or (old.sign and self.is_subtype(own.core, old.core)):
                return shared.RESULT_REFINED
        elif is_same and {(old.sign, old.is_const), (own.sign, own.is_const)} == {("", False), ("&", True)}:
            is_copied = not self.new_classes.lacks(old.core, "copy")
            is_changed_in_place = own.sign and self.after.head(scope_of(own.core)) is not None
            if is_copied:
                return shared.NOT_SHOWN if is_changed_in_place else shared.RESULT_REFINED
        return rules.CONST_CHANGED if without_const(was) == without_const(now) else shared.RESULT_TYPE
