"""What happened to one graph."""

from typing import Literal

from msgspec import Struct, field

from docdiff.model.graph import GraphKind, Witness

Status = Literal["unreadable", "added", "removed", "structural", "unknown", "details", "layout", "noise"]
"""Strongest first."""
SUBSTANTIAL: frozenset[Status] = frozenset({"added", "removed", "structural", "details"})
QUIET: frozenset[Status] = frozenset({"layout", "noise"})
UNREAD: frozenset[Status] = frozenset({"unknown", "unreadable"})


class Place(Struct, frozen=True, gc=False):
    """Where a node is drawn. Rows count from 1, and its centre is in points from the top-left corner."""

    row: int
    rows: int
    x: float
    y: float
    neighbours: tuple[str, ...] = ()
    """The nearest node with a name on each side of it in its row."""


class NodeRef(Struct, frozen=True, gc=False, omit_defaults=True):
    """A node as its graph draws it. The label is null where it is not visible."""

    id: str
    label: str | None
    href: str | None
    name: str | None = None
    """Tells it apart from another node of the graph that has the same label."""
    root: bool = False
    """The graph is drawn for it."""
    truncated: bool = False
    """It is marked as having more neighbours than are drawn."""
    place: Place | None = None
    """For a node without a label that a changed graph gained or lost."""


class EdgeRef(Struct, frozen=True, gc=False, omit_defaults=True):
    """An edge in the direction of its arrow, by the labels of its ends."""

    tail: str | None = field(name="from")
    head: str | None = field(name="to")
    tail_name: str | None = field(name="from_name", default=None)
    """As a node's `name`."""
    head_name: str | None = field(name="to_name", default=None)
    out_of_view: bool = False
    """The other side would not have drawn it anyway, so it does not show that a relation changed."""


class NodeMove(Struct, frozen=True, gc=False):
    """A node's whole shift, in points. The id and link are those of the after side."""

    id: str
    label: str | None
    href: str | None
    dx: float
    dy: float


class Detail(Struct, frozen=True, gc=False):
    """A change that leaves the structure alone. A member that was added has no `before`."""

    kind: Literal["label", "link", "member", "truncation", "edge_label", "edge_style", "caption"]
    node: str | None
    before: str | None
    after: str | None
    to: str | None = None
    """For an edge: the label of its head. `node` is its tail."""


class Layout(Struct, frozen=True, gc=False):
    """How the picture changed. Sizes are width and height in points; null stands for not visible."""

    size_before: tuple[float, float] | None
    size_after: tuple[float, float] | None
    share_moved: float | None
    largest_move: float
    changed_row: int
    changed_order: int


class GraphChange(Struct, frozen=True):
    """One graph, before and after. Paths are relative to what was compared, and null on the missing side."""

    before: str | None
    after: str | None
    status: Status
    kind: GraphKind = "plain"
    subject: str | None = None
    site: str = ""
    witness: Witness = "svg"
    exact: bool = True
    """False: the patch or map leaves it open whether the lists of nodes and edges are right."""
    edges_known: bool = True
    stale: bool = False
    """No page embeds it, so it proves nothing."""
    note: str | None = None
    """Why it is unreadable, unknown or not exact."""
    nodes_added: tuple[NodeRef, ...] = ()
    nodes_removed: tuple[NodeRef, ...] = ()
    edges_added: tuple[EdgeRef, ...] = ()
    edges_removed: tuple[EdgeRef, ...] = ()
    nodes_moved: tuple[NodeMove, ...] = ()
    """Largest move first."""
    details: tuple[Detail, ...] = ()
    layout: Layout | None = None

    @property
    def path(self) -> str:
        return self.after or self.before or ""
