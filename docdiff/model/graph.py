"""Describes the outline of one drawn graph: what it shows, without its curves."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from docdiff.model.doubt import Doubt

GraphKind = Literal[
    "include",
    "included-by",
    "inheritance",
    "collaboration",
    "class",  # inheritance or collaboration: the name does not say, and both would look like this
    "call",
    "caller",
    "directory",
    "hierarchy",
    "group",
    "legend",
    "plain",
]
Family = Literal["file", "class", "function", "directory", "group", "node"]
FAMILIES: dict[GraphKind, Family] = {
    "include": "file",
    "included-by": "file",
    "inheritance": "class",
    "collaboration": "class",
    "class": "class",
    "hierarchy": "class",
    "call": "function",
    "caller": "function",
    "directory": "directory",
    "group": "group",
    "legend": "node",
    "plain": "node",
}
"""Says what the nodes of each kind of graph stand for."""
UNROOTED: frozenset[GraphKind] = frozenset({"hierarchy", "directory", "legend", "plain"})
"""In these kinds, no node is the one that the graph is drawn for."""
INCOMING: tuple[GraphKind, ...] = ("included-by", "caller")
"""These kinds follow relations against their arrows."""

GraphFormat = Literal["svg", "map", "page", "hunks", "dot"]
"""Says what a graph was read from. `page` is an image map that stands in a page."""
EdgeStyle = Literal["plain", "protected", "private", "usage", "template", "dashed"]
Box = tuple[float, float, float, float]
"""Holds the left, top, right and bottom, in points from the top-left corner."""
POINTS_PER_PIXEL = 0.75


class Node(Struct, frozen=True, gc=False):
    id: str
    """The element's id finds the node in its own file, and is never an identity."""
    label: str | None
    href: str | None = None
    box: Box | None = None
    truncated: bool | None = None
    """Tells whether some neighbours are left out. It is None where colours are not visible."""
    members: tuple[str, ...] = ()
    """Holds the UML members, or the rows of a table."""
    name: str = ""
    """Gives the node's name in the dot source, unless that is a mere number and the whole graph is known."""
    hidden_key: str = ""
    """Identifies a node that lies partly or wholly outside the hunks. The same hidden lines give the same key."""
    compartments: bool = False
    """It is drawn as a UML box, with room for members."""


class Edge(Struct, frozen=True, gc=False):
    """Describes an edge that runs the way its arrow is drawn, between two indexes into the graph's nodes."""

    tail: int
    head: int
    style: EdgeStyle | None = None
    """This is None where colours are not visible."""
    label: str = ""
    look: str = ""
    """Describes the line, arrowheads and ports, in a graph that is not Doxygen's and where they may carry meaning."""

    @property
    def appearance(self) -> tuple[str, str, str]:
        """Return all that the edge shows besides its ends."""
        return self.style or "", self.label, self.look


class Gaps(Struct, frozen=True):
    """Says what the lines between a patch's hunks leave open about a graph."""

    edit: str
    """This is equal for the two sides of the same hunks, which share their hidden lines."""
    origin: tuple[float, float]
    """Gives what was added to the file's own coordinates to make the boxes."""
    hide_nodes: bool
    """Whole nodes may lie in the hidden lines."""
    hide_edges: bool
    """Whole edges may lie in the hidden lines."""
    loose_edges: bool
    """An edge was redrawn, and the names of its ends are hidden."""
    doubt: Doubt | None
    """Says why no answer from these hunks can be exact."""

    @property
    def hide_anything(self) -> bool:
        return self.hide_nodes or self.hide_edges or self.loose_edges or self.doubt is not None


class Graph(Struct, frozen=True):
    kind: GraphKind
    witness: GraphFormat
    title: str | None
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    edges_known: bool = True
    all_nodes: bool = True
    """This is false for a map from before Doxygen 1.8.15, which leaves out unlinked nodes."""
    root: int | None = None
    size: tuple[float, float] | None = None
    graphviz: str | None = None
    captions: tuple[str, ...] = ()
    """Holds the graph's own label and those of its clusters, if it is not Doxygen's."""
    gaps: Gaps | None = None
    """This is set when the graph is known from hunks only."""

    @property
    def whole(self) -> bool:
        return self.gaps is None or not self.gaps.hide_anything

    @property
    def labelled(self) -> bool:
        """Tell whether labels are as drawn. A map has none, so its nodes are named after their links."""
        return self.witness in ("svg", "hunks", "dot")


class Unread(Struct, frozen=True):
    """Stands for a graph whose content is missing (`unknown`) or broken (`unreadable`)."""

    status: Literal["unknown", "unreadable"]
    reason: str


Outline = Graph | Unread | None
"""None stands for a file that turns out to be no graph."""


def inheritance_line(edges: Sequence[Edge], root: int | None, upwards: bool) -> set[int]:
    """Return the root with all its ancestors, or with all its descendants."""
    steps = defaultdict(list)
    for edge in edges:
        if edge.style != "template":
            steps[edge.tail if upwards else edge.head].append(edge.head if upwards else edge.tail)
    pending = [] if root is None else [root]
    reached = set(pending)
    while pending:
        further = set(steps[pending.pop()]) - reached
        reached |= further
        pending += further
    return reached


def name_in_row(row: str) -> str:
    """Return the name of a member in a UML box: `+ int area(int scale)` and `- area : int` give `area`."""
    words = re.findall(r"\w+", re.split(r"[(\[]| : ", row)[0])
    return "operator" if "operator" in words else words[-1] if words else row
