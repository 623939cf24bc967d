"""Describes what the HTML report draws, as plain numbers and strings, never markup.

Places are in points from the top-left corner.
"""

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
    """Describes one shape. A curve's points are a chain of cubic Béziers, and an ellipse's are two opposite corners."""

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
    """Holds any of `serif`, `mono`, `bold` and `italic`."""


class Figure(Struct, frozen=True, gc=False, omit_defaults=True):
    """Holds one side's look of a node, an edge or the clusters. It has no shapes where only the outline is known."""

    shapes: tuple[Shape, ...] = ()
    texts: tuple[Text, ...] = ()
    box: Box | None = None
    label: str | None = None
    route: tuple[float, ...] = ()
    """For an edge without shapes, gives points along it, from its tail to where its arrowhead starts."""


class DrawnNode(Struct, frozen=True, gc=False, omit_defaults=True):
    before: Figure | None = None
    after: Figure | None = None
    href: str | None = None
    mark: Mark = ""
    root: bool = False
    truncated: bool = False
    moved: bool = False
    details: tuple[int, ...] = ()
    """Holds indexes into the details of the graph's change."""


class DrawnEdge(Struct, frozen=True, gc=False, omit_defaults=True):
    """Describes an edge that runs the way its arrow is drawn, between two indexes into the drawing's nodes."""

    tail: int
    head: int
    before: Figure | None = None
    after: Figure | None = None
    mark: Mark = ""
    details: tuple[int, ...] = ()
    out_of_view: bool = False
    """It is marked, but the other side would not have drawn it anyway."""


class Drawing(Struct, frozen=True):
    """Holds both sides of one graph, in which what stayed is listed once."""

    before: Figure | None
    """Holds the clusters and captions of the side, or None if the side is not drawn."""
    after: Figure | None
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    sketched: bool
    """A side is drawn from its outline alone."""
    partial: bool
    """A side is known only from hunks."""


class PackedDrawing(Struct, frozen=True, array_like=True):
    data: bytes
    """Holds a Drawing, as `pack` returns it."""
    labels: tuple[str, ...]
    """Repeats the labels for the search, which must not have to unpack the drawing."""

    @property
    def size(self) -> int:
        """Return how many bytes it takes in a page, as base64."""
        return len(self.data) * 4 // 3


class Pictures(Struct, frozen=True):
    """Holds one graph as it was published in PNG, GIF or JPEG."""

    by_side: Mapping[Side, bytes]

    @property
    def size(self) -> int:
        """Return how many bytes they take in a page, as base64."""
        return sum(map(len, self.by_side.values())) * 4 // 3


class Drawings(Struct, frozen=True):
    """Holds the drawings and pictures that go with one report."""

    graphs: tuple[GraphChange, ...]
    """These are the graphs of the report."""
    packed: Mapping[int, PackedDrawing]
    """Holds the drawings by index into `graphs`, the most important first."""
    over_budget: frozenset[int]
    """Holds the indexes of the graphs that could have been drawn, had there been room."""
    budget: int
    """Gives the bytes that the whole page may take."""
    pictures: Mapping[int, Pictures] = {}
    """Holds the pictures in the same way as `packed`. They get the room that the drawings leave."""
    pictures_over_budget: frozenset[int] = frozenset()


def pack(value: object) -> bytes:
    """Return a value as deflated JSON, which a browser unpacks by itself."""
    return zlib.compress(msgspec.json.encode(value))
