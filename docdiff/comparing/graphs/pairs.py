"""Turns each pair of a site's graphs into a change, with its paths, kind and subject."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.graphs.graph_diff import diff_graphs, unknown, whole_graph
from docdiff.comparing.graphs.identified import IdentifiedGraph
from docdiff.comparing.graphs.pair_diff import Difference, PairDiff
from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.graphs import Pair
from docdiff.formats.table import CHECKSUM, GRAPH_FORMATS, MAP, SVG
from docdiff.inventory.entities import NameSource
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import linked
from docdiff.model.change import QUIET, UNREAD, GraphChange
from docdiff.model.doubt import Doubt
from docdiff.model.graph import Graph, GraphFormat, Node, Unread
from docdiff.model.sides import SIDES, Side

_DETAIL: dict[GraphFormat, int] = {"map": 0, "page": 0, "hunks": 1, "dot": 1, "svg": 2}
"""Ranks the formats by how much they show of a graph."""


def diff_pairs(pairs: Iterable[Pair], entities: EntityMap, site: str, threshold: float) -> list[PairDiff]:
    differ = _Differ(entities, site, threshold)
    diffs = [PairDiff(pair, differ.difference(pair)) for pair in pairs]
    unsure = _unsure_numbers(diffs, entities)

    def judged(diff: PairDiff) -> PairDiff:
        graph = diff.sides[0]
        alone = diff.change.status in ("added", "removed") and graph.files.meaning.shifts
        if alone and _Numbering(graph.kind == "hierarchy", graph.side.other) in unsure:
            return PairDiff(diff.pair, unknown(differ.template(diff.pair), Doubt.RENUMBERED))
        return diff

    # A patch may hold an unzoomed copy alone. Unless that differs in substance, its graph simply did not change.
    kept = (d for d in diffs if d.change.status not in QUIET or not d.sides[0].files.meaning.unzoomed_copy)
    return sorted(map(judged, kept), key=lambda diff: (diff.change.path, diff.change.status))


class _Numbering(Struct, frozen=True):
    """Names one run of numbered files. The parts of the class hierarchy are numbered apart from all other graphs."""

    of_hierarchy: bool
    side: Side


def _unsure_numbers(diffs: list[PairDiff], entities: EntityMap) -> set[_Numbering]:
    """Return the runs whose files cannot be told apart. There, one that seems to come or go may only be renumbered."""
    if entities.matching.renumbered and not entities.builds.after.complete:
        # A graph's other number may be that of a leftover, which no patch shows.
        return {_Numbering(of_hierarchy, side) for of_hierarchy in (False, True) for side in SIDES}
    return {
        _Numbering(graph.kind == "hierarchy", graph.side)
        for diff in diffs
        if diff.change.status in UNREAD and diff.difference.doubt is not Doubt.NO_EDGES
        for graph in diff.sides
        if graph.files.meaning.shifts and (graph.subject is None or graph.kind == "plain")
    }


class _Differ(Struct, frozen=True, dict=True):
    entities: EntityMap
    site: str
    threshold: float

    def difference(self, pair: Pair) -> Difference:
        before, after = pair
        sides, template = [side for side in (after, before) if side], self.template(pair)
        same_source = bool(before and after and self._same_source(before, after))
        if before and after and _same_picture(before, after, same_source):
            nodes = range(len(before.graph.nodes) if before.graph else 0)
            return Difference(template, {index: index for index in nodes}, proved=True)
        if unread := [side.unread for side in sides if side.unread]:
            return _unread(template, unread, same_source)
        if not same_source and any(map(self._is_obscure, sides)):
            return unknown(template, Doubt.RENUMBERED)
        if before is None or after is None:
            return self._one_sided(sides[0], template)
        return self._two_sided(before, after, template, same_source)

    def _one_sided(self, graph: SiteGraph, template: GraphChange) -> Difference:
        if graph.files.lacks_picture and not self.entities.builds.after.complete:
            return unknown(template, Doubt.NO_PICTURE)
        only = self._identified(graph)
        if not only.graph.whole and graph.files.meaning.shifts:
            return unknown(template, Doubt.OTHER_GRAPH)
        return whole_graph(only, template)

    def _two_sided(self, before: SiteGraph, after: SiteGraph, template: GraphChange, same_source: bool) -> Difference:
        if before.subject and after.subject and not same_source and not self._may_be_same(before, after):
            return unknown(template, Doubt.OTHER_GRAPH)
        difference = diff_graphs(
            self._identified(before), self._identified(after), template, self.threshold, same_source
        )
        change = difference.change
        if (change.status, change.witness) == ("noise", "map") and not same_source and _same_blob(before, after, MAP):
            change = replace(change, status="unknown", note=Doubt.NOT_IN_MAP.value)
            return Difference(change, difference.partners, difference.proved, Doubt.NOT_IN_MAP)
        return difference

    def template(self, pair: Pair) -> GraphChange:
        """Return a change that says where the graph lives, and as yet that nothing happened to it."""
        before, after = pair
        sides = [side for side in (after, before) if side]
        first = next((side for side in sides if side.graph), sides[0])
        graphs = [side.graph for side in sides if side.graph]
        witnesses = [graph.witness for graph in graphs] or [GRAPH_FORMATS.get(first.files.suffix, "map")]
        return GraphChange(
            before.files.path if before else None,
            after.files.path if after else None,
            "noise",
            first.kind,
            self._subject(first),
            self.site,
            min(witnesses, key=_DETAIL.__getitem__),
            edges_known=all(graph.edges_known for graph in graphs),
            stale=all(side.stale for side in sides),
        )

    def _subject(self, site_graph: SiteGraph) -> str | None:
        graph, build = site_graph.graph, self.entities.builds[site_graph.side]
        if graph and site_graph.kind == "hierarchy":
            derived = {edge.tail for edge in graph.edges}
            return min((n.label for i, n in enumerate(graph.nodes) if n.label and i not in derived), default=None)
        if site_graph.kind == "plain" and not site_graph.files.meaning.numbered:
            # Such a title is mostly `G`. A map that was pasted without its file name may still name a source file.
            return site_graph.title if graph and not graph.labelled and "." in (site_graph.title or "") else None
        if site_graph.kind == "legend":
            return None
        if site_graph.title or not site_graph.subject:
            return site_graph.title
        entity = build.entities.get(site_graph.subject)
        return entity.name if entity else build.generator.subject_at(site_graph.subject.link).name

    @cached_property
    def _patch_holds_checksums(self) -> bool:
        build = self.entities.builds.after
        return not build.complete and any(CHECKSUM in files.blobs for files in build.catalog.graphs.values())

    def _same_source(self, before: SiteGraph, after: SiteGraph) -> bool:
        if CHECKSUM in before.files.blobs or CHECKSUM in after.files.blobs:
            return _same_blob(before, after, CHECKSUM)
        # A patch that holds other checksums would hold this one too, had it changed.
        return self._patch_holds_checksums and before.files.stem == after.files.stem and before.kind != "plain"

    def _may_be_same(self, before: SiteGraph, after: SiteGraph) -> bool:
        """Tell whether two sides may be one graph. Hunks that were paired only by their path may lie over another."""
        if before.graph and after.graph and before.graph.whole and after.graph.whole:
            return True
        return (
            before.title == after.title
            or self.entities.subject_id(before) == self.entities.subject_id(after)
            or not after.files.meaning.shifts
        )

    def _identified(self, graph: SiteGraph) -> IdentifiedGraph:
        entities, side = self.entities, graph.side
        generator = entities.builds[side].generator
        return IdentifiedGraph(
            self._named(graph), entities.ids(graph), generator, entities.respellings[side], entities.paths[side]
        )

    def _named(self, site_graph: SiteGraph) -> Graph:
        """Return a graph in which a node without a label has the name that the rest of the input gives its link."""
        graph = site_graph.graph
        assert graph
        # Hunks may hide a class's template arguments, which its link does not tell.
        if graph.witness in ("svg", "dot") or (graph.labelled and site_graph.family != "file"):
            return graph
        return replace(graph, nodes=tuple(self._named_node(node, site_graph.side) for node in graph.nodes))

    def _named_node(self, node: Node, side: Side) -> Node:
        if node.label is not None or node.href is None:
            return node
        build = self.entities.builds[side]
        target = build.generator.subject_at(node.href)
        entity = build.entities.get(linked(target.link))
        known = entity.name if entity and entity.source > NameSource.LINK else None
        return replace(node, label=known or target.name)

    def _is_obscure(self, site_graph: SiteGraph) -> bool:
        obscure, graph = self.entities.obscure, site_graph.graph
        if not obscure or graph is None:
            return False
        ids = self.entities.ids(site_graph)
        return any(node.label is None and key in obscure for node, key in zip(graph.nodes, ids, strict=True))


def _same_picture(before: SiteGraph, after: SiteGraph, same_source: bool) -> bool:
    """Tell whether only the graph's name changed, or a file of it that does not hold the picture."""
    suffix, image = after.files.suffix, after.files.image
    if suffix != before.files.suffix:
        return SVG not in (suffix, before.files.suffix) and image is not None and _same_blob(before, after, image)
    if not _same_blob(before, after, suffix):
        return False
    if suffix == SVG or (image and _same_blob(before, after, image)):
        return not (after.unread and after.unread.status == "unreadable")
    return same_source and image is None


def _unread(template: GraphChange, unread: list[Unread], same_source: bool) -> Difference:
    worst = max(unread, key=lambda each: each.status == "unreadable")
    if worst.status == "unknown" and same_source:
        return Difference(replace(template, status="layout", edges_known=False))
    one_sided = worst.status == "unknown" and not (template.before and template.after)
    change = replace(template, status=worst.status, exact=False, edges_known=False, note=worst.reason)
    if one_sided and template.kind not in ("plain", "hierarchy"):
        change = replace(change, status="added" if template.after else "removed")
    return Difference(change)


def _same_blob(before: SiteGraph, after: SiteGraph, suffix: str) -> bool:
    return suffix in before.files.blobs and before.files.blobs[suffix] == after.files.blobs.get(suffix)
