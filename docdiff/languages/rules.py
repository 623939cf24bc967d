"""Defines the rules that several languages share. The package of each language has a table of its own."""

from collections.abc import Iterable

from docdiff.languages.interface import Effect, Rule
from docdiff.model.member import Breakage

_GRAVITY = {"breaking": 2, "undecided": 1, "harmless": 0}


class Table:
    """Collects the rules of some languages as they are defined."""

    def __init__(self, *languages: str) -> None:
        self.languages = languages
        self.rules: list[Rule] = []

    def _add(self, id_: str, effect: Effect, breakage: Breakage, reason: str) -> Rule:
        self.rules.append(Rule(id_, effect, breakage, reason, self.languages))
        return self.rules[-1]

    def breaking(self, id_: str, breakage: Breakage, reason: str) -> Rule:
        return self._add(id_, "breaking", breakage, reason)

    def undecided(self, id_: str, breakage: Breakage, reason: str) -> Rule:
        return self._add(id_, "undecided", breakage, reason)

    def harmless(self, id_: str, breakage: Breakage, reason: str) -> Rule:
        return self._add(id_, "harmless", breakage, reason)


def gravity(rule: Rule) -> int:
    return _GRAVITY[rule.effect]


def worst(rules: Iterable[Rule]) -> Rule:
    """Return the first of the gravest rules. If there is none, only the spelling changed."""
    return max(rules, key=gravity, default=RESPELLED)


every = Table()
REMOVED = every.breaking("removed", "removed", "code that uses it no longer works")
RENAMED = every.breaking("renamed", "renamed", "code that uses the old name no longer works")
MOVED = every.breaking("moved", "moved", "code looks for it in the old scope")
BECAME_PRIVATE = every.breaking("became-private", "narrowed", "it is private now")
ACCESS_NARROWED = every.breaking("access-narrowed", "narrowed", "fewer callers may use it")
BASE_REMOVED = every.breaking("base-removed", "removed", "it can no longer be used as that base")
NOT_PARSED = every.undecided("not-parsed", "type", "the declaration could not be parsed")
ADDED = every.harmless("added", "parameters", "it is new")
NOT_PUBLIC = every.harmless("not-public", "removed", "it was not public")
RESPELLED = every.harmless("respelled", "type", "it means the same to callers")
ACCESS_WIDENED = every.harmless("access-widened", "narrowed", "more callers may use it")
BASE_ADDED = every.harmless("base-added", "type", "the base asks nothing of callers")
FILE_NOT_NAMED = every.harmless("file-not-named", "moved", "callers name the file as before, or not at all")

parsed = Table("C++", "Java", "C#", "Python")
KIND_CHANGED = parsed.breaking("kind-changed", "type", "it is another kind of thing now")
PARAMETER_ADDED = parsed.breaking("parameter-added", "parameters", "callers must pass another argument")
PARAMETER_REMOVED = parsed.breaking("parameter-removed", "parameters", "it takes fewer arguments")
DEFAULT_REMOVED = parsed.breaking("default-removed", "parameters", "callers must pass what had a default")
ABSTRACT_ADDED = parsed.breaking("abstract-added", "pure_virtual", "derived classes must implement it")
BECAME_ABSTRACT = parsed.breaking("became-abstract", "pure_virtual", "derived classes must implement it now")
NO_LONGER_STATIC = parsed.breaking("no-longer-static", "qualifier", "it needs an instance now")
BECAME_READ_ONLY = parsed.breaking("became-read-only", "qualifier", "callers can no longer assign to it")
CONSTRUCTOR_LOST = parsed.breaking("constructor-lost", "parameters", "the class can no longer be made as before")
HIDES_INHERITED = parsed.breaking(
    "hides-inherited", "parameters", "it hides an inherited member that was used otherwise"
)
BASE_ABSTRACT = parsed.breaking("base-abstract", "pure_virtual", "derived classes must implement the base's members")
NOT_SHOWN = parsed.undecided("not-shown", "type", "it depends on something that the input does not show")
STILL_SERVED = parsed.harmless("still-served", "removed", "another declaration serves every use")
STILL_INHERITED = parsed.harmless("still-inherited", "removed", "it is still inherited")
KEPT_BY_ALIAS = parsed.harmless("kept-by-alias", "renamed", "the old name still leads to it")
WRITTEN_BY_COMPILER = parsed.harmless("written-by-compiler", "removed", "the language provides it")
OPTIONAL_ADDED = parsed.harmless("optional-parameter-added", "parameters", "the new parameter is optional")
DEFAULT_CHANGED = parsed.harmless("default-changed", "parameters", "only a default changed")
VALUE_CHANGED = parsed.harmless("value-changed", "type", "only its value changed")
QUALIFIER_CHANGED = parsed.harmless("qualifier-changed", "qualifier", "the qualifier asks nothing of callers")
FIELD_ADDED = parsed.harmless("field-added", "type", "instances only hold more")

compiled = Table("C++", "Java", "C#")
PARAMETER_TYPE = compiled.breaking("parameter-type", "type", "a parameter has another type")
RESULT_TYPE = compiled.breaking("result-type", "type", "it returns another type")
TYPE_CHANGED = compiled.breaking("type-changed", "type", "it has another type")
OVERRIDES_TYPE = compiled.breaking("overrides-differ-in-type", "type", "overrides have the old types")
OVERRIDES_COUNT = compiled.breaking("overrides-differ-in-parameters", "parameters", "overrides have the old parameters")
OVERRIDES_QUALIFIER = compiled.breaking(
    "overrides-differ-in-qualifier", "qualifier", "overrides have the old qualifiers"
)
BECAME_FINAL = compiled.breaking("became-final", "qualifier", "it can no longer be derived from or overridden")
NO_LONGER_VIRTUAL = compiled.breaking("no-longer-virtual", "qualifier", "it can no longer be overridden")
BECAME_STATIC = compiled.breaking("became-static", "qualifier", "it no longer belongs to an instance")
NO_LONGER_CONSTANT = compiled.breaking("no-longer-constant", "qualifier", "it no longer serves as a constant")
TEMPLATE_CHANGED = compiled.breaking("type-parameters", "parameters", "it takes other type arguments")
CONSTRAINT_ADDED = compiled.breaking("constraint-added", "type", "it takes fewer types")
AMBIGUOUS = compiled.breaking("ambiguous-overload", "parameters", "a call now fits two overloads")
BASE_NARROWED = compiled.breaking("base-narrowed", "narrowed", "fewer callers may use it as that base")
CONSTRAINT_CHANGED = compiled.undecided("constraint-changed", "type", "it may take fewer types")
CONDITION_CHANGED = compiled.undecided("condition-changed", "removed", "it is declared under another condition")
COMPETES = compiled.undecided("overload-competes", "parameters", "it may take over calls of another overload")
PARAMETER_WIDENED = compiled.harmless("parameter-widened", "type", "the parameter takes every old argument")
RESULT_REFINED = compiled.harmless("result-refined", "type", "the result serves wherever the old one did")
TEMPLATE_EXTENDED = compiled.harmless("type-parameters-extended", "parameters", "the old type arguments still do")
CONSTRAINT_RELAXED = compiled.harmless("constraint-relaxed", "type", "it takes every type that it took")
ENUMERATOR_ADDED = compiled.harmless("enumerator-added", "type", "only a switch over all values notices")
VIRTUAL_ADDED = compiled.harmless("virtual-added", "qualifier", "derived classes need not override it")

named = Table("C#", "Python")
PARAMETER_RENAMED = named.breaking("parameter-renamed", "parameters", "callers may pass the argument by its old name")
PARAMETER_MOVED = named.breaking("parameter-moved", "parameters", "a parameter has another position")

managed = Table("Java", "C#")
CLASS_ABSTRACT = managed.breaking("class-became-abstract", "qualifier", "it can no longer be instantiated")
RESULT_NARROWED = managed.undecided("result-narrowed", "type", "the result is a smaller kind of number")

by_keyword = Table("Python")
KEYWORD_ONLY = by_keyword.breaking("python-keyword-only", "parameters", "an argument must now be passed by name")
POSITIONAL_ONLY = by_keyword.breaking("python-positional-only", "parameters", "an argument can no longer be named")

TABLES = (every, parsed, compiled, named, managed, by_keyword)
