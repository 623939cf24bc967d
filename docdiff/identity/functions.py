"""Functions that came, went or were renamed. Only pages can tell: a graph draws a function only while it has calls."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

from docdiff.generators.doxygen.names import link_of
from docdiff.identity.entity_map import EntityMap
from docdiff.identity.grouping import unique_pairs
from docdiff.identity.naming import leaf


@dataclass(eq=False)
class Function:
    name: str
    """As the after side would spell it."""
    page: str
    anchor: str
    neighbours: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class FunctionChanges:
    gone: list[Function]
    new: list[Function]
    renamed: list[tuple[Function, Function]]


def compare_functions(entities: EntityMap) -> FunctionChanges:
    """Also teaches the entity map the renames."""
    before, after = _drawn(entities, False), _drawn(entities, True)
    gone = _undocumented_elsewhere([f for name, f in before.items() if name not in after], entities, False)
    new = _undocumented_elsewhere([f for name, f in after.items() if name not in before], entities, True)

    def surroundings(is_after: bool, function: Function) -> Hashable:
        called = any(way == "in" for way, _ in function.neighbours)
        return called and (entities.link_id(function.page, is_after), frozenset(function.neighbours))

    renamed = unique_pairs(gone, new, partial(surroundings, False), partial(surroundings, True))
    if renamed:
        entities.renamed_functions |= {old.name: new.name for old, new in renamed}
        entities.forget_ids()
    taken = {function for pair in renamed for function in pair}
    return FunctionChanges([f for f in gone if f not in taken], [f for f in new if f not in taken], renamed)


def _drawn(entities: EntityMap, is_after: bool) -> dict[str, Function]:
    build = entities.side(is_after).build
    functions: dict[str, Function] = {}
    if not any(page and page.functions for page in build.pages.values()):
        return functions
    for site_graph in build.graphs.values():
        graph = site_graph.graph
        if graph is None or site_graph.family != "function" or site_graph.stale or not site_graph.changed:
            continue
        drawn: dict[int, Function] = {}
        for index, node in enumerate(graph.nodes):
            link = site_graph.subject if index == graph.root else node.href and link_of(node.href)
            if link and node.label:
                name, (page, _, anchor) = entities.current_name("function", node.label, is_after), link.partition("#")
                drawn[index] = functions.setdefault(name, Function(name, page, anchor))
        for edge in graph.edges:
            if edge.tail in drawn and edge.head in drawn and edge.tail != edge.head:
                drawn[edge.tail].neighbours.add(("out", drawn[edge.head].name))
                drawn[edge.head].neighbours.add(("in", drawn[edge.tail].name))
    return functions


def _undocumented_elsewhere(functions: list[Function], entities: EntityMap, is_after: bool) -> list[Function]:
    """Those that their own page documents, while its counterpart documents none of that name."""
    own, other = entities.side(is_after).build, entities.side(not is_after).build
    found = []
    for function in functions:
        counterpart = entities.entity(entities.link_id(function.page, is_after), not is_after)
        page, other_page = own.pages.get(function.page), counterpart and other.pages.get(counterpart.link)
        if page and other_page and other_page.embeds is not None and function.anchor in page.functions:
            names = {page.functions[function.anchor], leaf("function", function.name)}
            if names.isdisjoint(other_page.functions.values()):
                found.append(function)
    return found
