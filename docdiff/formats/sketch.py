"""Describes what a graph's file draws, before anything is known of what it means."""

from collections.abc import Container

from msgspec import Struct

from docdiff.formats.canvas import Canvas
from docdiff.formats.marks import Marks
from docdiff.formats.markup import BrokenGraph
from docdiff.model.graph import GraphFormat
from docdiff.model.limits import MAX_EDGES, MAX_NODES


class Sketch(Struct, frozen=True):
    witness: GraphFormat
    title: str | None
    canvas: Canvas
    nodes: list[Marks]
    edges: list[Marks]
    """Each edge is named `A->B` or `A--B`, after the names of its ends."""
    captions: tuple[str, ...] = ()
    """Holds the graph's own label, and those of its clusters."""


def check_size(nodes: int, edges: int) -> None:
    if nodes > MAX_NODES or edges > MAX_EDGES:
        raise BrokenGraph(f"over the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} edges for one graph")


def edge_ends(title: str, names: Container[str]) -> tuple[str, str]:
    """Return the two node names in an edge's title.

    Names may hold arrows and colons themselves, and ports may follow.
    """
    arrow = "->" if "->" in title else "--"
    first, _, second = title.partition(arrow)
    if first in names and second in names:
        return first, second
    parts = title.split(arrow, 16)
    if len(parts) < 2:
        raise BrokenGraph("an edge's title does not name two nodes")
    splits = [
        (_without_port(arrow.join(parts[:cut]), names), _without_port(arrow.join(parts[cut:]), names))
        for cut in range(1, len(parts))
    ]
    return max(splits, key=lambda ends: (ends[0] in names) + (ends[1] in names))


def _without_port(end: str, names: Container[str]) -> str:
    return next((name for cuts in (0, 1, 2) if (name := end.rsplit(":", cuts)[0]) in names), end.partition(":")[0])
