"""A graph in its place in a build, and the lists of relations that it shows in full."""

from msgspec import Struct

from docdiff.inventory.fragment import Extent
from docdiff.inventory.ids import EntityId, Way
from docdiff.inventory.units import GraphUnit
from docdiff.model.finding import RelationKind
from docdiff.model.graph import FAMILIES, INCOMING, Family, Graph, GraphKind, Outline, Unread
from docdiff.model.sides import Side

RELATIONS_DRAWN: dict[GraphKind, tuple[RelationKind, ...]] = {
    "include": ("includes",),
    "included-by": ("includes",),
    "call": ("calls",),
    "caller": ("calls",),
    "directory": ("depends",),
    "inheritance": ("inherits",),
    "hierarchy": ("inherits",),
    "class": ("inherits",),
    "collaboration": ("inherits", "uses"),
}


class Placement(Struct, frozen=True, gc=False):
    """What a generator makes of a graph that was read."""

    outline: Outline
    kind: GraphKind
    subject: str | None = None
    """The link of what it is drawn for."""


class SiteGraph(Struct, frozen=True, eq=False, gc=False):
    """A graph in its place in a build."""

    files: GraphUnit
    graph: Graph | None
    unread: Unread | None
    """Why there is no graph."""
    kind: GraphKind
    subject: EntityId | None
    """What it is drawn for, by the id that this has in its own build."""
    side: Side
    changed: bool
    stale: bool
    """No page embeds it, so it proves nothing."""

    @property
    def family(self) -> Family:
        return FAMILIES[self.kind]

    @property
    def title(self) -> str | None:
        return self.graph.title if self.graph else None


class DrawnList(Struct, frozen=True, gc=False):
    """A graph's promise to show the relations that leave one of its nodes, or those that point to it."""

    node: int | None
    """None stands for the graph's subject, where that is not drawn."""
    way: Way
    extent: Extent = Extent.ALL
    implied: tuple[int, ...] = ()
    """For a graph that has no edges, the nodes whose place shows them to be at the far end."""
    possible: tuple[int, ...] = ()
    """For such a graph, the other nodes that may be."""


def ways_followed(kind: GraphKind) -> tuple[Way, ...]:
    """Return the directions in which a graph of this kind follows relations."""
    return ("out", "in") if kind == "inheritance" else ("in",) if kind in INCOMING else ("out",)
