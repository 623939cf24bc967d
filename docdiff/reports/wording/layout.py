"""Where a node is, and how a picture shifted."""

from collections.abc import Iterator
from math import hypot
from statistics import median

from docdiff.model.change import GraphChange, NodeMove, NodeRef, Place
from docdiff.reports.wording.graph_contents import node_name
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Line, count, listed

_LARGEST_MOVES = 3


def where(place: Place | None, names: Names) -> Line:
    """Say where a node is, in words that follow its mention."""
    if place is None:
        return ()
    neighbours = [names.of(name) for name in place.neighbours]
    among: Line = (" between " if len(neighbours) > 1 else " with ", *listed(neighbours)) if neighbours else ()
    centre = f" ({place.x:,.0f} pt from the left, {place.y:,.0f} pt from the top)"
    return f", in row {place.row} of {place.rows}", *among, centre


def typical_shift(graph: GraphChange) -> float:
    """Return the median distance of the nodes that moved."""
    return median(hypot(move.dx, move.dy) for move in graph.nodes_moved)


def layout_phrase(graph: GraphChange) -> str:
    """Say how the layout changed, or nothing if no node moved."""
    if not (graph.layout and graph.nodes_moved):
        return ""
    rows = f"{graph.layout.changed_row:,}" if graph.layout.changed_row else "none"
    usual, largest = typical_shift(graph), graph.layout.largest_move
    how_far = f"typically by {usual:,.0f} pt and at most by" if round(usual) < round(largest) else "by"
    moved = count(len(graph.nodes_moved), "node")
    return f"the layout shifted: {moved} moved, {how_far} {largest:,.0f} pt; {rows} changed row"


def layout_lines(graph: GraphChange, names: Names) -> Iterator[Line]:
    for move in graph.nodes_moved[:_LARGEST_MOVES]:
        # A node that stood still while most others shifted counts as moved, but has no direction.
        if shift := _shift(move):
            yield node_name(NodeRef(move.id, move.label, move.href), names), f" moved {shift}"
    if layout := graph.layout:
        for number, what in ((layout.changed_row, "row"), (layout.changed_order, "order")):
            if number:
                yield (f"{count(number, 'node')} changed {what}",)
        if layout.size_before and layout.size_after and layout.size_before != layout.size_after:
            yield ("canvas {:.0f} × {:.0f} → {:.0f} × {:.0f} pt".format(*layout.size_before, *layout.size_after),)


def _shift(move: NodeMove) -> str:
    steps = (move.dx, "right" if move.dx > 0 else "left"), (move.dy, "down" if move.dy > 0 else "up")
    return " and ".join(f"{abs(step):,.0f} pt {direction}" for step, direction in steps if abs(step) > 0.5)
