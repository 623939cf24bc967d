"""Judges what a member of a C++ class does to the class as a whole, and what callers can reach by a name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import calls
from docdiff.languages import rules as shared
from docdiff.languages.compiled import CompiledJudge
from docdiff.languages.cpp import rules
from docdiff.languages.cpp.abilities import Abilities, Ability, role_of
from docdiff.languages.cpp.conversions import is_number, shape_of
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.languages.interface import Rule
from docdiff.languages.judging import callable_with, types_of
from docdiff.languages.lookup import Ancestor, Lookup
from docdiff.languages.meanings import are_alike
from docdiff.languages.names import scope_of

_LOSSES: dict[Ability, Rule] = {
    "make": shared.CONSTRUCTOR_LOST,
    "copy": rules.COPY_LOST,
    "assign": rules.COPY_LOST,
    "move": rules.MOVE_LOST,
    "move-assign": rules.MOVE_LOST,
    "destroy": rules.DESTRUCTION_LOST,
    "list": rules.AGGREGATE_LOST,
}
_OF_OBJECT = frozenset({"const", "volatile", "&", "&&"})
_ORDERINGS = frozenset({"operator<", "operator>", "operator<=", "operator>="})
_MOST_MEMBERS = 500
"""Of a class for each of whose members all others are looked at."""


class ClassJudge(CompiledJudge):
    def abilities(self, head: Declaration | None, side: Lookup) -> Abilities | None:
        members = side.members(head) if head and head.kind == "class" else None
        if head is None or members is None:
            return None
        return Abilities(head, members, side, self.old_types if side is self.before else self.new_types)

    def is_abstract_class(self, member: Declaration, side: Lookup) -> bool:
        return (found := self.abilities(side.owner(member), side)) is not None and found.is_abstract

    def effects_on_class(self, old: Declaration | None, new: Declaration) -> Iterator[Rule]:
        yield from self._ambiguity(old, new)
        is_field = new.kind == "variable" and "static" not in new.modifiers
        is_special = self.is_constructor(new) or role_of(new) is not None
        head = self.before.owner(old or new)
        if not (is_special or (head and (is_field or ("virtual" in new.modifiers and "struct" in head.modifiers)))):
            return
        if role_of(new) is None and len(self.before.declared(new.scope, new.name)) > 1:
            return  # One more of several constructors takes nothing away.
        before, after = self.abilities(head, self.before), self.abilities(self.after.owner(new), self.after)
        if head is None or before is None or after is None:
            is_first = self.is_constructor(new) and not self.before.declared(new.scope, new.name)
            is_plain = "deleted" not in new.modifiers and new.access == "public"
            may_matter = role_of(new) in ("move", "move-assign") or (role_of(new) and not is_plain)
            yield from [shared.NOT_SHOWN] * bool(old is None and (may_matter or (is_first and not role_of(new))))
            return
        for ability, rule in _LOSSES.items():
            if ability == "list" and not self._is_plain_data(head, before):
                continue
            is_lost = any(_is_same(each, new) for each in after.obstacles(ability)) and not before.obstacles(ability)
            if is_lost and (ability != "list" or not self._takes_fields(before.fields, new)):
                yield rule
        if old is None and is_field and self._is_plain_data(head, before) and not before.obstacles("list"):
            yield from self._displacement(before.fields, after.fields, new)

    def _is_plain_data(self, head: Declaration, abilities: Abilities) -> bool:
        return "struct" in head.modifiers and bool(abilities.fields) and not head.bases

    def _takes_fields(self, fields: Sequence[Declaration], new: Declaration) -> bool:
        """Tell whether a constructor takes the list that used to initialize the fields."""
        parameters = tuple(Parameter(type=each.type) for each in fields)
        listing = Declaration(new.scope, new.scope[-1], "function", "", "public", parameters=parameters)
        verdict = self.served(listing, self.after.declared(new.scope, listing.name))
        return verdict is not None and verdict.effect == "harmless"

    def _displacement(self, olds: list[Declaration], news: list[Declaration], new: Declaration) -> Iterator[Rule]:
        """Judge a field that takes the place of another in a list of initial values."""
        place = next((place for place, each in enumerate(news) if each.name == new.name), len(news))
        if any("nested" in each.modifiers for each in news) or not {each.name for each in olds} & {
            each.name for each in news[place:]
        }:
            return
        for was, now in zip(olds[place:_MOST_MEMBERS], news[place:], strict=False):
            meant = self.meanings(was.type, was, now.type, now)
            if meant and not all(map(is_number, meant)) and self.compare_argument(*meant, now).effect != "harmless":
                yield rules.AGGREGATE_LOST
                return

    def _ambiguity(self, old: Declaration | None, new: Declaration) -> Iterator[Rule]:
        """Judge an overload that takes a call which another takes just as well."""
        if new.kind != "function" or new.parameters is None or new.template is not None or not new.is_includable:
            return
        earlier, now = self.before.declared(new.scope, new.name), self.after.declared(new.scope, new.name)
        for call in map(types_of, calls.calls_of(new.parameters)) if len(now) > 1 else ():
            if len(_rivals(earlier, call, new)) == 1 and len(_rivals(now, call, new)) > 1:
                yield shared.AMBIGUOUS

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        before, after = self.abilities(was, self.before), self.abilities(now, self.after)
        if before is not None and after is not None:
            for ability, rule in _LOSSES.items():
                if now in after.obstacles(ability) and not before.obstacles(ability):
                    yield rule
            if self._is_plain_data(was, before) and not before.obstacles("list"):
                # Fields that moved to the base are still listed in their order.
                inherited = self.abilities(base.head, self.after)
                names = [each.name for each in (*(inherited.fields if inherited else ()), *after.fields)]
                is_kept = (
                    inherited
                    and inherited.fields
                    and names[: len(before.fields)] == [each.name for each in before.fields]
                )
                yield from [] if is_kept else [rules.AGGREGATE_LOST]

    def candidates(self, old: Declaration) -> Sequence[Declaration]:
        if old.name.startswith("~"):
            scope = self.after.relocated(old.scope)
            return self.after.declared(scope, f"~{scope[-1]}") if scope else ()
        found = super().candidates(old)
        if len(found) > _MOST_MEMBERS:
            return found
        others = [each for each in found if each.kind != "friend" or each.parameters is not None]
        if self.is_constructor(old):
            others += self._inherited_constructors(old)
        elif old.kind == "friend" or old.name.startswith("operator"):
            others += self._other_forms(old)
        if old.scope and old.kind != "macro" and not others and self.after.owner(old) is None:
            return []
        return found if others == list(found) else others

    def _inherited_constructors(self, old: Declaration) -> list[Declaration]:
        head = self.after.head(self.after.relocated(old.scope))
        bases = [each for each in self.after.ancestors(head) if each.head] if head else []
        taken = (each for each in bases if head and self.after.declared(head.full_name, each.name[-1]))
        return [
            found for each in taken for found in self.after.declared(each.name, each.name[-1]) if not role_of(found)
        ]

    def _other_forms(self, old: Declaration) -> Iterator[Declaration]:
        """Yield the members, friends and free functions that can be called as an old operator or friend was."""
        is_member = old.kind == "function" and self.before.owner(old) is not None
        operands = [scope_of(shape_of(each.type).core) for each in (old.parameters or ())[:2]]
        context = old.scope
        scopes = [self.after.scope_meant(self.after.meaning(each, context)) for each in operands]
        in_class = is_member or old.kind == "friend"
        scopes += [old.scope, old.scope[:-1]] if in_class else [old.scope]
        names = [old.name, *(["operator<=>"] if old.name in _ORDERINGS else [])]
        for scope, name in ((scope, name) for scope in dict.fromkeys(scopes) for name in names):
            for each in self.after.declared(scope, name)[:_MOST_MEMBERS]:
                has_object = each.kind == "function" and self.after.owner(each) is not None
                if has_object and not old.name.startswith("operator"):
                    continue
                each = replace(each, type=old.type) if name != old.name else each
                if has_object != is_member and each.parameters is not None:
                    yield from _as_free(each) if has_object else self._as_member(each, old)
                elif (scope, name) != (old.scope, old.name) and not (is_member and scope != old.scope):
                    yield each

    def _as_member(self, free: Declaration, old: Declaration) -> Iterator[Declaration]:
        if free.parameters:
            first = shape_of(self.new_types.meaning(free.parameters[0].type, free))
            if are_alike(first.core.partition("<")[0], "::".join(old.scope)):
                modifiers = free.modifiers | ({"const"} if first.is_const or not first.sign else set())
                yield replace(free, kind="function", parameters=free.parameters[1:], modifiers=modifiers)

    def unserved(self, old: Declaration) -> Rule:
        if "deleted" in old.modifiers or (old.kind == "friend" and old.parameters is None):
            return shared.NOT_PUBLIC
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


def _is_same(one: Declaration, other: Declaration) -> bool:
    return (one.name, one.kind, types_of(one.parameters)) == (other.name, other.kind, types_of(other.parameters))


def _rivals(overloads: Sequence[Declaration], call: tuple[str, ...], like: Declaration) -> set[tuple[str, ...]]:
    """Return the distinct parameter lists that take a call equally well."""
    return {
        types_of(each.parameters)
        for each in callable_with(overloads, call)
        if each.template is None and each.modifiers & _OF_OBJECT == like.modifiers & _OF_OBJECT
        if each.kind == "function" and (each.condition, each.specialization) == (like.condition, like.specialization)
    }


def _as_free(member: Declaration) -> Iterator[Declaration]:
    own = Parameter(type=member.scope[-1] + (" const&" if "const" in member.modifiers else "&"))
    yield replace(member, parameters=(own, *(member.parameters or ())), modifiers=member.modifiers - _OF_OBJECT)
