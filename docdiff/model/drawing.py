"""What the HTML report draws: plain numbers and strings, in points from the top-left corner. None of it is markup."""

import zlib
from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from docdiff.model.change import GraphChange
from docdiff.model.graph import Box
from docdiff.model.sides import Side

Mark = Literal["", "added", "removed", "changed"]


class Shape(Struct, frozen=True, gc=False, omit_defaults=True):
    """A curve's points are those of a chain of cubic Béziers. An ellipse's are two opposite corners."""

    kind: Literal["polygon", "polyline", "curve", "ellipse"]
    points: list[float]
    fill: str = ""
    stroke: str = ""
    dashed: bool = False
    width: float = 1.0


class Text(Struct, frozen=True, gc=False, omit_defaults=True):
    text: str
    x: float
    y: float
    anchor: str = "start"
    size: float = 10.0
    fill: str = "black"
    font: tuple[str, ...] = ()
    """Any of serif, mono, bold and italic."""


class Figure(Struct, frozen=True, gc=False, omit_defaults=True):
    """One side's look of a node, an edge or the clusters. It has no shapes where only the outline is known."""

    shapes: tuple[Shape, ...] = ()
    texts: tuple[Text, ...] = ()
    box: Box | None = None
    label: str | None = None
    route: tuple[float, ...] = ()
    """Of an edge that has no shapes: points along it, from its tail to where its arrowhead starts."""


class DrawnNode(Struct, frozen=True, gc=False, omit_defaults=True):
    before: Figure | None = None
    after: Figure | None = None
    href: str | None = None
    mark: Mark = ""
    root: bool = False
    truncated: bool = False
    moved: bool = False
    details: tuple[int, ...] = ()
    """Indexes into the details of the graph's change."""


class DrawnEdge(Struct, frozen=True, gc=False, omit_defaults=True):
    """Runs the way its arrow is drawn, between two indexes into the drawing's nodes."""

    tail: int
    head: int
    before: Figure | None = None
    after: Figure | None = None
    mark: Mark = ""
    details: tuple[int, ...] = ()
    out_of_view: bool = False
    """It is marked, but the other side would not have drawn it anyway."""


class Drawing(Struct, frozen=True):
    """Both sides of one graph, in which what stayed is listed once."""

    before: Figure | None
    """The clusters and captions of the side, or None if the side is not drawn."""
    after: Figure | None
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    sketched: bool
    """A side is drawn from its outline alone."""
    partial: bool
    """A side is known only from hunks."""


class PackedDrawing(Struct, frozen=True, array_like=True):
    data: bytes
    """A Drawing, packed."""
    labels: tuple[str, ...]
    """For the search, which must not have to unpack it."""

    @property
    def size(self) -> int:
        """The bytes that it takes in a page, as base64."""
        return len(self.data) * 4 // 3


class Pictures(Struct, frozen=True):
    """One graph as it was published in PNG, GIF or JPEG."""

    by_side: Mapping[Side, bytes]

    @property
    def size(self) -> int:
        """The bytes that they take in a page, as base64."""
        return sum(map(len, self.by_side.values())) * 4 // 3


class Drawings(Struct, frozen=True):
    """The drawings and pictures that go with one report."""

    graphs: tuple[GraphChange, ...]
    """Those of the report."""
    packed: Mapping[int, PackedDrawing]
    """By index into `graphs`, the most important first."""
    over_budget: frozenset[int]
    """Graphs that could have been drawn, had there been room."""
    budget: int
    """In bytes, for the whole page."""
    pictures: Mapping[int, Pictures] = {}
    """By index into `graphs`, the most important first. They get the room that the drawings leave."""
    pictures_over_budget: frozenset[int] = frozenset()


def pack(value: object) -> bytes:
    """As deflated JSON, which a browser unpacks by itself."""
    return zlib.compress(msgspec.json.encode(value))
