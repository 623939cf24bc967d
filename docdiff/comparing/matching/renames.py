"""Matches all entities of two builds. As a last resort, one with a new name is known by its neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from docdiff.comparing.matching.entities import Matching, match_by_names
from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.functions import FunctionChanges, compare_functions
from docdiff.comparing.matching.grouping import unique_pairs
from docdiff.comparing.matching.namesakes import without_unlike_namesakes
from docdiff.inventory.entities import Entity
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import EntityId, Way
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import plain_leaf
from docdiff.inventory.opening import Opened
from docdiff.model.graph import Graph
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side

_SIMILAR_NAMES = 0.5
_TELLING_NEIGHBOURS = 4
_RENAMABLE = ("file", "class")
_FEW_NEIGHBOURS = "a few shared neighbours are all that links the two names"

Neighbours = frozenset[tuple[Way, EntityId]]


def match_entities(opened: Opened) -> tuple[EntityMap, FunctionChanges]:
    entities = EntityMap(match_by_names(opened))
    # A rename is the last resort, and each one found can make the neighbours of another agree.
    while _may_hold_renames(entities.matching) and (matching := _with_renames(entities)) is not entities.matching:
        entities = EntityMap(matching)
    if (matching := without_unlike_namesakes(entities.matching)) is not entities.matching:
        entities = EntityMap(matching)
    functions = compare_functions(entities)
    if functions.renamed:
        entities = replace(entities, renamed_functions={old.id.key: new.id.key for old, new in functions.renamed})
    return entities, functions


def _may_hold_renames(matching: Matching) -> bool:
    gone, new = ({entity.role for entity in matching.only_in(side)} for side in SIDES)
    return not (gone & new).isdisjoint(_RENAMABLE)


def _with_renames(entities: EntityMap) -> Matching:
    """Match the entities that have the same neighbours.

    Swapping a header or base for an unrelated one also keeps a neighbour, so the names have a say.
    """
    matching, old_neighbours = entities.matching, _neighbours(entities, BEFORE)
    gone, new = matching.only_in(BEFORE), matching.only_in(AFTER)
    renames, guessed = [], []
    pairs = unique_pairs(gone, new, old_neighbours, _neighbours(entities, AFTER))
    unlinked = entities.builds.map(lambda build: _unlinked_classes(build) if pairs else set())
    for old, successor in pairs:
        if old.name in unlinked.after or successor.name in unlinked.before:
            continue  # It only lost or gained its page.
        words = [plain_leaf(entity.role, entity.name).partition(".")[0] for entity in (old, successor)]
        shared = len(old_neighbours(old))
        if SequenceMatcher(None, words[0], words[1]).ratio() >= _SIMILAR_NAMES or shared >= _TELLING_NEIGHBOURS:
            renames.append((old, successor))
        elif shared > 1:
            renames.append((old, successor))
            guessed.append((old, successor))
    return matching.with_matches(renames).with_doubt(guessed, _FEW_NEIGHBOURS)


def _unlinked_classes(build: Inventory) -> set[str | None]:
    graphs = (each.graph for each in build.graphs.values() if each.graph and each.family == "class" and not each.stale)
    return {node.label for graph in graphs if graph.edges for node in graph.nodes if not node.href}


def _neighbours(entities: EntityMap, side: Side) -> Callable[[Entity], Neighbours]:
    """Return a function that gives an entity's neighbours, if at least one of them points to it."""
    matching = entities.matching
    renamable = (e for e in matching.only_in(side) if e.role in _RENAMABLE and matching.is_likely(e, side))
    wanted = {entities.shared_id(entity.id, side) for entity in renamable}
    found: dict[EntityId, set[tuple[Way, EntityId]]] = defaultdict(set)
    for site_graph, graph in _changed_graphs_with(wanted, entities, side):
        ids = entities.ids(site_graph)
        for edge in graph.edges:
            tail, head = ids[edge.tail], ids[edge.head]
            if tail and head and tail != head and edge.style != "template":
                if tail in wanted:
                    found[tail].add(("out", head))
                if head in wanted:
                    found[head].add(("in", tail))

    def of(entity: Entity) -> Neighbours:
        neighbours = found[entities.shared_id(entity.id, side)]
        return frozenset(neighbours if any(way == "in" for way, _ in neighbours) else ())

    return of


def _changed_graphs_with(wanted: set[EntityId], entities: EntityMap, side: Side) -> Iterator[tuple[SiteGraph, Graph]]:
    """Yield the changed graphs of one side that may draw a relation of some entities, each with its outline."""
    own_links = {own.link for shared in wanted if (own := entities.own_id(shared, side))}
    own_links |= {alias.link for alias, own in entities.matching.aliases[side].items() if own.link in own_links}
    build = entities.builds[side]
    subject_at = build.generator.subject_at
    for site_graph in build.graphs.values():
        if (graph := site_graph.graph) and graph.edges and site_graph.changed and not site_graph.stale:
            is_root = site_graph.subject is not None and site_graph.subject.link in own_links
            if is_root or not own_links.isdisjoint([subject_at(node.href).link for node in graph.nodes if node.href]):
                yield site_graph, graph
