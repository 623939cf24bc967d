"""Judges changes in C and C++."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import ClassVar

from docdiff.languages import calls
from docdiff.languages import rules as shared
from docdiff.languages.compiled import demands_in
from docdiff.languages.cpp import conversions, rules, templates
from docdiff.languages.cpp.classes import ClassJudge
from docdiff.languages.cpp.types import (
    BUILT_IN,
    OF_OBJECT,
    QUALIFIERS,
    standard,
    unqualified,
    without_const,
)
from docdiff.languages.declaration import Declaration
from docdiff.languages.files import family_of, is_implementation_file
from docdiff.languages.interface import Rule
from docdiff.languages.judging import gained, lost
from docdiff.languages.lookup import Habits, Lookup
from docdiff.languages.meanings import are_alike
from docdiff.languages.text import compact, words

_CALLED = ("function", "signal", "friend")
_VALUES = ("variable", "enumerator", "property")
_NOT_TO_GAIN = {"deleted": rules.DELETED, "explicit": rules.EXPLICIT, "consteval": rules.CONSTEVAL}
_FOR_LINKER = frozenset({"inline", "virtual", "static", "extern", "const", "noexcept", "thread_local", "constexpr"})
_INCLUDE_ROOTS = frozenset({"include", "inc", "src", "source"})


class CppJudge(ClassJudge):
    habits = Habits(hides=True, aliases=frozenset({"typedef", "macro"}))
    keywords = BUILT_IN | QUALIFIERS | {"decltype", "sizeof", "requires", "true", "false"}
    synonyms: ClassVar = {"strong": "scoped", "pure virtual": "abstract", "delete": "deleted", "default": "defaulted"}
    supertypes: ClassVar = {
        "exception": "",
        **dict.fromkeys(("logic_error", "runtime_error", "bad_alloc", "bad_cast"), "exception"),
        **dict.fromkeys(("invalid_argument", "domain_error", "length_error", "out_of_range"), "logic_error"),
        **dict.fromkeys(("range_error", "overflow_error", "underflow_error", "system_error"), "runtime_error"),
        **dict.fromkeys(("ifstream", "istringstream"), "istream"),
        **dict.fromkeys(("ofstream", "ostringstream"), "ostream"),
        **dict.fromkeys(("fstream", "stringstream"), "iostream"),
        "iostream": "istream ostream",
        "enable_shared_from_this": "",
    }

    def standard(self, type_: str) -> str:
        return standard(type_.replace("$", "_ǂ")).replace("_ǂ", "$")

    def is_public(self, found: Declaration, path: str | None) -> bool:
        if _is_unnamable(found):
            return False
        heads = self.enclosing(found, self.before)
        if any(head.access in ("private", "package") for head in heads):
            return False
        if not found.is_includable or (path is not None and is_implementation_file(path)):
            return _has_external_linkage(found) and not heads
        if path and family_of(path) == "module" and not found.scope and found.kind != "namespace":
            return "export" in found.modifiers
        if found.access == "private":  # A derived class may override what it cannot call.
            return (
                "virtual" in found.modifiers
                and self.can_be_overridden(found)
                and not self._overrides(found, self.before)
            )
        is_sealed_in = found.access == "protected" and bool(heads) and "final" in heads[0].modifiers
        return found.access != "package" and not is_sealed_in

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        if family_of(old) in ("implementation", "module"):
            return shared.FILE_NOT_NAMED
        if new is None:
            return rules.HEADER_REMOVED
        leaves_public_folder = "include" in PurePosixPath(old).parts and "src" in PurePosixPath(new).parts[:1]
        is_same = _as_included(old) == _as_included(new) and (not leaves_public_folder or "/include/" in new)
        return shared.FILE_NOT_NAMED if is_same else rules.HEADER_RENAMED

    def is_abstract(self, member: Declaration, side: Lookup) -> bool:
        return "abstract" in member.modifiers and not member.name.startswith("~")

    def _overrides(self, member: Declaration, side: Lookup) -> bool:
        head = side.owner(member)
        if "override" in member.modifiers or head is None:
            return "override" in member.modifiers
        if member.name.startswith("~"):
            inherited = [
                found for each in side.ancestors(head) for found in side.declared(each.name, f"~{each.name[-1]}")
            ]
        else:
            inherited = side.inherited(head, member.name)
        same = (each for each in inherited if self.is_same_member(each, member))
        return any(not {"virtual", "override"}.isdisjoint(each.modifiers) for each in same)

    def _is_virtual(self, member: Declaration, side: Lookup) -> bool:
        is_marked = not {"virtual", "abstract", "final"}.isdisjoint(member.modifiers)
        return member.kind in _CALLED and (is_marked or self._overrides(member, side))

    def can_be_overridden(self, member: Declaration) -> bool:
        if "final" in member.modifiers or not self._is_virtual(member, self.before):
            return False
        return (head := self.before.owner(member)) is None or "final" not in head.modifiers

    def compare_access(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if old.is_includable and not new.is_includable and old.kind != "namespace":
            yield shared.REMOVED
        if "export" in old.modifiers - new.modifiers:
            yield rules.NOT_EXPORTED
        if "deleted" not in old.modifiers:
            yield from super().compare_access(old, new, is_overridden)

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if "deleted" in old.modifiers:
            return
        if "macro" in (old.kind, new.kind):
            yield from _compare_with_macro(old, new)
        elif old.kind in _CALLED and new.kind in _CALLED:
            yield from self._compare_functions(old, new, is_overridden)
        elif old.kind in _VALUES and new.kind in _VALUES:
            yield from self._compare_values(old, new)
        elif old.kind != new.kind or ("concept" in old.modifiers) != ("concept" in new.modifiers):
            yield shared.KIND_CHANGED
        elif old.kind == "typedef":
            yield from [shared.TYPE_CHANGED] * bool(self.meanings(old.type, old, new.type, new))
        else:
            yield from self._compare_heads(old, new)
        yield from self._compare_templates(old, new)
        yield from self.compare_condition(old, new)
        if old.macros != new.macros:
            yield rules.MACRO_CHANGED

    def _compare_heads(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        yield from gained(old, new, {"final": shared.BECAME_FINAL, "scoped": rules.SCOPED})
        yield from lost(old, new, {"inline": rules.NO_LONGER_INLINE})
        if ("union" in old.modifiers) != ("union" in new.modifiers):
            yield shared.KIND_CHANGED
        if old.full_name == new.full_name and "typedef" in old.modifiers ^ new.modifiers:
            has_typedef = any(each.kind == "typedef" for each in self.after.declared(new.scope, new.name))
            yield from [] if has_typedef else [rules.TAG_CHANGED]
        if old.type != new.type:
            yield rules.UNDERLYING

    def _compare_templates(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        if old.specialization != new.specialization and new.template and not new.specialization:
            return  # The general template takes the place of a specialization.
        was, now = templates.split_concepts(old, self.before), templates.split_concepts(new, self.after)
        yield from templates.differences(was, now, lambda a, b: self.meanings(a, old, b, new) is not None)
        if was.constraints or now.constraints:
            demands = [demands_in(each.constraints.replace(" and ", "&&").replace(" or ", "||")) for each in (was, now)]
            is_new_template = old.template is None and old.kind in _CALLED
            found = self.compare_constraints(demands[0], old, demands[1], new)
            yield from (shared.CONSTRAINT_CHANGED if is_new_template else each for each in found)

    def is_stricter(self, demand: str, other: str) -> bool:
        return templates.is_stricter(demand, other)

    def _compare_functions(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        yield from self.compare_signatures(old, new, is_overridden)
        yield from gained(old, new, _NOT_TO_GAIN)
        if "constexpr" in old.modifiers and not {"constexpr", "consteval", "defaulted"} & new.modifiers:
            yield shared.NO_LONGER_CONSTANT
        was, now = (_exceptions(each) for each in (old, new))
        if was and now not in (was, "noexcept"):
            yield rules.MAY_THROW
        is_member = self.before.owner(old) is not None or bool(
            old.scope and self.before.api.members(old.scope) is not None
        )
        if "static" in old.modifiers - new.modifiers and (
            is_member or (old.access is not None and not self._is_free(old))
        ):
            yield shared.NO_LONGER_STATIC
        if "static" not in new.modifiers and not _objects(old) <= _objects(new):
            yield rules.OBJECT_RESTRICTED
        if is_overridden:
            if not self._is_virtual(new, self.after):
                yield shared.NO_LONGER_VIRTUAL
            yield from gained(old, new, {"final": shared.BECAME_FINAL})
            if old.modifiers & OF_OBJECT != new.modifiers & OF_OBJECT or (now and not was):
                yield shared.OVERRIDES_QUALIFIER
        if (old.modifiers ^ new.modifiers) & _FOR_LINKER:
            yield shared.QUALIFIER_CHANGED

    def _is_free(self, found: Declaration) -> bool:
        """Tell whether a declaration is known to stand outside any class."""
        scope = found.scope
        return not scope or any(each.kind == "namespace" for each in self.before.declared(scope[:-1], scope[-1]))

    def _compare_values(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        was_constant, is_constant = _is_constant(old, self._is_free(old)), _is_constant(new, self._is_free(old))
        if "enumerator" in (old.kind, new.kind):
            if not was_constant:
                yield shared.BECAME_READ_ONLY
        elif meant := self.meanings(old.type, old, new.type, new):
            was, now = meant
            if "auto" in (*words(was), *words(now)):
                yield rules.DEDUCED
            elif not are_alike(unqualified(was), unqualified(now)):
                yield shared.TYPE_CHANGED if without_const(was) != without_const(now) else rules.CONST_CHANGED
            else:
                yield shared.BECAME_READ_ONLY if now.endswith("const") else shared.QUALIFIER_CHANGED
        if was_constant and not is_constant:
            yield shared.NO_LONGER_CONSTANT
        yield from lost(old, new, {"mutable": shared.BECAME_READ_ONLY})
        if old.kind == new.kind and not self._is_free(old):
            yield from lost(old, new, {"static": shared.NO_LONGER_STATIC})
            yield from gained(old, new, {"static": shared.BECAME_STATIC})
        if compact(old.value or "") != compact(new.value or ""):
            yield shared.VALUE_CHANGED


def _is_unnamable(found: Declaration) -> bool:
    """Tell whether it lies in something anonymous, or is an import that gives no name of its own."""
    if any(part.startswith(("anonymous_namespace{", "@")) for part in found.full_name):
        return True
    return found.kind == "import" and ("implicit" in found.modifiers or found.name == "*")


def _has_external_linkage(found: Declaration) -> bool:
    is_linked = found.kind in ("function", "variable") and found.name != "main" and found.is_parsed
    return is_linked and "static" not in found.modifiers


def _as_included(path: str) -> tuple[str, ...]:
    """Return the path of a header below the folder that is usually on the include path."""
    parts = PurePosixPath(path).parts
    roots = [place for place, part in enumerate(parts[:-1]) if part in _INCLUDE_ROOTS]
    return parts[roots[-1] + 1 :] if roots else parts


def _exceptions(function: Declaration) -> str:
    if function.name.startswith("~"):
        return "" if "noexcept(false)" in compact(function.text) else "noexcept"
    return min((each for each in function.modifiers if each.startswith("noexcept")), default="")


def _objects(function: Declaration) -> set[tuple[str, str]]:
    """Return the kinds of object on which a member function can be called."""
    modifiers = function.modifiers
    is_const = "const" in modifiers or "static" in modifiers
    signs = ["&&"] if "&&" in modifiers else ["&"] if "&" in modifiers and not is_const else ["&", "&&"]
    qualifiers = ["", *modifiers & QUALIFIERS]
    return {(qualifier, sign) for qualifier in qualifiers for sign in signs}


def _is_constant(found: Declaration, is_free: bool) -> bool:
    if found.kind == "enumerator" or "constexpr" in found.modifiers:
        return True
    is_fixed = found.type.endswith("const") and found.value is not None and (is_free or "static" in found.modifiers)
    return is_fixed and conversions.is_wider(unqualified(found.type), "long double") and "double" not in found.type


def _compare_with_macro(old: Declaration, new: Declaration) -> Iterator[Rule]:
    """Compare two declarations of which at least one is a macro.

    A macro hides its types, so only the number of its arguments and the kind of its value can tell.
    """
    if old.parameters is not None and new.parameters is not None:
        yield from calls.differences(old.parameters, new.parameters, lambda a, b: ())
    elif old.parameters is not None or new.parameters is not None or not {old.kind, new.kind} <= {"macro", *_VALUES}:
        yield shared.NOT_SHOWN if _may_be_alias(old if old.parameters is None else new) else shared.KIND_CHANGED
    else:
        yield from _compare_literals(old, new)
    if old.kind == new.kind and compact(old.value or "") != compact(new.value or ""):
        yield shared.VALUE_CHANGED


def _may_be_alias(found: Declaration) -> bool:
    """Tell whether something without parameters may stand for a function or a type."""
    if found.kind == "macro":
        return found.value is not None and _literal_kind(found.value) is None
    return found.kind not in _VALUES


def _compare_literals(old: Declaration, new: Declaration) -> Iterator[Rule]:
    """Compare the kinds of two values, of which at least one is a macro's."""
    was, now = _literal_kind(old.value), _literal_kind(new.value)
    if was and (now or new.kind == "macro") and was != now and (now or new.value is None):
        yield shared.TYPE_CHANGED
    elif was == "number" and new.kind != "macro" and "." not in (old.value or "") and not _is_constant(new, True):
        yield shared.NO_LONGER_CONSTANT


def _literal_kind(value: str | None) -> str | None:
    first = (value or "").lstrip("(-+ ")[:1]
    return "text" if first == '"' else "number" if first.isdigit() else None
