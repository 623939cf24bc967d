"""Relations between entities, by their shared ids."""

from msgspec import Struct

from docdiff.diffing.pair_diff import PairDiff
from docdiff.identity.grouping import Way
from docdiff.identity.ids import EntityId
from docdiff.model.finding import Confidence, RelationKind
from docdiff.model.graph import Family
from docdiff.model.sides import Side

FAMILY_OF: dict[RelationKind, Family] = {
    "includes": "file",
    "inherits": "class",
    "uses": "class",
    "calls": "function",
    "depends": "directory",
}


class Fact(Struct, frozen=True, order=True, gc=False):
    kind: RelationKind
    subject: EntityId
    target: EntityId

    @property
    def ends(self) -> tuple[EntityId, EntityId]:
        return self.subject, self.target

    @property
    def fans(self) -> "tuple[tuple[Fan, EntityId], ...]":
        """The two that it belongs to, each with the end that is far from there."""
        return (Fan(self.kind, "out", self.subject), self.target), (Fan(self.kind, "in", self.target), self.subject)


class Fan(Struct, frozen=True, gc=False):
    """All relations of one kind that leave an entity, or that point to it."""

    kind: RelationKind
    way: Way
    entity: EntityId


class RelationChange(Struct, frozen=True, eq=False):
    fact: Fact
    side: Side
    """The one on which the relation holds."""
    diffs: tuple[PairDiff, ...]
    confidence: Confidence = "unconfirmed"


class LostLink(Struct, frozen=True):
    """An include that is still there, and no longer leads to a file of the project."""

    change: RelationChange
    spelling: str
