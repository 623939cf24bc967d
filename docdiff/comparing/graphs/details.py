"""Finds the changes to nodes and edges that stayed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Literal

from docdiff.comparing.graphs.identified import IdentifiedGraph
from docdiff.model.change import Detail
from docdiff.model.graph import Edge, Graph

_APPEARANCE = attrgetter("appearance")


def compare_details(before: IdentifiedGraph, after: IdentifiedGraph, partners: Mapping[int, int]) -> tuple[Detail, ...]:
    if not (before.graph.labelled and after.graph.labelled):
        return ()
    old, new = before.graph, after.graph
    captions = _came_and_went("caption", None, old.captions, new.captions) if old.witness == new.witness else ()
    return (*_of_nodes(before, after, partners), *_of_edges(old, new, partners), *captions)


def _came_and_went(
    kind: Literal["member", "caption"], node: str | None, old: Iterable[str], new: Iterable[str]
) -> Iterator[Detail]:
    had, has = Counter(old), Counter(new)
    yield from (Detail(kind, node, text, None) for text in (had - has).elements())
    yield from (Detail(kind, node, None, text) for text in (has - had).elements())


def _of_nodes(before: IdentifiedGraph, after: IdentifiedGraph, partners: Mapping[int, int]) -> Iterator[Detail]:
    for old_index, new_index in partners.items():
        old, new = before.graph.nodes[old_index], after.graph.nodes[new_index]
        if old.label != new.label:
            if old.label is not None and new.label is not None:
                yield Detail("label", new.label, old.label, new.label)
        elif old.href != new.href and not new.hidden_key and is_other_link(old.href, new.href, after):
            yield Detail("link", new.label, old.href, new.href)
        if old.members != new.members:
            yield from _came_and_went("member", new.label, old.members, new.members)
        if old.truncated != new.truncated and old.truncated is not None and new.truncated is not None:
            states = ("truncated", "complete") if old.truncated else ("complete", "truncated")
            yield Detail("truncation", new.label, *states)


def is_other_link(old: str | None, new: str | None, graph: IdentifiedGraph) -> bool:
    """Tell whether a node's new link counts as a change.

    A generator makes up the addresses of its own pages, and may give the same page another in the next build.
    """
    if old is None or new is None:
        return graph.graph.kind != "directory"
    is_made_up = graph.graph.kind != "plain" or graph.generator.subject_at(new).is_numbered
    return not is_made_up or "://" in old or "://" in new


def _of_edges(before: Graph, after: Graph, partners: Mapping[int, int]) -> Iterator[Detail]:
    if all(
        edge.style == "plain" and not edge.label and not edge.look for graph in (before, after) for edge in graph.edges
    ):
        return
    sides: dict[tuple[int | None, int | None], tuple[list[Edge], list[Edge]]] = defaultdict(lambda: ([], []))
    for edge in before.edges:
        sides[partners.get(edge.tail), partners.get(edge.head)][0].append(edge)
    for edge in after.edges:
        sides[edge.tail, edge.head][1].append(edge)
    for olds, news in sides.values():
        if len(olds) != len(news):
            continue
        for old, new in zip(sorted(olds, key=_APPEARANCE), sorted(news, key=_APPEARANCE), strict=True):
            tail, head = after.nodes[new.tail].label, after.nodes[new.head].label
            if old.style is None or new.style is None:
                continue
            if old.style != new.style:
                yield Detail("edge_style", tail, old.style, new.style, head)
            elif old.look != new.look:
                yield Detail("edge_style", tail, old.look, new.look, head)
            elif old.label != new.label:
                yield Detail("edge_label", tail, old.label, new.label, head)
