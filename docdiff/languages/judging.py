"""Defines what a language has to answer for its changes to be judged. `changes.py` and `bases.py` ask it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from docdiff.languages import rules
from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.inheritance import OPENNESS, Ancestor
from docdiff.languages.interface import Api, Rule
from docdiff.languages.lookup import Habits, Lookup, belongs_to
from docdiff.languages.overloads import MANY, types_of
from docdiff.languages.successors import same_declaration
from docdiff.model.sides import Sides

TYPE_KINDS = ("class", "enum", "namespace")


class Address(Struct, frozen=True):
    """Represents a name by which callers reach a declaration."""

    scope: Scope
    name: str


class Judge:
    habits: ClassVar[Habits]
    has_overloads: ClassVar[bool] = True
    idle_bases: ClassVar[frozenset[str]] = frozenset()
    """Names the bases from outside that give callers nothing."""
    synonyms: ClassVar[Mapping[str, str]] = {}
    """Gives the modifier for each label that a page gives a member."""

    def __init__(self, apis: Sides[Api]) -> None:
        self.before, self.after = (Lookup(api, self.habits) for api in apis)

    def is_public(self, found: Declaration, path: str | None) -> bool:
        """Tell whether a declaration of the side before is public."""
        raise NotImplementedError

    def is_only_assumed_public(self, found: Declaration) -> bool:
        """Tell whether it counts as public only because the input cannot show that it is not."""
        return False

    def is_nameable(self, head: Declaration) -> bool:
        """Tell whether callers can name a class of the side before, and not only inherit from it."""
        return True

    def addresses(self, old: Declaration) -> list[Address]:
        """Return the names by which callers reached a public declaration."""
        return [Address(old.scope, old.name)]

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        return rules.FILE_NOT_NAMED

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        """Yield the rules for all that differs between two parsed declarations, apart from their access."""
        raise NotImplementedError

    def compare_access(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if old.access == new.access:
            return
        if old.access is None or new.access is None:
            if new.access != "public" and (new.access or self.after.owner(new)):
                yield rules.BECAME_PRIVATE if new.access == "private" else rules.NOT_SHOWN
        elif OPENNESS[new.access] > OPENNESS[old.access]:
            yield rules.ACCESS_WIDENED
        elif new.access != "protected" or not (self.is_constructor(old) and self.is_in_abstract_class(old)):
            yield rules.BECAME_PRIVATE if new.access == "private" else rules.ACCESS_NARROWED

    def differences(self, old: Declaration, new: Declaration, is_overridden: bool) -> list[Rule]:
        """Return the rules for all that differs between two declarations.

        `is_overridden` tells whether the new one must also match what callers wrote to override the old one.
        """
        found = list(self.compare_access(old, new, is_overridden))
        if not (old.is_parsed and new.is_parsed):
            return found if same_declaration(old, new) else [*found, rules.NOT_PARSED]
        if self.is_abstract(new, self.after) and not self.is_abstract(old, self.before):
            found.append(rules.BECAME_ABSTRACT)
        return [*self.compare(old, new, is_overridden), *found]

    def is_abstract(self, member: Declaration, side: Lookup) -> bool | None:
        """Tell whether derived classes must implement a member, or return None if that cannot be told."""
        raise NotImplementedError

    def is_in_abstract_class(self, old: Declaration) -> bool:
        return (head := self.before.owner(old)) is not None and "abstract" in head.modifiers

    def can_be_overridden(self, old: Declaration) -> bool:
        return False

    def can_be_derived_from(self, old: Declaration) -> bool:
        return True

    def is_same_member(self, one: Declaration, other: Declaration) -> bool:
        """Tell whether one of two members of a name overrides the other."""
        return not self.has_overloads or types_of(one.parameters) == types_of(other.parameters)

    def constructor_name(self, scope: Scope) -> str:
        return scope[-1] if scope else ""

    def is_constructor(self, found: Declaration) -> bool:
        is_named_so = found.name == self.constructor_name(found.scope)
        return is_named_so and found.kind == "function" and "static" not in found.modifiers

    def written(self, head: Declaration, name: str, side: Lookup) -> Sequence[Declaration]:
        """Return the members of a name that the language gives a class by itself."""
        return ()

    def usable(self, scope: Scope, name: str, side: Lookup, specialization: str = "") -> Sequence[Declaration]:
        """Return all that callers reach by a name in a scope, with what is inherited and what the language writes."""
        if (head := side.head(scope, specialization)) is None:
            if self.habits.has_local_imports:
                return [each for each in side.declared(scope, name) if each.kind not in ("import", "typedef")]
            return side.inside(scope, name)
        found = side.own(scope, name) if name == head.name else side.inside(scope, name)
        if len(found) > MANY:
            return found
        if head.specialization == specialization and len(side.declared(scope[:-1], scope[-1])) > 1:
            found = [each for each in found if each.scope != scope or belongs_to(each, specialization)]
        return [*found, *self.written(head, name, side)]

    def candidates(self, old: Declaration, address: Address) -> Sequence[Declaration]:
        """Return what an old name of a declaration leads to now."""
        scope = self.after.relocated(address.scope)
        name = self.constructor_name(scope) if self.is_constructor(old) else address.name
        return self.usable(scope, name, self.after, old.specialization)

    def unserved(self, old: Declaration) -> Rule:
        """Return the rule for a declaration that nothing visible serves. An override leaves what it overrode."""
        if {"override", "@Override"}.isdisjoint(old.modifiers):
            return rules.REMOVED
        was, now = self.before.owner(old), self.after.owner(old)
        is_all_known = now is not None and all(
            each.head and self.after.members(each.head) for each in self.after.ancestors(now)
        )
        return rules.REMOVED if was and was.bases and is_all_known else rules.STILL_INHERITED

    def effects_on_class(self, old: Declaration | None, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
        """Yield what a new or changed member, public or not, takes from its class, whose old head is given."""
        return iter(())

    def displaced_by(self, new: Declaration) -> Sequence[Declaration]:
        """Return what a class inherited, or the language wrote, that its first member of a name may hide."""
        is_hiding = self.habits.hides or self.is_constructor(new)
        return self.usable(new.scope, new.name, self.before, new.specialization) if is_hiding else ()

    def outside_bases(self, name: str) -> frozenset[str] | None:
        """Return all bases of a well-known class from outside, or None for any other."""
        return None

    def has_same_arguments(self, was: str, old: Declaration, now: str, new: Declaration) -> bool:
        """Tell whether two spellings of a base have the same type arguments."""
        return True

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        """Yield what a new base takes from a class, apart from the abstract members that it is known to have."""
        return iter(())


def gained(old: Declaration, new: Declaration, table: Mapping[str, Rule]) -> Iterator[Rule]:
    """Yield the rule of each modifier of a table that only the new declaration has."""
    return (rule for word, rule in table.items() if word in new.modifiers and word not in old.modifiers)


def lost(old: Declaration, new: Declaration, table: Mapping[str, Rule]) -> Iterator[Rule]:
    return gained(new, old, table)
