"""Works out what callers can do with a C++ class as a whole, mostly through the members that the compiler writes."""

from collections.abc import Sequence
from typing import Literal

from docdiff.languages.calls import is_required
from docdiff.languages.cpp.conversions import holds_immovable, holds_uncopyable, shape_of
from docdiff.languages.cpp.types import unqualified
from docdiff.languages.declaration import Declaration
from docdiff.languages.lookup import Lookup
from docdiff.languages.meanings import Types
from docdiff.languages.names import scope_of
from docdiff.languages.overloads import types_of

Ability = Literal["make", "copy", "assign", "move", "move-assign", "destroy", "list"]
"""`make` is to construct it without arguments, and `list` to initialize it with a list of its fields."""

_MOST_DEPTH = 4


def is_instance_field(member: Declaration) -> bool:
    return member.kind == "variable" and "static" not in member.modifiers


def role_of(member: Declaration) -> Ability | None:
    """Return the ability that a special member function gives."""
    if member.kind != "function" or member.parameters is None or not member.scope:
        return None
    own, is_constructor = member.scope[-1], member.name == member.scope[-1]
    if member.name.startswith("~"):
        return "destroy"
    if is_constructor and not any(map(is_required, member.parameters)):
        return "make"
    if member.template or not (is_constructor or member.name == "operator=") or not member.parameters:
        return None
    first = shape_of(member.parameters[0].type)
    if scope_of(first.core)[-1:] != (own,) or first.sign == "*" or any(map(is_required, member.parameters[1:])):
        return None
    if first.sign == "&&":
        return "move" if is_constructor else "move-assign"
    return "copy" if is_constructor else "assign"


class Abilities:
    def __init__(self, head: Declaration, members: Sequence[Declaration], classes: "Classes", depth: int) -> None:
        """`depth` counts the classes that hold this one as a field or base, in the question at hand."""
        self._head, self._members, self._classes, self._depth = head, members, classes, depth
        self._types = classes.types
        self.fields = [each for each in members if is_instance_field(each)]
        self._special: dict[Ability | None, list[Declaration]] = {}
        for each in members:
            self._special.setdefault(role_of(each), []).append(each)
        self._obstacles: dict[Ability, list[Declaration]] = {}
        self._field_types: dict[Declaration, str] = {}
        self.is_abstract = any("abstract" in each.modifiers for each in members)

    def obstacles(self, ability: Ability) -> list[Declaration]:
        """Return the members that keep callers from doing it. The head stands for the bases."""
        if ability not in self._obstacles:
            self._obstacles[ability] = self._find_obstacles(ability)
        return self._obstacles[ability]

    def is_obstacle(self, member: Declaration, ability: Ability) -> bool:
        """Tell whether this member is among those that keep callers from doing it."""
        # The types of the other fields need not be looked up for a field that is no obstacle by itself.
        if is_instance_field(member) and ability != "list" and not self._is_field_against(member, ability):
            return False
        return any(_is_same(each, member) for each in self.obstacles(ability))

    def _find_obstacles(self, ability: Ability) -> list[Declaration]:
        if ability == "list":
            return self._against_list()
        declared = self._special.get(ability, [])
        usable = [each for each in declared if self._is_usable(each)]
        if any("defaulted" not in each.modifiers for each in usable):
            return []
        if declared and not usable:
            return declared
        if ability == "make" and not declared and (constructors := self._constructors()):
            return constructors
        if ability in ("copy", "assign") and not declared and (moves := self._declared("move", "move-assign")):
            return moves
        if ability in ("move", "move-assign"):
            return self._against_move(ability)
        return self._parts_against(ability)

    def _against_move(self, ability: Ability) -> list[Declaration]:
        """Return what keeps the compiler from writing a move, unless a copy serves in its place."""
        others = [] if self._declared(ability) else self._declared("copy", "assign", "move", "move-assign", "destroy")
        own = others or self._parts_against(ability)
        is_copied = not self.obstacles("copy" if ability == "move" else "assign")
        is_swapped = ability == "move-assign" and any(map(self._takes_value, self._declared("assign")))
        return [] if is_copied or is_swapped else own

    def _declared(self, *abilities: Ability) -> list[Declaration]:
        return [each for ability in abilities for each in self._special.get(ability, ())]

    def _constructors(self) -> list[Declaration]:
        return [each for each in self._members if each.kind == "function" and each.name == self._head.name]

    def _takes_value(self, member: Declaration) -> bool:
        return self._is_usable(member) and not any(shape_of(each.type).sign for each in member.parameters or ())

    def _is_usable(self, member: Declaration) -> bool:
        is_open = member.access in ("public", None) or (
            member.access == "protected" and (self.is_abstract or self._depth > 0)
        )
        return is_open and "deleted" not in member.modifiers

    def _parts_against(self, ability: Ability) -> list[Declaration]:
        found = [each for each in self.fields if self._is_field_against(each, ability)]
        is_base_against = any(
            self._classes.lacks(self._types.meaning(base.name, self._head), ability, self._depth + 1)
            for base in self._head.bases
        )
        return [*found, self._head] if is_base_against else found

    def _is_field_against(self, field: Declaration, ability: Ability) -> bool:
        if ability == "make" and field.value is not None:
            return False
        if (type_ := self._field_types.get(field)) is None:
            type_ = self._field_types[field] = self._types.meaning(field.type, field)
        is_const = unqualified(type_) != type_ and type_.endswith("const")
        is_reference = shape_of(type_).sign.startswith("&")
        if ability in ("assign", "move-assign") and (is_const or is_reference):
            return True
        return (ability == "make" and is_reference) or self._classes.lacks(unqualified(type_), ability, self._depth + 1)

    def _against_list(self) -> list[Declaration]:
        hidden = [each for each in self.fields if each.access in ("private", "protected")]
        return [*self._constructors(), *hidden, *(each for each in self._members if "virtual" in each.modifiers)]


class Classes:
    """Works out the abilities of one side's classes, each once."""

    def __init__(self, side: Lookup, types: Types) -> None:
        self._side, self.types = side, types
        self._known: dict[tuple[Declaration, int], Abilities | None] = {}

    def abilities(self, head: Declaration | None, depth: int = 0) -> Abilities | None:
        """Return what callers can do with a class, or None unless it is a class whose members are all known."""
        if head is None or head.kind != "class":
            return None
        if (head, depth) not in self._known:
            members = self._side.members(head)
            self._known[head, depth] = None if members is None else Abilities(head, members, self, depth)
        return self._known[head, depth]

    def lacks(self, type_: str, ability: Ability, depth: int = 0) -> bool:
        """Tell whether a type is known not to have an ability."""
        head = None if shape_of(type_).sign else self._side.head(scope_of(type_))
        if head is None:
            is_lacking = holds_uncopyable if ability in ("copy", "assign") else holds_immovable
            return ability not in ("make", "destroy", "list") and is_lacking(type_)
        found = self.abilities(head, depth) if depth <= _MOST_DEPTH else None
        return found is not None and ((found.is_abstract and not depth) or bool(found.obstacles(ability)))


def _is_same(one: Declaration, other: Declaration) -> bool:
    return (one.name, one.kind, types_of(one.parameters)) == (other.name, other.kind, types_of(other.parameters))
