"""Pairs the graphs of two builds by kind and subject. A path is only a hint."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.grouping import alike
from docdiff.inventory.graphs import SiteGraph
from docdiff.model.sides import AFTER, Sides

Pair = Sides[SiteGraph | None]
Key = Callable[[SiteGraph], Hashable]

_CLASS_KINDS = ("inheritance", "collaboration", "class")
_COMMON_NODE = 50
"""A node that more graphs than this share says nothing about which of them belong together."""


def pair_graphs(entities: EntityMap) -> list[Pair]:
    return _Pairing(entities).run()


class _Pairing:
    def __init__(self, entities: EntityMap) -> None:
        self._entities = entities
        # The legend is no graph of the project.
        self._everything = entities.builds.map(lambda build: [g for g in build.graphs.values() if g.kind != "legend"])
        self._old, self._new = ([graph for graph in graphs if graph.changed] for graphs in self._everything)
        self._pairs: list[Pair] = []

    def run(self) -> list[Pair]:
        for key in (
            self._live_subject,
            self._subject,
            self._hidden_title,
            self._same_content,
            self._anchor,
            self._function_name,
        ):
            self._pair_by(key)
        self._pair_by(self._class_subject, compatible=lambda old, new: "class" in (old.kind, new.kind))
        for live_only in (True, False):
            self._pair_by_overlap("hierarchy", 0.0, live_only)
        self._pair_by_overlap("plain", 0.5, live_only=False)
        self._pair_with_unchanged()
        self._pair_by(self._place, compatible=_no_better_than_path)
        return [*self._pairs, *(Sides(old, None) for old in self._old), *(Sides(None, new) for new in self._new)]

    def _subject(self, graph: SiteGraph) -> Hashable:
        if graph.subject:
            return graph.kind, self._entities.subject_id(graph)
        return None if graph.files.meaning.shifts else self._place(graph)

    def _live_subject(self, graph: SiteGraph) -> Hashable:
        return None if graph.stale else self._subject(graph)

    def _class_subject(self, graph: SiteGraph) -> Hashable:
        return self._entities.subject_id(graph) if graph.kind in _CLASS_KINDS else None

    @staticmethod
    def _hidden_title(site_graph: SiteGraph) -> Hashable:
        """Return a key for the two sides of hunks that hide the title, which is then the same on both."""
        graph = site_graph.graph
        if graph and graph.gaps and graph.title is None and graph.kind not in ("hierarchy", "plain"):
            return graph.kind, graph.gaps.edit
        return None

    @staticmethod
    def _same_content(graph: SiteGraph) -> Hashable:
        nameless = graph.subject is None or graph.graph is None
        return graph.files.blobs[graph.files.suffix] if nameless and not graph.stale else None

    @staticmethod
    def _anchor(graph: SiteGraph) -> Hashable:
        return (graph.kind, graph.subject.anchor) if graph.family == "function" and graph.subject else None

    def _function_name(self, graph: SiteGraph) -> Hashable:
        """Return a key by a function's name, since any edit of its signature changes the anchor."""
        if graph.family == "function" and graph.title:
            return graph.kind, self._entities.function_id(graph.title, graph.side)
        return None

    @staticmethod
    def _place(graph: SiteGraph) -> Hashable:
        return graph.files.name

    def _pair_by(self, key: Key, compatible: Callable[[SiteGraph, SiteGraph], bool] = lambda old, new: True) -> None:
        pairs: list[tuple[SiteGraph, SiteGraph]] = []
        for olds, news in alike(self._old, self._new, key):
            if len(olds) == len(news) == 1 or len(olds) * len(news) > _COMMON_NODE**2:
                pairs += zip(olds, news, strict=False)
            else:
                pairs += self._most_alike((old, new) for old in olds for new in news)
        self._take(pair for pair in pairs if compatible(*pair))

    def _pair_by_overlap(self, kind: str, least: float, live_only: bool) -> None:
        olds, news = (
            [graph for graph in graphs if graph.kind == kind and not (live_only and graph.stale)]
            for graphs in (self._old, self._new)
        )
        holders: dict[Hashable, list[SiteGraph]] = defaultdict(list)
        for old in olds if news else ():
            for node in self._nodes(old):
                holders[node].append(old)
        candidates = [
            (old, new)
            for new in (news if olds else ())
            for old in dict.fromkeys(
                old for node in self._nodes(new) if len(holders[node]) <= _COMMON_NODE for old in holders[node]
            )
        ]
        self._take(self._most_alike(pair for pair in candidates if not least or self._likeness(*pair) >= least))

    def _pair_with_unchanged(self) -> None:
        """Pair what is left with unchanged graphs of the same subject.

        A renumbered build that does not clean up leaves the old graph in place, beside its successor.
        """
        for side, unpaired in Sides(self._old, self._new).items():
            others = self._everything[side.other]
            kept = {self._subject(g): g for g in others if not g.changed and not g.stale and g.subject}
            found = [(graph, kept[key]) for graph in unpaired if (key := self._subject(graph)) in kept]
            self._take((partner, graph) if side is AFTER else (graph, partner) for graph, partner in found)

    def _most_alike(self, pairs: Iterable[tuple[SiteGraph, SiteGraph]]) -> list[tuple[SiteGraph, SiteGraph]]:
        def rank(pair: tuple[SiteGraph, SiteGraph]) -> tuple[object, ...]:
            old, new = pair
            return -self._likeness(old, new), old.files.name != new.files.name, old.files.stem, new.files.stem

        taken: set[SiteGraph] = set()
        chosen = []
        for pair in sorted(pairs, key=rank):
            if taken.isdisjoint(pair):
                taken.update(pair)
                chosen.append(pair)
        return chosen

    def _likeness(self, old: SiteGraph, new: SiteGraph) -> float:
        before, after = self._nodes(old), self._nodes(new)
        return len(before & after) / max(len(before | after), 1)

    def _nodes(self, site_graph: SiteGraph) -> set[Hashable]:
        if site_graph.graph is None:
            return set()
        nodes = site_graph.graph.nodes
        if site_graph.family == "function":
            return {node.label or node.href or "" for node in nodes}
        return {
            key
            for node, known in zip(nodes, self._entities.ids(site_graph), strict=True)
            if (key := known or node.hidden_key)
        }

    def _take(self, pairs: Iterable[tuple[SiteGraph, SiteGraph]]) -> None:
        found = list(pairs)
        if not found:
            return
        taken = {graph for pair in found for graph in pair}
        self._old = [graph for graph in self._old if graph not in taken]
        self._new = [graph for graph in self._new if graph not in taken]
        self._pairs += (Sides(*pair) for pair in found)


def _no_better_than_path(old: SiteGraph, new: SiteGraph) -> bool:
    """Tell whether two graphs that share a path may be the same graph."""
    if old.graph is None or new.graph is None or not (old.graph.whole and new.graph.whole):
        return old.files.meaning.shifts or old.graph is None or new.graph is None
    if old.kind == new.kind == "plain":
        return not old.files.meaning.numbered or old.title == new.title
    return old.subject is None and new.subject is None and old.kind != "hierarchy"
