"""Tells which changes of relations a comparison could see. Gates pass only on those."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct

from docdiff.comparing.code.witness import Witness
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.doubts import repeats_title
from docdiff.comparing.relations.candidates import LISTED_KINDS, Relations
from docdiff.comparing.relations.facts import Fact, ListKey, RelationChange
from docdiff.comparing.relations.known import Listed
from docdiff.inventory.fragment import Extent
from docdiff.inventory.graphs import RELATIONS_DRAWN
from docdiff.inventory.ids import EntityId, linked
from docdiff.inventory.names import class_word
from docdiff.languages.names import scope_of
from docdiff.model.finding import RELATION_KINDS, RelationKind
from docdiff.model.report import UNNAMED_CLASS, BlindSpot, Coverage
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side


class Sight(Struct, frozen=True):
    unsure: Mapping[RelationKind, Collection[EntityId]]
    """Gives, for each kind that the pages list, the entities whose relations of that kind may have changed unseen."""
    unlisted_classes: Collection[EntityId] = ()
    """Holds the classes whose pages changed, in a site that shows bases nowhere although it has some."""
    without_entity: Collection[str] = ()
    """Names the classes whose bases may differ, where only the hunks of a listing or an index hint at that."""


def sight_of(relations: Relations, changes: Sequence[RelationChange], witnesses: Sequence[Witness]) -> Sight:
    site = relations.site
    traits = [build.traits for build in site.builds] if site.reads_pages else []
    kinds = [kind for kind in LISTED_KINDS.values() if not all(kind in each.drawn for each in traits)]
    listed = [kind for kind in kinds if all(kind in each.listed | each.drawn for each in traits)]
    open_keys = _unseen_lists(relations, kinds, witnesses)
    unsure = {kind: {key.entity for key in open_keys if key.kind == kind} for kind in kinds}
    unlisted = () if "inherits" in listed else unsure.get("inherits", ())
    told = [*unsure.get("inherits", ()), *(each.fact.subject for each in changes if each.fact.kind == "inherits")]
    edited = {name or UNNAMED_CLASS for each in witnesses if each.hunks for name in each.hunks.with_other_bases}
    untold = sorted(edited.difference(class_word(site.name(each)) for each in told)) if edited else []
    if "inherits" in kinds and "inherits" not in listed and not unlisted and _only_an_index_tells(site, witnesses):
        untold.append(UNNAMED_CLASS)
    return Sight({kind: unsure[kind] for kind in listed}, unlisted, untold)


def _only_an_index_tells(site: SiteComparison, witnesses: Sequence[Witness]) -> bool:
    """Tell whether an index with content of its own changed, as the hierarchy has, while no code is at hand."""
    has_code = site.builds.after.catalog.listings or any(each.evidence == "source" for each in witnesses)
    indexes = (pair for pair in site.pages if pair.role == "index" and pair.pages[0].head.digest)
    return not has_code and not all(pair.says_the_same for pair in indexes)


def _unseen_lists(relations: Relations, kinds: Collection[RelationKind], witnesses: Sequence[Witness]) -> list[ListKey]:
    """Return the lists of relations that may have changed, and that neither the site nor the code shows in full."""
    site = relations.site
    blind = {key for key in relations.relisted if key.kind in kinds and not _is_seen(key, relations)}
    blind |= {ListKey("inherits", "out", each) for each in _with_nameless_relatives(site)}
    return [key for key in blind if key.kind != "inherits" or not _is_in_code(key.entity, site, witnesses)]


def _is_seen(key: ListKey, relations: Relations) -> bool:
    """Tell whether one sort of unit lists these relations in full, on each side that has the entity."""
    sides = [side for side in SIDES if relations.site.entities.entity(key.entity, side)] or list(SIDES)
    drawn = [side for side in sides if key.kind == "inherits" and relations.known[side].knows_all(key.kind, key.entity)]
    for origin in ("page", "listing"):
        lists = {
            side: relations.known[side].listed(key.kind, key.entity).get(origin) for side in sides if side not in drawn
        }
        full = {side: each for side, each in lists.items() if each and each.extent >= Extent.LINKED}
        edits = {each.edit for each in full.values()}
        if len(full) == len(lists) and (edits <= {None} or (len(edits) == 1 and len(full) == 2)):
            return key.kind == "includes" or not _may_be_other_bases(key.entity, full, relations)
    return False


def _may_be_other_bases(subject: EntityId, lists: Mapping[Side, Listed], relations: Relations) -> bool:
    """Tell whether a class that may be a direct base is on one side's list only."""
    for side, own in lists.items():
        known, other = relations.known[side], lists.get(side.other)
        unclear = own.possible - (
            other.spellings.keys() if other else relations.known[side.other].targets("inherits", subject)
        )
        if any(not known.holds(Fact("inherits", each, subject)) for each in unclear):
            return True
    return False


def _with_nameless_relatives(site: SiteComparison) -> Iterator[EntityId]:
    """Yield the classes whose pictures changed in what their maps do not name, as a base without a page does."""
    for diff in site.diffs:
        change = diff.change
        if change.kind in ("class", "inheritance") and not change.edges_known and not change.stale:
            nodes = (*change.nodes_added, *change.nodes_removed)
            is_blank = change.status in ("added", "removed") and not any(node.href for node in nodes)
            if is_blank or change.status == "unknown" or any(node.label is None for node in nodes):
                yield from filter(None, [site.entities.subject_id(diff.sides[-1])])


def _is_in_code(subject: EntityId, site: SiteComparison, witnesses: Sequence[Witness]) -> bool:
    """Tell whether a witness has the class wherever the builds do. Other bases are then found in the code."""
    sides = [side for side in SIDES if site.entities.entity(subject, side)]
    for witness in witnesses:
        for side in sides if len(sides) == 2 and not witness.is_same else ():
            code = witness.code[side]
            code.read(path for name in site.files_of(subject, side) for path in code.files_named(name))
        found = (witness.code[side].find_class(scope_of(site.name_on(subject, side))) for side in sides)
        if witness.is_same or (len(sides) == 2 and all(found)):
            return True
    return False


def _unplaced_pages(site: SiteComparison) -> Iterator[str]:
    """Yield the numbered pages whose hunks may show a new include or base, and too little to tell whose it is."""
    after = site.builds.after
    for pair in site.pages if site.reads_pages and not site.complete else ():
        page = pair.sides.after
        if page and page.head.role in ("file", "listing", "class") and not pair.says_the_same:
            own = linked(page.unit.link)
            entity = after.entities.get(own)
            is_placed = entity and entity.role in LISTED_KINDS and site.subject_of(page) not in site.entities.obscure
            if after.is_numbered(own) and not is_placed:
                yield page.unit.path


def _edited_namesakes(site: SiteComparison) -> list[str]:
    """Return the titles that several numbered files share, if their pages say something new. No match is sure there."""
    said: dict[str, Counter[bytes | None]] = defaultdict(Counter)
    for page in (page for pair in site.pages if pair.role in ("file", "listing") for page in pair.pages):
        if page.head.name and site.builds[page.side].is_numbered(linked(page.unit.link)):
            said[page.head.name][page.head.digest] += 1 if page.side is AFTER else -1
    edited = (name for name, balance in said.items() if any(balance.values()))
    return sorted(name for name in edited if any(repeats_title(name, build) for build in site.builds))


def _templates_like_instances(relations: Relations) -> set[EntityId]:
    """Return the templates whose parameters a patch hides, and that have an instance with a new edge in the hierarchy.

    That edge may be the template's own.
    """
    site, found = relations.site, set()
    for diff in site.diffs if not site.complete else ():
        if diff.after and diff.after.graph and diff.change.kind == "hierarchy":
            tails = {class_word(edge.tail) for edge in diff.change.edges_added if edge.tail}
            instances = (each for each in site.entities.ids(diff.after) if each and each.arguments)
            found |= {each.template for each in instances if class_word(site.name(each)) in tails}
    parameters = site.builds.after.entities.parameters
    return {
        key.entity
        for key in relations.relisted
        if key.entity in found and site.entities.own_id(key.entity, AFTER) not in parameters
    }


def coverage_of(relations: Relations, sight: Sight, cycles_searched: bool) -> Coverage:
    site, after = relations.site, relations.site.builds.after
    kinds = {graph.kind for graph in after.graphs.values()} | {f.meaning.kind for f in after.catalog.graphs.values()}
    shown = set(sight.unsure).union(*(RELATIONS_DRAWN.get(kind, ()) for kind in kinds if kind))
    derived = _templates_like_instances(relations).union(sight.unsure.get("inherits", ()), sight.unlisted_classes)
    blind_spots = (
        BlindSpot(kind, site.name(subject), is_new=site.entities.entity(subject, BEFORE) is None)
        for kind, subjects in {**sight.unsure, "inherits": derived}.items()
        for subject in sorted(subjects)
        if site.entities.entity(subject, AFTER)
    )
    named_only = (
        *(BlindSpot("inherits", name) for name in sight.without_entity),
        *(BlindSpot("includes", name) for name in _edited_namesakes(site)),
    )
    return Coverage(
        tuple(kind for kind in RELATION_KINDS if kind in shown),
        tuple(sight.unsure),
        tuple(dict.fromkeys([*blind_spots, *named_only])),
        cycles_searched,
        tuple(sorted(_unplaced_pages(site))),
    )
