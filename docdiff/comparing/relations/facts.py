"""Defines relations between entities, by their shared ids, and tells when two far ends are one."""

from collections.abc import Mapping

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.confirm import Proof
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.inventory.ids import EntityId, Known, Way
from docdiff.inventory.names import spells, template_arguments
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Family
from docdiff.model.patterns import regex
from docdiff.model.sides import Side

FAMILY_OF: dict[RelationKind, Family] = {
    "includes": "file",
    "inherits": "class",
    "uses": "class",
    "calls": "function",
    "depends": "directory",
}
_WORDS = regex(r"\w+|[*&]")


class Fact(Struct, frozen=True, order=True, gc=False):
    """Represents one relation between two entities."""

    kind: RelationKind
    subject: EntityId
    target: EntityId

    @property
    def ends(self) -> tuple[EntityId, EntityId]:
        return self.subject, self.target

    @property
    def lists(self) -> "tuple[tuple[ListKey, EntityId], ...]":
        """Return the two lists that it belongs to, each with the end that it has in that list."""
        outgoing, incoming = ListKey(self.kind, "out", self.subject), ListKey(self.kind, "in", self.target)
        return (outgoing, self.target), (incoming, self.subject)


class ListKey(Struct, frozen=True, gc=False):
    """Names all relations of one kind that leave an entity, or that point to it."""

    kind: RelationKind
    way: Way
    entity: EntityId


class Candidate(Struct, frozen=True, eq=False):
    """Represents a relation that a unit of one side shows, while that unit's counterpart does not."""

    fact: Fact
    side: Side
    diffs: tuple[PairDiff, ...] = ()
    """Holds the graphs that show it."""


class RelationChange(Candidate, frozen=True, eq=False, kw_only=True):
    """Represents a relation that came or went."""

    proof: Proof


class LostLink(Struct, frozen=True):
    """Represents an include that is still there, and no longer leads to a file of the project."""

    change: Candidate
    spelling: str
    gap: str | None = None
    """Says why the builds alone do not prove it."""


def may_be_one(family: Family, ends: Mapping[EntityId, str]) -> bool:
    """Tell whether two far ends, given with their spellings, can be one thing of which a unit lacks the link."""
    (one, spelling), (other, other_spelling) = ends.items()
    if family == "file" and one.unlinked and other.unlinked:
        # `sys/time.h` is not `time.h`, but a file that moves reaches its neighbours by way of `../`.
        return spelling.lstrip("./") == other_spelling.lstrip("./")
    if not one.unlinked and not other.unlinked:
        return is_same_template(one, other)
    if family == "class" and one.unlinked != other.unlinked and ("<" in spelling) != ("<" in other_spelling):
        # A template that has no page may be drawn without its arguments.
        spelling, other_spelling = spelling.partition("<")[0], other_spelling.partition("<")[0]
    return spells(family, spelling, other_spelling) or spells(family, other_spelling, spelling)


def is_same_template(one: EntityId, other: EntityId) -> bool:
    """Tell whether one is a template and the other its instance.

    A map, a page and a template's own graph show an instance without its arguments.
    """
    if one.known in (Known.BY_LABEL, Known.AS_GONE) or bool(one.arguments) == bool(other.arguments):
        return False
    return one.template == other.template


def differs_only_in_parameters(site: SiteComparison, change: Candidate, rival: EntityId) -> bool:
    """Tell whether two bases are spelled alike but for the names of template parameters.

    A base may only have gained a page as a specialisation, or name a parameter that was renamed.
    """
    fact, side = change.fact, change.side
    return _numbered(site, fact.subject, fact.target, side) == _numbered(site, fact.subject, rival, side.other)


def _numbered(site: SiteComparison, subject: EntityId, base: EntityId, side: Side) -> list[str | int]:
    """Return the words of a base's name, with each of the subject's template parameters as its position."""
    owner, written = site.entities.entity(subject, side), site.builds[side].entities.parameters
    parameters = _WORDS.findall(written.get(owner.id) or template_arguments(owner.name)) if owner else []
    words = _WORDS.findall(site.name_on(base, side))
    return [parameters.index(word) if word in parameters else word for word in words]
