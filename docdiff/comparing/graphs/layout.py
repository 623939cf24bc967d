"""Measures how the nodes that stayed have moved."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import hypot

from docdiff.comparing.graphs.anonymous import ranks
from docdiff.model.change import Layout, NodeMove, Place
from docdiff.model.graph import Box, Graph

Centres = list[tuple[float, float]]


def compare_layout(
    before: Graph, after: Graph, partners: Mapping[int, int], threshold: float
) -> tuple[Layout | None, tuple[NodeMove, ...]]:
    """Return how the layout changed, and the nodes that moved. The layout is None if all kept their place and size."""
    placed = [
        (node, old_box, node.box)
        for old, new in partners.items()
        if (old_box := before.nodes[old].box) and (node := after.nodes[new]).box
    ]
    if _is_same_layout(before, after, ((old, new) for _, old, new in placed)):
        return None, ()
    olds, news = [_centre(box) for _, box, _ in placed], [_centre(box) for _, _, box in placed]
    dxs = [new[0] - old[0] for old, new in zip(olds, news, strict=True)]
    dys = [new[1] - old[1] for old, new in zip(olds, news, strict=True)]
    usual_dx, usual_dy = _median(dxs), _median(dys)
    moves = [
        NodeMove(node.id, node.label, node.href, round(dx, 2) + 0.0, round(dy, 2) + 0.0)
        for (node, _, _), dx, dy in zip(placed, dxs, dys, strict=True)
        if hypot(dx - usual_dx, dy - usual_dy) > threshold
    ]
    moves.sort(key=lambda move: (-hypot(move.dx, move.dy), move.id))
    all_visible = bool(placed) and not (after.gaps and after.gaps.hide_nodes)
    return Layout(
        before.size,
        after.size,
        round(len(moves) / len(placed), 3) if all_visible else None,
        round(hypot(moves[0].dx, moves[0].dy), 2) if moves else 0.0,
        *(_reordering(olds, news) if moves else (0, 0)),
    ), tuple(moves)


def places_of(graph: Graph, indexes: Collection[int]) -> dict[int, Place]:
    """Return the places of some nodes, as far as they can be told. Rows cannot be counted while a patch hides nodes."""
    boxes = {index: node.box for index, node in enumerate(graph.nodes) if node.box}
    if not indexes or (graph.gaps and graph.gaps.hide_nodes):
        return {}
    centres = [_centre(box) for box in boxes.values()]
    rows, positions = _rows_and_places(centres)
    named: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for position, row, index in sorted(zip(positions, rows, boxes, strict=True)):
        if label := graph.nodes[index].label:
            named[row].append((position, label))
    places, row_count = {}, len(set(rows))
    for index, (x, y), row, position in zip(boxes, centres, rows, positions, strict=True):
        if index in indexes:
            at = bisect_left(named[row], (position, ""))
            neighbours = tuple(label for _, label in named[row][max(at - 1, 0) : at + 1])
            places[index] = Place(row + 1, row_count, round(x, 2), round(y, 2), neighbours)
    return places


def _is_same_layout(before: Graph, after: Graph, boxes: Iterable[tuple[Box, Box]]) -> bool:
    if before.size and after.size and before.size != after.size:
        return False
    # A map rounds to pixels, and a zoomable SVG rounds its origin.
    slack = 0.02 if before.labelled == after.labelled else 1.6
    return all(old == new or max(abs(a - b) for a, b in zip(old, new, strict=True)) <= slack for old, new in boxes)


def _centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _median(values: list[float]) -> float:
    ordered, middle = sorted(values) or [0.0], len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2


def _reordering(olds: Centres, news: Centres) -> tuple[int, int]:
    """Count how many nodes changed row, and how few would have to move within their rows to restore the old order."""
    old_rows, old_places = _rows_and_places(olds)
    new_rows, new_places = _rows_and_places(news)
    stayed = sorted(
        (row, old, new)
        for row, new_row, old, new in zip(old_rows, new_rows, old_places, new_places, strict=True)
        if row == new_row
    )
    in_order: list[tuple[int, float]] = []
    for row, _, place in stayed:
        at = bisect_left(in_order, (row, place))
        in_order[at : at + 1] = [(row, place)]
    return len(olds) - len(stayed), len(stayed) - len(in_order)


def _rows_and_places(centres: Centres) -> tuple[list[int], list[float]]:
    """Return each node's row, and its position within that row.

    Rows run across the direction of the graph, which is the axis with fewer distinct positions.
    """
    xs, ys = [x for x, _ in centres], [y for _, y in centres]
    return (ranks(ys), xs) if len(set(ys)) <= len(set(xs)) else (ranks(xs), ys)
