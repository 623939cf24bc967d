"""Works out what a class gets from its bases, and from its other parts."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.names import arguments_of, substituted
from docdiff.model.member import Access

OPENNESS = {"public": 3, "protected": 2, "package": 1, "private": 0}


class Ancestor(Struct, frozen=True):
    spelling: str
    """Spells the base with its type arguments, in the terms of the derived class."""
    name: Scope
    head: Declaration | None
    """This is None for a class from outside."""
    access: Access

    @property
    def arguments(self) -> Mapping[str, str]:
        template = self.head.template if self.head else None
        return dict(zip((each.name for each in template or ()), arguments_of(self.spelling), strict=False))


def narrower(one: Access, other: Access | None) -> Access | None:
    return other if one == "public" or (other and OPENNESS[other] < OPENNESS[one]) else one


def as_inherited(member: Declaration, ancestor: Ancestor) -> Declaration:
    """Return a member of a base with the access and the types that it has in the derived class."""
    member = replace(member, access=narrower(ancestor.access, member.access))
    if not (arguments := ancestor.arguments):
        return member
    parameters = member.parameters and tuple(
        replace(each, type=substituted(each.type, arguments)) for each in member.parameters
    )
    return replace(member, type=substituted(member.type, arguments), parameters=parameters)


def joined(parts: Sequence[Declaration]) -> Declaration:
    """Return the head of a partial class. Any one part may state its access, a modifier or a base."""
    return replace(
        max(parts, key=lambda each: OPENNESS[each.access or "private"]),
        modifiers=frozenset().union(*(each.modifiers for each in parts)),
        bases=tuple(dict.fromkeys(base for each in parts for base in each.bases)),
        constraints=max(each.constraints for each in parts),
    )
