"""Reads the routes of an image map's edges. The map outlines each as a thin polygon: out along one side, and back."""

import math

from docdiff.formats.figures import Figures, is_sane
from docdiff.formats.image_map import read_image_map
from docdiff.formats.marks import numbers
from docdiff.formats.markup import BrokenGraph
from docdiff.model.drawing import Figure
from docdiff.model.graph import POINTS_PER_PIXEL, Box, Edge, Graph

_LONGEST_GAP = 20.0
"""A line may end this many points from its node, which leaves room for an arrowhead."""

Point = tuple[float, float]


def read_routes(text: str, outline: Graph) -> Figures | None:
    """Return figures that hold each edge's route, or None if the map's polygons are not the edges of this outline."""
    try:
        areas = read_image_map(text).areas
        lines = [_middle_line(numbers(a.coords)) for a in areas if a.shape == "poly" and a.id.startswith("edge")]
    except (BrokenGraph, ValueError, OverflowError):
        return None
    if len(lines) != len(outline.edges):
        return None
    edges = [Figure(route=_route(line, edge, outline)) for line, edge in zip(lines, outline.edges, strict=True)]
    return Figures(Figure(), [Figure()] * len(outline.nodes), edges)


def _middle_line(values: list[float]) -> list[Point]:
    if len(values) < 8 or len(values) % 4 or not is_sane(values):
        return []
    corners = list(zip(values[::2], values[1::2], strict=True))
    pairs = zip(corners[: len(corners) // 2], reversed(corners), strict=False)
    return [((a[0] + b[0]) / 2 * POINTS_PER_PIXEL, (a[1] + b[1]) / 2 * POINTS_PER_PIXEL) for a, b in pairs]


def _route(line: list[Point], edge: Edge, outline: Graph) -> tuple[float, ...]:
    """Return a line's coordinates from the edge's tail to its head, or none if it does not join the two."""
    tail, head = outline.nodes[edge.tail].box, outline.nodes[edge.head].box
    if not (line and tail and head):
        return ()

    def gap(way: list[Point]) -> float:
        return max(_distance(way[0], tail), _distance(way[-1], head))

    way = min(line, line[::-1], key=gap)
    return tuple(round(value, 1) for point in way for value in point) if gap(way) <= _LONGEST_GAP else ()


def _distance(point: Point, box: Box) -> float:
    x, y = point
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))
