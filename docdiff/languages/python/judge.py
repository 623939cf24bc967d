"""Judges changes in Python."""

import builtins
import collections.abc
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import calls
from docdiff.languages import rules as shared
from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.inheritance import Ancestor
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Address, Judge, gained, lost
from docdiff.languages.lookup import Habits, Lookup
from docdiff.languages.python import rules
from docdiff.languages.python.publicity import is_private_name, public_addresses
from docdiff.languages.python.reader import module_scope
from docdiff.languages.serving import served
from docdiff.languages.text import compact

_HELD = ("variable", "property")
_KNOWN_MODIFIERS = frozenset(
    {
        "method",
        "staticmethod",
        "classmethod",
        "static",
        "async",
        "abstractmethod",
        "abstract",
        "implicit",
        "exported",
        "unset",
    }
    | {"get", "set", "del", "package", "override", "overload", "final", "wraps", "deprecated", "cache", "lru_cache"}
    | {"dataclass", "frozen", "kw_only", "order", "total_ordering", "runtime_checkable", "unique", "no_type_check"}
    | {"metaclass=ABCMeta", "metaclass=abc.ABCMeta", "protected", "private", "inline", "virtual"}
)
"""The effect of these modifiers on callers is known. Any other is a decorator that may do anything."""
_CALLED_BY_NAME = frozenset({"__init__", "__new__", "__call__", "__init_subclass__"})
_OF_EVERY_OBJECT = frozenset(
    {"__repr__", "__str__", "__eq__", "__ne__", "__hash__", "__format__", "__del__", "__post_init__"}
)
_EMPTY_BASES = frozenset({"object", "ABC", "Generic", "Protocol", "Enum", "IntEnum", "NamedTuple", "TypedDict"})
_SOURCE_ROOTS = frozenset({"src", "lib", "python"})


class PythonJudge(Judge):
    habits = Habits(hides=True, has_absolute_imports=True, aliases=frozenset({"variable"}))
    has_overloads = False
    idle_bases = frozenset({"object", "ABC"})

    def is_public(self, found: Declaration, path: str | None) -> bool:
        # A page may leave out the module.
        module = module_scope(path)[-1:] if path and not found.scope else ()
        return any(public_addresses(replace(found, scope=module + found.scope), self.before))

    def is_only_assumed_public(self, found: Declaration) -> bool:
        return not self.before.is_searchable and any(map(is_private_name, found.scope))

    def addresses(self, old: Declaration) -> list[Address]:
        return list(dict.fromkeys(public_addresses(old, self.before))) or super().addresses(old)

    def is_nameable(self, head: Declaration) -> bool:
        return self.is_public(head, None)

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        was = _as_imported(old)
        if any(map(is_private_name, was)) or old.endswith(".pyi") or (new is not None and was == _as_imported(new)):
            return shared.FILE_NOT_NAMED
        return rules.MODULE_REMOVED if new is None else rules.MODULE_RENAMED

    def constructor_name(self, scope: Scope) -> str:
        return "__init__"

    def outside_bases(self, name: str) -> frozenset[str] | None:
        built_in = _built_in(name)
        if isinstance(built_in, type):
            return frozenset(each.__name__ for each in built_in.__mro__)
        return (
            frozenset({"Enum"} if name.endswith("Enum") else ()) if name in _EMPTY_BASES or name == "StrEnum" else None
        )

    def is_abstract(self, member: Declaration, side: Lookup) -> bool:
        if {"abstractmethod", "abstract"}.isdisjoint(member.modifiers):
            return False
        if (head := side.owner(member)) is None or "abstract" in member.modifiers:
            return True
        # The decorator binds nobody without the metaclass, which a base from outside may bring.
        ancestors = side.ancestors(head)
        heads = [head, *(each.head for each in ancestors if each.head)]
        has_metaclass = any(word.startswith("metaclass=") for each in heads for word in each.modifiers)
        return (
            has_metaclass
            or any(each.head is None and each.name != ("object",) for each in ancestors)
            or not head.text.startswith(("class ", "@"))
        )

    def _outside(self, head: Declaration, side: Lookup) -> list[str]:
        return [each.name[-1] for each in side.ancestors(head) if each.head is None and each.name]

    def written(self, head: Declaration, name: str, side: Lookup) -> Sequence[Declaration]:
        if name != "__init__" or side.inside(head.full_name, name):
            return ()
        outside = set(self._outside(head, side)) - _EMPTY_BASES
        if outside and not all("BaseException" in (self.outside_bases(each) or ()) for each in outside):
            return ()
        parameters = (Parameter(kind="variadic"),) if outside else ()
        modifiers = frozenset({"implicit", "method"})
        return [Declaration(head.full_name, name, "function", "", "public", modifiers, parameters=parameters)]

    def unserved(self, old: Declaration) -> Rule:
        scope = self.after.relocated(old.scope)
        if old.name == "*":
            return shared.NOT_SHOWN
        if old.name in ("__all__", "__slots__") or (old.name in _OF_EVERY_OBJECT and self.after.head(scope)):
            return shared.WRITTEN_BY_COMPILER
        if self.after.inside(scope, old.name):
            return shared.REMOVED
        head = self.after.head(scope)
        outside = self._outside(head, self.after) if head else []
        if any(hasattr(_built_in(each), old.name) for each in outside if self.outside_bases(each)):
            return shared.STILL_INHERITED if old.name != "__init__" else shared.NOT_SHOWN
        is_special = old.name.endswith("__") and old.name != "__init__"
        if is_special and head and not outside:
            return shared.REMOVED  # Python never asks `__getattr__` for a special method.
        return shared.NOT_SHOWN if self._may_have_unseen_names(scope, outside) else shared.REMOVED

    def _may_have_unseen_names(self, scope: Scope, outside_bases: list[str]) -> bool:
        """Tell whether a scope can get names from `import *`, `__getattr__` or a base that the input does not show."""
        starred = (tuple(each.type.split(".")) for each in self.after.declared(scope, "*"))
        return (
            any(not self.after.meaning(module, ()).declarations for module in starred)
            or bool(self.after.inside(scope, "__getattr__"))
            or any(self.outside_bases(each) is None for each in outside_bases)
        )

    def compare_access(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        is_own = old.full_name[-2:] == new.full_name[-2:]
        if is_own and old.access == "public" and new.access in ("package", "private") and not is_private_name(old.name):
            yield rules.NOT_EXPORTED

    def displaced_by(self, new: Declaration) -> Sequence[Declaration]:
        """Return the inherited members that a new one hides.

        An attribute that is merely set again hides nothing. A plain exception is given at most a message.
        """
        found = () if new.kind == "variable" else super().displaced_by(new)
        return [
            replace(each, parameters=(Parameter(default=""),)) if each.parameters and not each.text else each
            for each in found
        ]

    def effects_on_class(self, old: Declaration | None, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
        """Judge a field by what it does to the `__init__` that a dataclass gets."""
        if new.kind != "variable" or not new.type:
            return
        was, now = (next(iter(side.declared(new.scope, "__init__")), None) for side in (self.before, self.after))
        if was and now and "implicit" in was.modifiers & now.modifiers:
            known = {each.name for each in was.parameters or ()} | {new.name}
            own = _parameters_named(now, known)
            kept = _parameters_named(was, {each.name for each in own})
            found = shared.worst(calls.differences(kept, own, lambda a, b: ()))
            field = {new.name} & {each.name for each in own}
            is_cause = old is None or _parameters_named(was, field) != _parameters_named(now, field)
            yield from [rules.FIELD_REQUIRED] * (found.effect == "breaking" and is_cause)

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        yield from self._compare_instantiation(was, now)

    def _compare_instantiation(self, was: Declaration, now: Declaration) -> Iterator[Rule]:
        """Judge the `__init__` and the abstract methods that a class gets from its bases, decorators or metaclass."""
        initializers = self.usable(now.full_name, "__init__", self.after)
        if all("implicit" in each.modifiers or each.scope != now.full_name for each in initializers):
            for each in self.displaced_by(replace(was, scope=was.full_name, name="__init__"))[:1]:
                verdict = served(self, each, initializers) if initializers else shared.NOT_SHOWN
                yield (
                    shared.CONSTRUCTOR_LOST
                    if verdict is None
                    else verdict
                    if verdict.effect != "harmless"
                    else shared.RESPELLED
                )
        for each in (member for head in (was, *self.before.heirs(was)) for member in self.before.members(head) or ()):
            successors = self.after.declared(each.scope, each.name) if "abstractmethod" in each.modifiers else ()
            if any(self.is_abstract(new, self.after) for new in successors) and not self.is_abstract(each, self.before):
                yield shared.BECAME_ABSTRACT

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if "TYPE_CHECKING" in new.condition and "TYPE_CHECKING" not in old.condition:
            yield shared.REMOVED
        if old.kind == "function" and new.kind == "class":
            initializers = self.usable(new.full_name, "__init__", self.after)
            if not initializers:
                yield shared.NOT_SHOWN
                return
            new = replace(initializers[0], modifiers=old.modifiers - {"async"}, type=old.type)
        if old.kind in _HELD and new.kind in _HELD:
            yield from self._compare_held(old, new)
        elif old.kind != new.kind:
            yield self._compare_kinds(old, new)
            return
        elif old.kind == "function":
            yield from self._compare_functions(old, new)
        elif old.kind == "class":
            yield from gained(old, new, {"frozen": shared.BECAME_READ_ONLY})
            yield from lost(old, new, {"order": rules.OPTION_LOST, "total_ordering": rules.OPTION_LOST})
            if old.modifiers - {"exported"} != new.modifiers - {"exported"}:
                yield from self._compare_instantiation(old, new)
        if "async" in old.modifiers ^ new.modifiers:
            yield rules.DECORATOR_CHANGED if (old.modifiers | new.modifiers) - _KNOWN_MODIFIERS else rules.ASYNC_CHANGED
        if (old.modifiers ^ new.modifiers) - _KNOWN_MODIFIERS:
            yield rules.DECORATOR_CHANGED
        if old.type != new.type:
            yield rules.HINT_CHANGED

    def _compare_kinds(self, old: Declaration, new: Declaration) -> Rule:
        """Judge a name that is another kind of thing now.

        A variable that holds the result of a call may be a function or a class.
        """
        variable = old if old.kind == "variable" else new if new.kind == "variable" else None
        value = (variable.value or "") if variable else ""
        may_be_called = value.startswith("lambda") or (
            value[:1].isidentifier() and value not in ("None", "True", "False")
        )
        is_attribute = (
            variable is not None and "static" not in variable.modifiers and self.before.owner(old) is not None
        )
        return shared.NOT_SHOWN if may_be_called and not (is_attribute and variable is old) else shared.KIND_CHANGED

    def _compare_functions(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        def compare_hints(was: Parameter, now: Parameter) -> list[Rule]:
            return [rules.HINT_CHANGED] * (was.type != now.type)

        yield from calls.differences(_as_called(old), new.parameters or (), compare_hints)
        of_class = {"staticmethod", "classmethod", "static"}
        was_of_class = bool(of_class & old.modifiers) or ("method" in new.modifiers - old.modifiers)
        if was_of_class and not of_class & new.modifiers and old.name not in _CALLED_BY_NAME:
            yield shared.NO_LONGER_STATIC

    def _compare_held(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        is_assigned = old.kind == "variable" or "set" in old.modifiers
        if is_assigned and new.kind == "property" and "set" not in new.modifiers:
            # Sphinx shows no accessors at all.
            yield shared.BECAME_READ_ONLY if "get" in new.modifiers else shared.NOT_SHOWN
        if "unset" in new.modifiers - old.modifiers and not _is_field(new, self.after):
            yield shared.NOT_SHOWN
        if "static" in old.modifiers - new.modifiers and old.kind == "variable" and not _is_field(old, self.before):
            yield shared.NO_LONGER_STATIC
        if old.kind == new.kind and compact(old.value or "") != compact(new.value or ""):
            yield shared.VALUE_CHANGED


def _built_in(name: str) -> object:
    """Return one of Python's own classes, which include the abstract collections that `typing` has too."""
    return getattr(builtins, name, None) or getattr(collections.abc, name, None)


def _parameters_named(function: Declaration, names: set[str]) -> list[Parameter]:
    return [each for each in function.parameters or () if each.name in names]


def _is_field(variable: Declaration, side: Lookup) -> bool:
    initializers = side.declared(variable.scope, "__init__")
    return bool(variable.type) and any("implicit" in each.modifiers for each in initializers)


def _as_called(function: Declaration) -> list[Parameter]:
    """Return the parameters of a function. Python passes those of a special method by position, as callers do `__a`."""
    is_special = (
        function.name.startswith("__") and function.name.endswith("__") and function.name not in _CALLED_BY_NAME
    )
    return [
        replace(each, kind="positional")
        if each.kind == "either" and (is_special or each.name.startswith("__"))
        else each
        for each in function.parameters or ()
    ]


def _as_imported(path: str) -> Scope:
    scope = module_scope(path)
    return scope[1:] if scope[1:] and scope[0] in _SOURCE_ROOTS else scope
