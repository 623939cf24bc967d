"""Finds the functions of call graphs that came, went or were renamed. Only pages tell, as graphs need calls."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct

from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.grouping import unique_pairs
from docdiff.inventory.ids import EntityId, Way
from docdiff.inventory.names import leaf
from docdiff.model.sides import Side, Sides, for_each_side


class Function(Struct, frozen=True, eq=False):
    id: EntityId
    overload: EntityId
    """Names the first overload that a graph links to, by the id that it has in its own build."""
    owner: EntityId
    """Gives the shared id of what that overload's page documents."""
    neighbours: frozenset[tuple[Way, EntityId]]


class FunctionChanges(Struct, frozen=True):
    only_in: Sides[Sequence[Function]]
    renamed: Sequence[tuple[Function, Function]]


def compare_functions(entities: EntityMap) -> FunctionChanges:
    drawn = for_each_side(lambda side: _drawn(entities, side))
    alone = for_each_side(
        lambda side: _undocumented_elsewhere(
            (function for key, function in drawn[side].items() if key not in drawn[side.other]), entities, side
        )
    )
    renamed = unique_pairs(alone.before, alone.after, _surroundings)
    taken = {function for pair in renamed for function in pair}
    return FunctionChanges(alone.map(lambda functions: [f for f in functions if f not in taken]), renamed)


def _surroundings(function: Function) -> Hashable:
    return any(way == "in" for way, _ in function.neighbours) and (function.owner, function.neighbours)


def _drawn(entities: EntityMap, side: Side) -> dict[EntityId, Function]:
    build = entities.builds[side]
    if not any(head.functions for head in build.contents.heads.values()):
        return {}
    overloads: dict[EntityId, EntityId] = {}
    neighbours: dict[EntityId, set[tuple[Way, EntityId]]] = defaultdict(set)
    for site_graph in build.graphs.values():
        graph = site_graph.graph
        if graph is None or site_graph.family != "function" or site_graph.stale or not site_graph.changed:
            continue
        ids: dict[int, EntityId] = {}
        for index, node in enumerate(graph.nodes):
            overload = build.overload_at(site_graph, index)
            if overload and node.label:
                ids[index] = entities.function_id(node.label, side)
                overloads.setdefault(ids[index], overload)
        for edge in graph.edges:
            if edge.tail in ids and edge.head in ids and edge.tail != edge.head:
                neighbours[ids[edge.tail]].add(("out", ids[edge.head]))
                neighbours[ids[edge.head]].add(("in", ids[edge.tail]))
    return {
        key: Function(key, overload, entities.shared_id(overload.page, side), frozenset(neighbours[key]))
        for key, overload in overloads.items()
    }


def _undocumented_elsewhere(functions: Iterable[Function], entities: EntityMap, side: Side) -> list[Function]:
    """Return the functions that their own page describes, while its counterpart describes none of that name."""
    own, other = entities.builds[side], entities.builds[side.other]
    found = []
    for function in functions:
        counterpart, anchor = entities.entity(function.owner, side.other), function.overload.anchor
        page, other_page = (
            own.contents.head_of(function.overload.key),
            counterpart and other.contents.head_of(counterpart.id.link),
        )
        if page and other_page and other_page.embeds is not None and anchor in page.functions:
            names = {page.functions[anchor], leaf("function", function.id.key)}
            if names.isdisjoint(other_page.functions.values()):
                found.append(function)
    return found
