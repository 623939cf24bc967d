"""Judges what a member of a C++ class does to the class as a whole, and what callers can reach by a name."""

from collections.abc import Iterator, Sequence

from docdiff.languages import rules as shared
from docdiff.languages.cpp import rules
from docdiff.languages.cpp.abilities import Abilities, Ability, is_instance_field, role_of
from docdiff.languages.cpp.competition import competition
from docdiff.languages.cpp.conversions import is_number
from docdiff.languages.cpp.operators import other_forms
from docdiff.languages.cpp.signatures import SignatureJudge
from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.inheritance import Ancestor
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Address
from docdiff.languages.lookup import Lookup
from docdiff.languages.overloads import MANY
from docdiff.languages.serving import served

_LOSSES: dict[Ability, Rule] = {
    "make": shared.CONSTRUCTOR_LOST,
    "copy": rules.COPY_LOST,
    "assign": rules.COPY_LOST,
    "move": rules.MOVE_LOST,
    "move-assign": rules.MOVE_LOST,
    "destroy": rules.DESTRUCTION_LOST,
    "list": rules.AGGREGATE_LOST,
}
_MOST_MEMBERS = 500
"""At most this many fields of a class are compared with their successors, for each new field."""


class ClassJudge(SignatureJudge):
    def abilities(self, head: Declaration | None, side: Lookup) -> Abilities | None:
        return (self.old_classes if side is self.before else self.new_classes).abilities(head)

    def is_in_abstract_class(self, old: Declaration) -> bool:
        return (found := self.abilities(self.before.owner(old), self.before)) is not None and found.is_abstract

    def effects_on_class(self, old: Declaration | None, new: Declaration, head: Declaration | None) -> Iterator[Rule]:
        yield from competition(self, old, new)
        if not self._can_affect_class(new, head):
            return
        before, after = self.abilities(head, self.before), self.abilities(self.after.owner(new), self.after)
        if head is None or before is None or after is None:
            # A first constructor with arguments is judged by what it hides.
            is_plain = "deleted" not in new.modifiers and new.access == "public"
            if old is None and role_of(new) and (role_of(new) in ("move", "move-assign") or not is_plain):
                yield shared.NOT_SHOWN
            return
        is_plain_data = self._is_plain_data(head, before)
        yield from self._losses(new, before, after, is_plain_data)
        if old is None and is_instance_field(new) and is_plain_data and not before.obstacles("list"):
            yield from self._displacement(before.fields, after.fields, new)

    def _can_affect_class(self, new: Declaration, head: Declaration | None) -> bool:
        if role_of(new) is not None:
            return True
        if not (self.is_constructor(new) or (head and (is_instance_field(new) or "virtual" in new.modifiers))):
            return False
        return len(self.before.declared(new.scope, new.name)) <= 1  # One more of several takes nothing away.

    def _losses(self, new: Declaration, before: Abilities, after: Abilities, is_plain_data: bool) -> Iterator[Rule]:
        """Yield the rule of each ability that the class had, and that this member now stands in the way of."""
        for ability, rule in _LOSSES.items():
            if ability == "list" and not is_plain_data:
                continue
            is_lost = after.is_obstacle(new, ability) and not before.obstacles(ability)
            if is_lost and (ability != "list" or not self._takes_fields(before.fields, new)):
                yield rule

    def _is_plain_data(self, head: Declaration, abilities: Abilities) -> bool:
        return "union" not in head.modifiers and bool(abilities.fields) and not head.bases

    def _takes_fields(self, fields: Sequence[Declaration], new: Declaration) -> bool:
        """Tell whether a constructor takes the list that used to initialize the fields."""
        parameters = tuple(Parameter(type=each.type) for each in fields)
        listing = Declaration(new.scope, new.scope[-1], "function", "", "public", parameters=parameters)
        verdict = served(self, listing, self.after.declared(new.scope, listing.name))
        return verdict is not None and verdict.effect == "harmless"

    def _displacement(self, olds: list[Declaration], news: list[Declaration], new: Declaration) -> Iterator[Rule]:
        """Judge a field that takes the place of another in a list of initial values."""
        place = next((place for place, each in enumerate(news) if each.name == new.name), len(news))
        displaced = {each.name for each in olds} & {each.name for each in news[place:]}
        if not displaced or any("nested" in each.modifiers for each in news):
            return
        for was, now in zip(olds[place:_MOST_MEMBERS], news[place:], strict=False):
            meant = self.meanings(was.type, was, now.type, now)
            if meant and not all(map(is_number, meant)) and self.compare_argument(*meant, now).effect != "harmless":
                yield rules.AGGREGATE_LOST
                return

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        before, after = self.abilities(was, self.before), self.abilities(now, self.after)
        if before is None or after is None:
            return
        for ability, rule in _LOSSES.items():
            if now in after.obstacles(ability) and not before.obstacles(ability):
                yield rule
        if self._is_plain_data(was, before) and not before.obstacles("list"):
            # Fields that moved to the base are still listed in their order.
            moved = inherited.fields if (inherited := self.abilities(base.head, self.after)) else []
            names = [each.name for each in (*moved, *after.fields)][: len(before.fields)]
            if not moved or names != [each.name for each in before.fields]:
                yield rules.AGGREGATE_LOST

    def addresses(self, old: Declaration) -> list[Address]:
        """Return the name by which callers reached a declaration. They do not spell an inline namespace."""
        return [Address(self.before.without_inline(old.scope), old.name)]

    def candidates(self, old: Declaration, address: Address) -> Sequence[Declaration]:
        scope = self.after.relocated(address.scope)
        if old.name.startswith("~"):
            return self.after.declared(scope, f"~{scope[-1]}") if scope else ()
        if len(found := super().candidates(old, address)) > MANY:
            return found
        found = [each for each in found if each.kind != "friend" or each.parameters is not None]
        if self.is_constructor(old):
            return [*found, *self._inherited_constructors(scope)]
        is_free_to_move = old.kind == "friend" or (old.name.startswith("operator") and not old.name.isidentifier())
        return [*found, *other_forms(self, old)] if is_free_to_move else found

    def _inherited_constructors(self, scope: Scope) -> list[Declaration]:
        """Return the constructors that a class takes from its bases with `using`."""
        head = self.after.head(scope)
        bases = [each.name for each in self.after.ancestors(head) if each.head] if head else []
        taken = (name for name in bases if self.after.declared(scope, name[-1]))
        return [each for name in taken for each in self.after.declared(name, name[-1]) if not role_of(each)]

    def unserved(self, old: Declaration) -> Rule:
        if "deleted" in old.modifiers or (old.kind == "friend" and old.parameters is None):
            return shared.NOT_PUBLIC
        if old.kind == "namespace" and "inline" in old.modifiers:
            return shared.RESPELLED  # What it held is judged by itself.
        if old.kind == "typedef" and old.type == old.name:
            return rules.TAG_CHANGED if self.after.head(old.full_name) else shared.REMOVED
        if (ability := role_of(old)) is None or (ability == "make" and old.parameters):
            return super().unserved(old)
        head = self.after.head(self.after.relocated(old.scope), old.specialization)
        if (
            ability == "destroy"
            and "virtual" in old.modifiers
            and head
            and not head.bases
            and "final" not in head.modifiers
        ):
            return shared.NO_LONGER_VIRTUAL
        if (after := self.abilities(head, self.after)) is None:
            return shared.WRITTEN_BY_COMPILER if ability == "destroy" else shared.NOT_SHOWN
        return shared.REMOVED if after.obstacles(ability) else shared.WRITTEN_BY_COMPILER
