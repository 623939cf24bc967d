"""A pair of graphs in their site to a change, with its paths, kind and subject."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from docdiff.diffing.graph_diff import NO_EDGES, Difference, diff_graphs, whole_graph
from docdiff.diffing.matching import Side
from docdiff.diffing.proof import OTHER_GRAPH
from docdiff.generators.doxygen.names import is_renumbered, is_short, link_of, name_from_link
from docdiff.identity.build import SiteGraph
from docdiff.identity.entities import NameSource
from docdiff.identity.entity_map import EntityMap
from docdiff.identity.pairing import Pair
from docdiff.model.change import UNREAD, GraphChange
from docdiff.model.graph import Graph, Node, Unread

_NOT_IN_MAP = "a colour or name may have changed, which the image map would not show"
RENUMBERED = "files were renumbered, and too little is visible to tell which is which"


@dataclass(eq=False, slots=True)
class PairDiff:
    before: SiteGraph | None
    after: SiteGraph | None
    difference: Difference

    @property
    def change(self) -> GraphChange:
        return self.difference.change

    @property
    def sides(self) -> list[SiteGraph]:
        return [side for side in (self.before, self.after) if side]


class PairDiffer:
    def __init__(self, entities: EntityMap, site: str, threshold: float) -> None:
        self._entities = entities
        self._site = site
        self._threshold = threshold
        build = entities.after.build
        self._absent_checksum_is_unchanged = not build.complete and any(
            ".md5" in files.blobs for files in build.catalog.graphs.values()
        )

    def diff_all(self, pairs: Iterable[Pair]) -> list[PairDiff]:
        diffs = [PairDiff(before, after, self._difference(before, after)) for before, after in pairs]
        # Where numbered files cannot be told apart, one that seems to come or go may only have a new number.
        obscure = {
            (side.kind == "hierarchy", side.is_after)
            for diff in diffs
            if diff.change.status in UNREAD and diff.change.note != NO_EDGES
            for side in diff.sides
            if is_renumbered(side.files.name) and (side.subject is None or side.kind == "plain")
        }
        if self._entities.matching.renumbered and not self._entities.after.build.complete:
            # A graph's other number may be that of a leftover, which no patch shows.
            obscure |= {(hierarchy, is_after) for hierarchy in (False, True) for is_after in (False, True)}
        for diff in diffs if obscure else ():
            side = diff.sides[0]
            alone = diff.change.status in ("added", "removed") and is_renumbered(side.files.name)
            if alone and (side.kind == "hierarchy", not side.is_after) in obscure:
                template = self._template(diff.before, diff.after, diff.sides)
                diff.difference = Difference(replace(template, status="unknown", exact=False, note=RENUMBERED))
        return sorted(diffs, key=lambda diff: (diff.change.path, diff.change.status))

    def _difference(self, before: SiteGraph | None, after: SiteGraph | None) -> Difference:
        sides = [side for side in (after, before) if side]
        template = self._template(before, after, sides)
        same_source = bool(before and after and self._same_source(before, after))
        if before and after and self._same_picture(before, after, same_source):
            return Difference(template, self._unchanged_partners(before), proved=True)
        if unread := [side.outline for side in sides if isinstance(side.outline, Unread)]:
            return self._unread(template, unread, same_source)
        if not same_source and any(map(self._is_obscure, sides)):
            return Difference(replace(template, status="unknown", exact=False, note=RENUMBERED))
        if before is None or after is None:
            graph = self._named(sides[0])
            if not graph.whole and is_renumbered(sides[0].files.name):
                return Difference(replace(template, status="unknown", exact=False, note=OTHER_GRAPH))
            return whole_graph(graph, template)
        if before.subject and after.subject and not same_source and not self._may_be_same(before, after):
            return Difference(replace(template, status="unknown", exact=False, note=OTHER_GRAPH))
        difference = diff_graphs(
            self._side(before), self._side(after), template, self._threshold, same_source, self._distinct
        )
        change = difference.change
        if (
            (change.status, change.witness) == ("noise", "map")
            and not same_source
            and _same_blob(before, after, ".map")
        ):
            difference.change = replace(change, status="unknown", note=_NOT_IN_MAP)
        return difference

    def _template(self, before: SiteGraph | None, after: SiteGraph | None, sides: list[SiteGraph]) -> GraphChange:
        first = next((side for side in sides if side.graph), sides[0])
        graphs = [side.graph for side in sides if side.graph]
        weakest = min(graphs, key=lambda graph: (graph.labelled, graph.witness == "svg"), default=None)
        return GraphChange(
            before.files.path if before else None,
            after.files.path if after else None,
            "noise",
            first.kind,
            self._subject(first),
            self._site,
            weakest.witness if weakest else "svg" if first.files.suffix == ".svg" else "map",
            edges_known=all(graph.edges_known for graph in graphs),
            stale=all(side.stale for side in sides),
        )

    def _subject(self, site_graph: SiteGraph) -> str | None:
        graph = site_graph.graph
        if graph and site_graph.kind == "hierarchy":
            derived = {edge.tail for edge in graph.edges}
            return min((n.label for i, n in enumerate(graph.nodes) if n.label and i not in derived), default=None)
        if site_graph.kind == "legend" or (site_graph.kind == "plain" and not is_short(site_graph.files.name)):
            return None
        if site_graph.title or not site_graph.subject:
            return site_graph.title
        entity = self._entities.side(site_graph.is_after).by_link.get(site_graph.subject)
        return entity.name if entity else name_from_link(site_graph.subject)

    def _same_source(self, before: SiteGraph, after: SiteGraph) -> bool:
        if ".md5" in before.files.blobs or ".md5" in after.files.blobs:
            return _same_blob(before, after, ".md5")
        # A patch that holds other checksums would hold this one too, had it changed.
        return self._absent_checksum_is_unchanged and before.files.stem == after.files.stem and before.kind != "plain"

    @staticmethod
    def _same_picture(before: SiteGraph, after: SiteGraph, same_source: bool) -> bool:
        """Only a twin, a checksum or the name changed."""
        suffix, image = after.files.suffix, after.files.image
        if suffix != before.files.suffix or not _same_blob(before, after, suffix):
            return False
        if suffix == ".svg" or (image and _same_blob(before, after, image)):
            return not (isinstance(after.outline, Unread) and after.outline.status == "unreadable")
        return same_source and image is None

    @staticmethod
    def _unchanged_partners(site_graph: SiteGraph) -> dict[int, int]:
        return {index: index for index in range(len(site_graph.graph.nodes))} if site_graph.graph else {}

    @staticmethod
    def _unread(template: GraphChange, unread: list[Unread], same_source: bool) -> Difference:
        worst = max(unread, key=lambda each: each.status == "unreadable")
        if worst.status == "unknown" and same_source:
            return Difference(replace(template, status="layout", edges_known=False))
        one_sided = worst.status == "unknown" and not (template.before and template.after)
        change = replace(template, status=worst.status, exact=False, edges_known=False, note=worst.reason)
        if one_sided and template.kind not in ("plain", "hierarchy"):
            change = replace(change, status="added" if template.after else "removed")
        return Difference(change)

    def _may_be_same(self, before: SiteGraph, after: SiteGraph) -> bool:
        """Hunks that were paired only by their path may lie over another graph."""
        if before.graph and after.graph and before.graph.whole and after.graph.whole:
            return True
        return (
            before.title == after.title
            or self._entities.subject_id(before) == self._entities.subject_id(after)
            or not is_renumbered(after.files.name)
        )

    def _side(self, site_graph: SiteGraph) -> Side:
        rename = partial(self._entities.current_name, site_graph.family, is_after=site_graph.is_after)
        return Side(self._named(site_graph), self._entities.ids(site_graph), rename)

    def _named(self, site_graph: SiteGraph) -> Graph:
        """Gives a node that shows no label the name that the rest of the input has for its link."""
        graph = site_graph.graph
        assert graph
        # Hunks may hide a class's template arguments, which its link does not tell.
        if graph.witness == "svg" or (graph.labelled and site_graph.family != "file"):
            return graph
        return replace(graph, nodes=tuple(self._named_node(node, site_graph) for node in graph.nodes))

    def _is_obscure(self, site_graph: SiteGraph) -> bool:
        obscure, graph = self._entities.obscure, site_graph.graph
        if not obscure or graph is None:
            return False
        return any(
            node.label is None and key in obscure
            for node, key in zip(graph.nodes, self._entities.ids(site_graph), strict=True)
        )

    def _named_node(self, node: Node, site_graph: SiteGraph) -> Node:
        if node.label is not None or node.href is None:
            return node
        entity = self._entities.side(site_graph.is_after).by_link.get(link_of(node.href))
        known = entity and entity.source > NameSource.LINK
        return replace(node, label=entity.name if entity and known else name_from_link(link_of(node.href)))

    def _distinct(self, old_id: str, new_id: str) -> bool:
        """Two files with the same spelling, whose paths show that they are not the same file."""
        old, new = self._entities.entity(old_id, False), self._entities.entity(new_id, True)
        return bool(
            old and new and old.role == "file" and old.named_in_full and new.named_in_full and old.name != new.name
        )


def _same_blob(before: SiteGraph, after: SiteGraph, suffix: str) -> bool:
    return suffix in before.files.blobs and before.files.blobs[suffix] == after.files.blobs.get(suffix)
