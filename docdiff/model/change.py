"""Describes what happened to one graph."""

from typing import Literal

from msgspec import Struct, field

from docdiff.model.graph import GraphFormat, GraphKind

Status = Literal["unreadable", "added", "removed", "structural", "unknown", "details", "layout", "noise"]
"""The statuses are listed strongest first."""
SUBSTANTIAL: frozenset[Status] = frozenset({"added", "removed", "structural", "details"})
QUIET: frozenset[Status] = frozenset({"layout", "noise"})
UNREAD: frozenset[Status] = frozenset({"unknown", "unreadable"})


class Place(Struct, frozen=True, gc=False):
    """Says where a node is drawn. Rows count from 1, and its centre is in points from the top-left corner."""

    row: int
    rows: int
    x: float
    y: float
    neighbours: tuple[str, ...] = ()
    """Names the nearest node with a name on each side of it in its row."""


class NodeRef(Struct, frozen=True, gc=False, omit_defaults=True):
    """Describes a node as its graph draws it. The label is null where it is not visible."""

    id: str
    label: str | None
    href: str | None
    name: str | None = None
    """Tells the node apart from another of the graph that has the same label."""
    root: bool = False
    """The graph is drawn for this node."""
    truncated: bool = False
    """It is marked as having more neighbours than are drawn."""
    place: Place | None = None
    """This is set for a node without a label that a changed graph gained or lost."""


class EdgeRef(Struct, frozen=True, gc=False, omit_defaults=True):
    """Describes an edge in the direction of its arrow, by the labels of its ends."""

    tail: str | None = field(name="from")
    head: str | None = field(name="to")
    tail_name: str | None = field(name="from_name", default=None)
    """This is the `name` of the node at the tail."""
    head_name: str | None = field(name="to_name", default=None)
    out_of_view: bool = False
    """The other side would not have drawn it anyway, so it does not show that a relation changed."""


class NodeMove(Struct, frozen=True, gc=False):
    """Describes a node's whole shift, in points. The id and link are those of the after side."""

    id: str
    label: str | None
    href: str | None
    dx: float
    dy: float


class Detail(Struct, frozen=True, gc=False):
    """Describes a change that leaves the structure alone. A member that was added has no `before`."""

    kind: Literal["label", "link", "member", "truncation", "edge_label", "edge_style", "caption"]
    node: str | None
    before: str | None
    after: str | None
    to: str | None = None
    """Gives the label of an edge's head. `node` is then its tail."""


class Layout(Struct, frozen=True, gc=False):
    """Describes how the picture changed. Sizes are width and height in points; null stands for not visible."""

    size_before: tuple[float, float] | None
    size_after: tuple[float, float] | None
    share_moved: float | None
    largest_move: float
    changed_row: int
    changed_order: int


class GraphChange(Struct, frozen=True):
    """Describes one graph, before and after. Paths are relative to what was compared, and null on the missing side."""

    before: str | None
    after: str | None
    status: Status
    kind: GraphKind = "plain"
    subject: str | None = None
    site: str = ""
    witness: GraphFormat = "svg"
    exact: bool = True
    """This is false if the patch or map leaves it open whether the lists of nodes and edges are right."""
    edges_known: bool = True
    stale: bool = False
    """No page embeds it, so it proves nothing."""
    note: str | None = None
    """Says why the graph is unreadable, unknown or not exact."""
    nodes_added: tuple[NodeRef, ...] = ()
    nodes_removed: tuple[NodeRef, ...] = ()
    edges_added: tuple[EdgeRef, ...] = ()
    edges_removed: tuple[EdgeRef, ...] = ()
    nodes_moved: tuple[NodeMove, ...] = ()
    """The largest move comes first."""
    details: tuple[Detail, ...] = ()
    layout: Layout | None = None

    @property
    def path(self) -> str:
        return self.after or self.before or ""
