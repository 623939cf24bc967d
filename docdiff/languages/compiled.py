"""Judges what C++, Java and C# judge alike: types, overrides, type parameters and constraints."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from docdiff.languages import calls, rules
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.languages.interface import Api, Rule
from docdiff.languages.judging import Judge
from docdiff.languages.lookup import Lookup
from docdiff.languages.meanings import Types, are_alike
from docdiff.languages.names import arguments_of, ends_alike, scope_of, split_list
from docdiff.languages.successors import imports_differ
from docdiff.languages.text import top_level
from docdiff.model.sides import Sides

_OUTSIDE = Declaration((), "", "variable", "")
_MOST_TERMS = 50


class CompiledJudge(Judge):
    keywords: ClassVar[frozenset[str]]
    supertypes: ClassVar[Mapping[str, str]]
    """Gives the direct bases of well-known classes from outside, separated by spaces."""

    def __init__(self, apis: Sides[Api]) -> None:
        super().__init__(apis)
        self.old_types, self.new_types = (
            Types(side, self.keywords, self.standard) for side in (self.before, self.after)
        )

    def standard(self, type_: str) -> str:
        return type_

    def compare_argument(self, was: str, now: str, new: Declaration) -> Rule:
        """Return the rule for a parameter whose type means something else now."""
        raise NotImplementedError

    def compare_result(self, was: str, now: str) -> Rule:
        """Return the rule for a function that returns something else now."""
        raise NotImplementedError

    def outside_bases(self, name: str) -> frozenset[str] | None:
        if name not in self.supertypes:
            return None
        direct = self.supertypes[name].split()
        return frozenset(direct).union(*(self.outside_bases(each) or () for each in direct))

    def meanings(self, was: str, old: Declaration, now: str, new: Declaration) -> tuple[str, str] | None:
        """Return what two types mean on the side after, or None if they are one type."""
        if was == now and old.template == new.template and not imports_differ(old, new):
            return None
        meant = self.old_types.meaning(was, old), self.new_types.meaning(now, new)
        if are_alike(*meant):
            return None
        # What was a class may be an alias now.
        meant = self.new_types.meaning(meant[0], _OUTSIDE), meant[1]
        return None if are_alike(*meant) else meant

    def has_same_arguments(self, was: str, old: Declaration, now: str, new: Declaration) -> bool:
        olds, news = arguments_of(was), arguments_of(now)
        if not (olds and news):
            return True
        return len(olds) == len(news) and not any(
            self.meanings(a, old, b, new) for a, b in zip(olds, news, strict=True)
        )

    def is_subtype(self, type_: str, base: str) -> bool:
        """Tell whether one class derives publicly from another, with the same type arguments."""
        if not (_names_class(type_) and _names_class(base)):
            return False
        name, wanted = scope_of(type_), scope_of(base)
        arguments, wanted_arguments = arguments_of(type_), arguments_of(base)
        outside = [(name[-1], arguments)]
        if head := self.after.head(name):
            ancestors = [each for each in self.after.ancestors(head) if each.access == "public"]
            same = (each for each in ancestors if ends_alike(each.name, wanted))
            if any(self.takes_arguments(arguments_of(each.spelling), wanted_arguments) or arguments for each in same):
                return not arguments or self.takes_arguments(arguments, wanted_arguments)
            outside = [
                (each.name[-1], arguments_of(each.spelling)) for each in ancestors if each.name and not each.head
            ]
        if ends_alike(name, wanted):
            return self.takes_arguments(arguments, wanted_arguments)
        return self.after.head(wanted) is None and any(
            wanted[-1] in (self.outside_bases(own) or ()) and self.takes_arguments(given, wanted_arguments)
            for own, given in outside
        )

    def takes_arguments(self, given: list[str], wanted: list[str]) -> bool:
        return not wanted or (len(given) == len(wanted) and all(map(are_alike, given, wanted)))

    def compare_signatures(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        """Compare the parameters and the results of two functions."""

        def for_overrides(verdict: Rule) -> Rule:
            breaks_them = is_overridden and verdict.effect != "breaking" and self.binds_overrides(verdict)
            return rules.OVERRIDES_TYPE if breaks_them else verdict

        def compare_types(was: Parameter, now: Parameter) -> Iterator[Rule]:
            if meant := self.parameter_meanings(was, old, now, new):
                yield for_overrides(self.compare_argument(*meant, new))

        yield from calls.differences(old.parameters or (), new.parameters or (), compare_types)
        shapes = [[each.kind == "variadic" for each in side.parameters or ()] for side in (old, new)]
        if is_overridden and shapes[0] != shapes[1]:
            yield rules.OVERRIDES_COUNT
        if any(shapes[0]) and len(shapes[1]) < len(shapes[0]):
            yield rules.PARAMETER_REMOVED  # An array was passed after the others.
        if meant := self.meanings(old.type, old, new.type, new):
            yield for_overrides(self.compare_result(*meant))

    def binds_overrides(self, verdict: Rule) -> bool:
        """Tell whether a change of a type that callers do not mind still makes an override differ."""
        return True

    def parameter_meanings(
        self, was: Parameter, old: Declaration, now: Parameter, new: Declaration
    ) -> tuple[str, str] | None:
        return self.meanings(was.type, old, now.type, new)

    def compare_constraints(self, was: list[str], old: Declaration, now: list[str], new: Declaration) -> Iterator[Rule]:
        """Compare two lists of demands on type parameters, all of which must hold."""
        olds, news = (
            [frozenset(_terms(types.meaning(each, user), "||")) for each in demands[:_MOST_TERMS]]
            for types, demands, user in ((self.old_types, was, old), (self.new_types, now, new))
        )
        fresh = [demand for demand in news if not any(self.implies(each, demand) for each in olds)]
        dropped = [demand for demand in olds if not any(self.implies(each, demand) for each in news)]
        if fresh or was[_MOST_TERMS:] != now[_MOST_TERMS:]:
            yield rules.CONSTRAINT_CHANGED if dropped or not fresh else rules.CONSTRAINT_ADDED
        elif dropped:
            yield rules.CONSTRAINT_RELAXED

    def implies(self, alternatives: frozenset[str], others: frozenset[str]) -> bool:
        return all(
            any(are_alike(each, other) or self.is_stricter(each, other) for other in others) for each in alternatives
        )

    def is_stricter(self, demand: str, other: str) -> bool:
        return False

    def compare_condition(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        if (
            new.condition
            and new.kind != "namespace"
            and not set(new.condition.split(" && ")) <= set(old.condition.split(" && "))
        ):
            yield rules.CONDITION_CHANGED

    def enclosing(self, found: Declaration, side: Lookup) -> list[Declaration]:
        """Return the classes around a declaration, the innermost first."""
        heads = (side.head(found.scope[:depth], found.specialization) for depth in range(len(found.scope), 0, -1))
        return [head for head in heads if head]


def _names_class(type_: str) -> bool:
    """Tell whether a type is a name, and no array, pointer, reference or nullable type."""
    return bool(scope_of(type_)) and top_level(type_)[-1:] not in "[]*&?"


def demands_in(constraints: str) -> list[str]:
    return _terms(constraints, "&&")


def _terms(text: str, operator: str) -> list[str]:
    """Split an expression at one operator, through any parentheses around its terms."""
    terms: list[str] = []
    waiting = [text]
    while waiting and len(terms) <= _MOST_TERMS:
        text = waiting.pop()
        outline = top_level(text)
        if outline.replace(" ", "") == "()" and len(text) < 2000:
            waiting.append(text[1:-1])
        elif operator in outline and (operator == "||" or "||" not in outline):
            waiting += split_list(text, operator)
        elif text:
            terms.append(text)
    return [*terms, *waiting]
