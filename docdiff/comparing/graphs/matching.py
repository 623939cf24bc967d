"""Matches the nodes of two graphs: by entity, then label, then neighbours, and anonymous areas by size and order."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import partial

from msgspec import Struct

from docdiff.comparing.graphs.anonymous import match_anonymous
from docdiff.comparing.graphs.identified import IdentifiedGraph
from docdiff.comparing.matching.grouping import alike

_DEEPEST_VIEW = 24
"""A difference may lie this many steps away and still tell two nodes apart. The bound keeps time linear."""


class NodeMatching(Struct, frozen=True):
    partners: dict[int, int]
    """Maps a node's index before to its index after."""
    guessed: bool = False
    """Some nodes have neither label nor link, so that their pairing is likely but not proved."""


def match_nodes(before: IdentifiedGraph, after: IdentifiedGraph) -> NodeMatching:
    if before.graph.gaps is None:
        places = {entity_id: index for index, entity_id in enumerate(after.ids)}
        if len(places) == len(after.ids) == len(before.ids) and None not in places and places.keys() == set(before.ids):
            return NodeMatching({index: places[entity_id] for index, entity_id in enumerate(before.ids)})
    return _Matcher(before, after).run()


Key = Callable[[IdentifiedGraph, int], Hashable]


class _Matcher:
    def __init__(self, before: IdentifiedGraph, after: IdentifiedGraph) -> None:
        self._sides = before, after
        self._partners: dict[int, int] = {}
        self._taken: set[int] = set()

    def run(self) -> NodeMatching:
        before, after = self._sides
        keys: list[Key] = [_entity, IdentifiedGraph.current_label]
        if before.graph.gaps:
            keys.insert(0, lambda side, index: side.graph.nodes[index].hidden_key or None)
        if not (before.graph.labelled and after.graph.labelled):
            keys.append(IdentifiedGraph.link)
        if before.graph.kind == "plain":
            keys.append(_chosen_name)
        if before.graph.root is not None and after.graph.root is not None:
            roots = before.ids[before.graph.root], after.ids[after.graph.root]
            if roots[0] == roots[1] or None in roots or before.graph.kind in ("call", "caller"):
                self._pair(before.graph.root, after.graph.root)
        for key in keys:
            self._match_by(key)
        return NodeMatching(self._partners, self._match_anonymous())

    def _pair(self, old: int, new: int) -> None:
        self._partners[old] = new
        self._taken.add(new)

    def _free(self) -> tuple[list[int], list[int]]:
        before, after = self._sides
        return (
            [index for index in range(len(before.ids)) if index not in self._partners],
            [index for index in range(len(after.ids)) if index not in self._taken],
        )

    def _groups(self, key: Key, olds: Iterable[int], news: Iterable[int]) -> list[tuple[list[int], list[int]]]:
        return alike(olds, news, partial(key, self._sides[0]), partial(key, self._sides[1]))

    def _match_by(self, key: Key) -> None:
        olds, news = self._free()
        if not olds or not news:
            return
        before, after = self._sides
        tied: tuple[list[int], list[int]] = [], []
        for group in self._groups(key, olds, news):
            if len(group[0]) > 1 or len(group[1]) > 1:
                tied[0].extend(group[0])
                tied[1].extend(group[1])
                continue
            old_path, new_path = before.path(group[0][0]), after.path(group[1][0])
            if key is not IdentifiedGraph.current_label or not old_path or not new_path or old_path == new_path:
                self._pair(group[0][0], group[1][0])
        if tied[0]:
            self._break_ties(key, *tied)

    def _break_ties(self, key: Key, olds: list[int], news: list[int]) -> None:
        """Pair the nodes that share a key by their surroundings, trying the more telling views first."""
        colours = self._colours(key)

        def with_colour(depth: int) -> Key:
            return lambda side, index: (key(side, index), colours[depth][side is self._sides[1]][index])

        def with_label(side: IdentifiedGraph, index: int) -> Hashable:
            return key(side, index), side.graph.nodes[index].label, side.link(index)

        deepest = len(colours) - 1
        for refined in (with_label, *map(with_colour, range(deepest, 0, -1))):
            for group in self._groups(refined, *self._still_free(olds, news)):
                if len(group[0]) == len(group[1]) == 1:
                    self._pair(group[0][0], group[1][0])
        for refined in (with_colour(deepest), with_colour(1), key):
            self._spread(refined, olds, news)

    def _still_free(self, olds: list[int], news: list[int]) -> tuple[list[int], list[int]]:
        return [old for old in olds if old not in self._partners], [new for new in news if new not in self._taken]

    def _spread(self, key: Key, olds: list[int], news: list[int]) -> None:
        """Pair nodes outwards from those that are paired. Where nothing tells nodes apart, choose a pair and go on."""
        before, after = self._sides
        tied = set(olds), set(news)
        pairs = deque(self._partners.items())
        choices = [self._in_drawn_order(group) for group in self._groups(key, *self._still_free(olds, news))]
        while pairs or choices:
            if pairs:
                old, new = pairs.popleft()
                for outgoing in (True, False):
                    near_old = {n for way, n in before.neighbours[old] if way == outgoing and n in tied[0]}
                    near_new = {n for way, n in after.neighbours[new] if way == outgoing and n in tied[1]}
                    for group in self._groups(key, *self._still_free(sorted(near_old), sorted(near_new))):
                        if len(group[0]) == len(group[1]) == 1:
                            self._pair(group[0][0], group[1][0])
                            pairs.append((group[0][0], group[1][0]))
                        else:
                            choices.append(self._in_drawn_order(group))
                continue
            left, right = choices[-1]
            while left and left[-1] in self._partners:
                left.pop()
            while right and right[-1] in self._taken:
                right.pop()
            if left and right:
                self._pair(left[-1], right[-1])
                pairs.append((left[-1], right[-1]))
            else:
                choices.pop()

    def _in_drawn_order(self, group: tuple[list[int], list[int]]) -> tuple[list[int], list[int]]:
        """Sort both sides of a group so that the node drawn first comes last, to be taken from the end."""
        before, after = self._sides
        return (
            sorted(group[0], key=lambda index: _position(before, index), reverse=True),
            sorted(group[1], key=lambda index: _position(after, index), reverse=True),
        )

    def _colours(self, key: Key) -> list[list[list[int]]]:
        """Return a number for each depth, side and node. It is equal where the surroundings are equal to that depth."""
        palette: dict[Hashable, int] = {}
        numbers = self._partners, {new: new for new in self._taken}
        rounds = [
            [
                [
                    palette.setdefault((pairs.get(i), i in pairs or key(side, i)), len(palette))
                    for i in range(len(side.ids))
                ]
                for side, pairs in zip(self._sides, numbers, strict=True)
            ]
        ]
        while len(rounds) < 2 or (len(rounds) <= _DEEPEST_VIEW and _variety(rounds[-1]) > _variety(rounds[-2])):
            rounds.append(
                [
                    [
                        palette.setdefault((colour, *sorted((way, colours[n]) for way, n in around)), len(palette))
                        for colour, around in zip(colours, side.neighbours, strict=True)
                    ]
                    for side, colours in zip(self._sides, rounds[-1], strict=True)
                ]
            )
        return rounds

    def _match_anonymous(self) -> bool:
        """Pair a map's unlinked areas with each other or an SVG's unlinked nodes, and tell whether there were any."""
        before, after = self._sides
        free = self._free()
        if not any(
            side.ids[index] is None for side, indexes in zip(self._sides, free, strict=True) for index in indexes
        ):
            return False
        olds, news = (
            [index for index in indexes if side.graph.nodes[index].href is None or side.ids[index] is None]
            for side, indexes in zip(self._sides, free, strict=True)
        )
        surroundings = None
        if before.graph.edges_known and after.graph.edges_known:
            surroundings = (
                {i: frozenset((way, self._partners.get(n)) for way, n in before.neighbours[i]) for i in olds},
                {i: frozenset((way, n if n in self._taken else None) for way, n in after.neighbours[i]) for i in news},
            )
        for old, new in match_anonymous(before.graph, after.graph, olds, news, self._partners, surroundings):
            self._pair(old, new)
        return True


def _variety(colours: list[list[int]]) -> int:
    return len(set().union(*colours))


def _entity(side: IdentifiedGraph, index: int) -> Hashable:
    return side.ids[index]


def _chosen_name(side: IdentifiedGraph, index: int) -> Hashable:
    """Return the name that an author gave a node, which lasts while its label changes.

    One that ends in a number is only a counter.
    """
    name = side.graph.nodes[index].name
    return name if name and not name[-1].isdigit() else None


def _position(side: IdentifiedGraph, index: int) -> tuple[float, ...]:
    box = side.graph.nodes[index].box
    return (box[1], box[0]) if box else ()
