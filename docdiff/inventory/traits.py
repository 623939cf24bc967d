"""How a build was made: what its own files show of that, and how its settings differ from another build's."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import PageHead
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.units import PageUnit
from docdiff.model.finding import EntityKind, RelationKind
from docdiff.model.sides import Side, Sides

Sort = (
    EntityKind
    | RelationKind
    | Literal["member", "private member", "package member", "undescribed member", "member of a file"]
    | Literal["concept", "module", "declaration", "description", "deprecation", "box member", "path"]
)
"""A sort of change that a setting or an upgrade can cause. A member that comes or goes may be of several."""
CAUSED_BY_MOST_UPGRADES: frozenset[Sort] = frozenset(
    (
        "file",
        "class",
        "concept",
        "module",
        "member",
        "declaration",
        "uses",
        "box member",
        "calls",
        "depends",
        "description",
    )
)
"""Versions differ in which files they read, in how they parse and print the code, and in what they draw."""


class BuildTraits(Struct, frozen=True):
    """What one build shows of the way that it was made."""

    version: str | None = None
    """That of its generator."""
    listed: frozenset[RelationKind] = frozenset()
    """The kinds of relation that its pages list, so that an empty list means "none"."""
    drawn: frozenset[RelationKind] = frozenset()
    """The kinds that its graphs draw with their edges, which its pages then leave to the graphs."""
    undrawn: frozenset[RelationKind] = frozenset()
    """The kinds that its code has, and that no graph of their own draws."""
    node_limit: int = 2**31
    """A graph with fewer nodes than this was not cut short for want of room."""


class SettingChange(Struct, frozen=True):
    """A setting of the generator that differs between two builds."""

    name: str
    values: Sides[str]
    explains: frozenset[Sort] = frozenset()
    """The sorts of change that it can cause without any edit of the code."""
    known: Literal["recorded", "inferred", "suspected", "upgrade"] = "inferred"
    """`recorded` in the source, `inferred` from the output, or `suspected` since an edit would look the same.

    An `upgrade` of the generator counts as a setting too.
    """
    only_on: Side | None = None
    """The side on which it makes things appear, if it takes none away from that."""


class EntityPage(Struct, frozen=True):
    """The main page of an entity."""

    role: str
    name: str
    unit: PageUnit
    head: PageHead | None


class Counterparts(Struct, frozen=True):
    """A sample of the changed units that stand for the same thing in both builds."""

    contents: Sides[Contents]
    pages: Sequence[Sides[EntityPage]]
    graphs: Sequence[Sides[SiteGraph]]
    versions: Sides[str | None]

    @property
    def complete(self) -> bool:
        return self.contents.after.catalog.complete

    @property
    def is_upgrade(self) -> bool:
        return None not in self.versions and self.versions.before != self.versions.after
