"""From two settled builds to the entity map."""

from collections import defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher

from msgspec.structs import replace

from docdiff.identity.build import Entity, SiteGraph
from docdiff.identity.entity_map import EntityMap
from docdiff.identity.functions import FunctionChanges, compare_functions
from docdiff.identity.grouping import Way, unique_pairs
from docdiff.identity.ids import EntityId
from docdiff.identity.matching import Matching, match_entities
from docdiff.identity.naming import plain_leaf
from docdiff.identity.settle import Settled
from docdiff.model.graph import Graph
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side

_SIMILAR_NAMES = 0.5
_TELLING_NEIGHBOURS = 4
_RENAMABLE = ("file", "class")

Neighbours = frozenset[tuple[Way, EntityId]]


def identify(settled: Settled) -> tuple[EntityMap, FunctionChanges]:
    entities = EntityMap(match_entities(settled))
    # A rename is the last resort, and each one found can make the neighbours of another agree.
    while _may_hold_renames(entities.matching) and (matching := _with_renames(entities)) is not entities.matching:
        entities = EntityMap(matching)
    functions = compare_functions(entities)
    if functions.renamed:
        entities = replace(entities, renamed_functions={old.id.key: new.id.key for old, new in functions.renamed})
    return entities, functions


def _may_hold_renames(matching: Matching) -> bool:
    gone, new = ({entity.role for entity in matching.only_in(side)} for side in SIDES)
    return not (gone & new).isdisjoint(_RENAMABLE)


def _with_renames(entities: EntityMap) -> Matching:
    """Swapping a header or base for an unrelated one also keeps a neighbour, so the names have a say."""
    matching, old_neighbours = entities.matching, _neighbours(entities, BEFORE)
    gone, new = matching.only_in(BEFORE), matching.only_in(AFTER)
    renames, guessed = [], []
    for old, successor in unique_pairs(gone, new, old_neighbours, _neighbours(entities, AFTER)):
        words = [plain_leaf(entity.role, entity.name).partition(".")[0] for entity in (old, successor)]
        shared = len(old_neighbours(old))
        if SequenceMatcher(None, words[0], words[1]).ratio() >= _SIMILAR_NAMES or shared >= _TELLING_NEIGHBOURS:
            renames.append((old, successor))
        elif shared > 1:
            renames.append((old, successor))
            guessed.append(successor.id)
    return matching.with_matches(renames, guessed)


def _neighbours(entities: EntityMap, side: Side) -> Callable[[Entity], Neighbours]:
    """Gives an entity's neighbours, if at least one of them points to it."""
    matching = entities.matching
    renamable = (e for e in matching.only_in(side) if e.role in _RENAMABLE and matching.is_likely(e, side))
    wanted = {entities.shared_id(entity.id, side) for entity in renamable}
    own_links = {own.link for shared in wanted if (own := entities.own_id(shared, side))}
    own_links |= {alias.link for alias, own in matching.aliases[side].items() if own.link in own_links}
    link_of = entities.builds[side].generator.links.of

    def may_draw_one(site_graph: SiteGraph, graph: Graph) -> bool:
        is_root = site_graph.subject is not None and site_graph.subject.link in own_links
        return is_root or any(link_of(node.href) in own_links for node in graph.nodes if node.href)

    found: dict[EntityId, set[tuple[Way, EntityId]]] = defaultdict(set)
    for site_graph in entities.builds[side].graphs.values():
        if (
            site_graph.graph
            and site_graph.changed
            and not site_graph.stale
            and may_draw_one(site_graph, site_graph.graph)
        ):
            ids = entities.ids(site_graph)
            for edge in site_graph.graph.edges:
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
