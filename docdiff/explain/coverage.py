"""Which relations a comparison could see. Gates pass only on those."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct, field

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.declarations import Declarations
from docdiff.explain.listed.reconcile import ListedRelations
from docdiff.explain.listed.subjects import changed_subjects
from docdiff.explain.testimony import RELATIONS_DRAWN, is_lone_root
from docdiff.identity.ids import EntityId, linked
from docdiff.identity.naming import class_word
from docdiff.model.finding import RELATION_KINDS, RelationKind
from docdiff.model.report import BlindSpot, Coverage
from docdiff.model.sides import AFTER


class Sight(Struct, frozen=True):
    unsure: Mapping[RelationKind, Collection[EntityId]] = field(default_factory=dict)
    """For each kind that the pages list: the entities whose relations of that kind may have changed unseen."""
    unplaced_pages: tuple[str, ...] = ()
    hides_bases: bool = False
    """A setting keeps the bases of classes off their pages, or out of their graphs."""


def sight_of(site: SiteComparison, pages: ListedRelations | None) -> Sight:
    if pages is None:
        return Sight()
    listed: dict[RelationKind, bool] = {
        "includes": all(pages.includes.are_shown),
        "inherits": pages.bases.are_needed and all(pages.bases.are_shown),
    }
    unsure = {
        kind: {subject for subject, change in pages.of_kind(kind).items() if not change.exhaustive}
        for kind, is_listed in listed.items()
        if is_listed
    }
    if "inherits" in unsure:
        # A base that has no page shows only in the picture.
        for diff in site.diffs:
            graph, change = diff.after, diff.change
            nameless = any(node.label is None for node in change.nodes_added)
            if graph and change.kind in ("class", "inheritance") and (nameless or change.status == "unknown"):
                unsure["inherits"].update(filter(None, [site.entities.subject_id(graph)]))
    hides_bases = (pages.bases.are_needed and not listed["inherits"]) or _has_empty_inheritance_graph(site)
    return Sight(unsure, tuple(sorted(_unplaced_pages(site))), hides_bases)


def _has_empty_inheritance_graph(site: SiteComparison) -> bool:
    graphs = (each.graph for diff in site.diffs for each in diff.sides if each.kind == "inheritance" and not each.stale)
    return any(graph and is_lone_root(graph) for graph in graphs)


def _with_unseen_bases(site: SiteComparison, code: Declarations) -> Iterator[BlindSpot]:
    """The classes whose listings show other bases than before. Their own pages need not have changed."""
    build, words = site.builds.after, code.classes_with_other_bases()
    for stem in sorted(build.catalog.pages) if words else ():
        page = build.generator.page_subject(stem, build.pages.get(stem))
        if page.role == "class" and page.name and class_word(page.name) in words:
            yield BlindSpot("inherits", page.name)


def _unplaced_pages(site: SiteComparison) -> Iterator[str]:
    """The hunks of a numbered page may show a new include or base, and too little to tell whose it is."""
    (before, after), entities = site.builds, site.entities
    if after.complete or (pages := after.generator.page_format) is None:
        return
    for stem in after.changed_pages:
        own, old, new = linked(after.generator.page_link(stem)), before.pages.get(stem), after.pages.get(stem)
        if new is None or not after.is_numbered(own) or (old and old.summary.digest == new.summary.digest):
            continue
        entity = after.entities.get(own)
        if entity and entity.role in ("file", "class") and entities.shared_id(own, AFTER) not in entities.obscure:
            continue
        if pages.settle(stem, new.summary).role in ("file", "listing", "class"):
            yield after.catalog.pages[stem].path


def _templates_like_instances(site: SiteComparison) -> set[EntityId]:
    """Where a patch hides a template's parameters, a new edge in the hierarchy may be its own or an instance's."""
    if site.complete:
        return set()
    found = set()
    for diff in site.diffs:
        if diff.after and diff.after.graph and diff.change.kind == "hierarchy":
            tails = {class_word(edge.tail) for edge in diff.change.edges_added if edge.tail}
            instances = (each for each in site.entities.ids(diff.after) if each and each.arguments)
            found |= {each.template for each in instances if class_word(site.name(each)) in tails}
    unknown = {each for each in found if site.entities.own_id(each, AFTER) not in site.builds.after.parameters}
    return unknown and unknown.intersection(changed_subjects(site, "class"))


def coverage_of(site: SiteComparison, sight: Sight, code: Declarations | None, cycles_searched: bool) -> Coverage:
    after = site.builds.after
    kinds = {graph.kind for graph in after.graphs.values()} | {f.meaning.kind for f in after.catalog.graphs.values()}
    shown = set(sight.unsure).union(*(RELATIONS_DRAWN.get(kind, ()) for kind in kinds if kind))
    derived = _templates_like_instances(site).union(sight.unsure.get("inherits", ()))
    unseen = _with_unseen_bases(site, code) if code and sight.hides_bases else ()
    unsure = {**sight.unsure, "inherits": derived}
    blind_spots = (
        BlindSpot(kind, site.name(subject))
        for kind, subjects in unsure.items()
        for subject in sorted(subjects)
        if site.entity_on(subject, AFTER)
    )
    return Coverage(
        tuple(kind for kind in RELATION_KINDS if kind in shown),
        tuple(sight.unsure),
        tuple(dict.fromkeys([*blind_spots, *unseen])),
        cycles_searched,
        sight.unplaced_pages,
    )
