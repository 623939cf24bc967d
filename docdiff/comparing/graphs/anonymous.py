"""Pairs map areas that have neither label nor link, by their size, row and order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from docdiff.model.graph import POINTS_PER_PIXEL, Graph
from docdiff.model.patterns import regex

Surroundings = tuple[Mapping[int, Hashable], Mapping[int, Hashable]]

_NUMBER = regex(r"\d{1,9}")
_JITTER = [(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]


def match_anonymous(
    before: Graph,
    after: Graph,
    olds: Sequence[int],
    news: Sequence[int],
    partners: Mapping[int, int],
    surroundings: Surroundings | None,
) -> list[tuple[int, int]]:
    """Return pairs of old and new anonymous nodes, given the `partners` that are known already.

    Where edges are known, `surroundings` are equal for nodes with the same neighbours.
    """
    graphs = before, after
    orders = [_order(graph) for graph in graphs]
    sizes = [[_size(graph, index) for index in range(len(graph.nodes))] for graph in graphs]
    rows = [_rows(graph) for graph in graphs]
    found = dict(partners)
    free = set(news)
    anonymous = set(olds)

    def run(place: Callable[[int, int], Hashable], sized: bool, in_step: bool = False) -> None:
        """Give each old area the free one of its place and size that is nearest to where its turn would be."""
        waiting: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
        for new in sorted(free, key=orders[1].__getitem__):
            waiting[place(1, new), sizes[1][new] if sized else None].append((orders[1][new], new))
        drift = 0
        for old in sorted(range(len(before.nodes)), key=orders[0].__getitem__):
            if old in anonymous and old not in found:
                turn, (width, height) = orders[0][old] + drift, sizes[0][old]
                fits = [(width + dx, height + dy) for dx, dy in _JITTER] if sized else [None]
                queues = (waiting.get((place(0, old), size), []) for size in fits)
                if (taken := _take_nearest(queues, turn, in_step)) is not None:
                    found[old] = taken
                    free.remove(taken)
            if old in found:
                drift = orders[1][found[old]] - orders[0][old]

    def by_row(side: int, index: int) -> Hashable:
        return rows[side][index]

    places: list[Callable[[int, int], Hashable]] = [by_row, lambda side, index: None]
    if surroundings:
        places.insert(0, lambda side, index: surroundings[side][index])
    # Another font, Doxygen or Graphviz changes every box, and size then says nothing.
    resized = sum(not _same_size(sizes[0][old], sizes[1][new]) for old, new in partners.items())
    sizes_hold = resized * 4 <= len(partners) and _id_style(before) == _id_style(after)
    run(places[0], sizes_hold, in_step=True)
    for place in places:
        run(place, sizes_hold)
    return [(old, new) for old, new in found.items() if old not in partners]


def _take_nearest(queues: Iterable[list[tuple[int, int]]], turn: int, in_step: bool) -> int | None:
    """Remove and return the area whose turn is nearest, or with `in_step` only one that has this very turn.

    Each queue is sorted, and holds the turn and the index of some areas. An earlier queue wins a tie.
    """
    nearest = [
        (abs(queue[at][0] - turn), rank, at, queue)
        for rank, queue in enumerate(queues)
        for at in (bisect_left(queue, (turn, 0)) - 1, bisect_left(queue, (turn, 0)))
        if 0 <= at < len(queue)
    ]
    if not nearest:
        return None
    distance, _, at, queue = min(nearest)
    return None if in_step and distance else queue.pop(at)[1]


def _order(graph: Graph) -> list[int]:
    """Return each node's turn in Doxygen's walk.

    Its id counts that, while the file lists nodes as they are first used.
    """
    numbers = [int(number[0]) if (number := _NUMBER.search(node.id)) else 0 for node in graph.nodes]
    turns = {index: turn for turn, index in enumerate(sorted(range(len(numbers)), key=numbers.__getitem__))}
    return [turns[index] for index in range(len(numbers))]


def _id_style(graph: Graph) -> bool:
    return any(node.id.startswith("Node") for node in graph.nodes[:1])


def _size(graph: Graph, index: int) -> tuple[int, int]:
    left, top, right, bottom = graph.nodes[index].box or (0, 0, 0, 0)
    return round((right - left) / POINTS_PER_PIXEL), round((bottom - top) / POINTS_PER_PIXEL)


def _same_size(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def _rows(graph: Graph) -> list[int]:
    return ranks([(node.box[1] + node.box[3]) / 2 if node.box else 0.0 for node in graph.nodes])


def ranks(centres: Sequence[float]) -> list[int]:
    """Return for each centre the number of the row that it lies in, allowing for rounding."""
    row, previous, numbers = -1, float("-inf"), {}
    for centre in sorted(set(centres)):
        row += centre - previous > 2
        numbers[centre], previous = row, centre
    return [numbers[centre] for centre in centres]
