"""Adds what pages know to the include graphs whose image maps have no edges, and no names for unlinked nodes."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.graphs.pair_diff import Difference, PairDiff
from docdiff.comparing.relations.facts import RelationChange
from docdiff.inventory.ids import EntityId
from docdiff.model.change import QUIET, NodeRef
from docdiff.model.doubt import Doubt
from docdiff.model.sides import AFTER, BEFORE, Side


class CompletedMaps(Struct, frozen=True):
    diffs: Sequence[PairDiff]
    changes: Sequence[RelationChange]
    """Each change also cites the maps that show it."""


def complete_maps(
    site: SiteComparison, changes: Sequence[RelationChange], unsure: Collection[EntityId] | None
) -> CompletedMaps:
    """Relate the changed includes to the maps that have no edges.

    `unsure` are the files whose includes may have changed unseen, and None if any file's may.
    """
    by_subject, by_target = defaultdict(list), defaultdict(list)
    for change in changes:
        if change.fact.kind == "includes":
            by_subject[change.fact.subject].append(change)
            by_target[change.fact.target].append(change)
    shown_by: dict[RelationChange, list[PairDiff]] = defaultdict(list)
    diffs = []
    for diff in site.diffs:
        if drawn := _files_in_edgeless_map(diff, site):
            followed = by_target if diff.change.kind == "included-by" else by_subject
            related = [c for side, ids in drawn.items() for end in ids for c in followed.get(end, ()) if c.side is side]
            if related:
                diff = _with_names(diff, related, site)
            elif unsure is not None and _is_only_redrawn(diff, site, unsure):
                diff = _as_layout(diff)
            for change in related:
                if all(end.unlinked or end in drawn[change.side] for end in change.fact.ends):
                    shown_by[change].append(diff)
        diffs.append(diff)
    return CompletedMaps(diffs, [replace(c, diffs=(*c.diffs, *shown_by[c])) if c in shown_by else c for c in changes])


def _files_in_edgeless_map(diff: PairDiff, site: SiteComparison) -> dict[Side, set[EntityId]]:
    """Return the files that each side draws, if this is a changed graph of files whose edges are not visible."""
    if diff.change.edges_known or diff.change.status in QUIET:
        return {}
    graphs = (graph for graph in diff.sides if graph.graph and graph.family == "file" and not graph.stale)
    return {graph.side: set(filter(None, site.entities.ids(graph))) for graph in graphs}


def _with_names(diff: PairDiff, related: Sequence[RelationChange], site: SiteComparison) -> PairDiff:
    """Name the one nameless node that came or went with one unlinked header, since it is that header."""

    def named(nodes: tuple[NodeRef, ...], side: Side) -> tuple[NodeRef, ...]:
        headers = {c.fact.target for c in related if c.side is side and c.proof.confidence == "confirmed"}
        # A header of the project brings includes of its own, any of which the node may be.
        if len(headers) != 1 or not (header := headers.pop()).unlinked or len(nodes) != 1 or nodes[0].label:
            return nodes
        return (replace(nodes[0], label=site.name(header)),)

    change = diff.change
    if change.status != "structural":
        return diff
    added, removed = named(change.nodes_added, AFTER), named(change.nodes_removed, BEFORE)
    change = replace(change, nodes_added=added, nodes_removed=removed)
    return PairDiff(diff.pair, replace(diff.difference, change=change))


def _is_only_redrawn(diff: PairDiff, site: SiteComparison, unsure: Collection[EntityId]) -> bool:
    if diff.change.status != "unknown" or diff.difference.doubt not in (Doubt.NO_EDGES, Doubt.NOT_IN_MAP):
        return False
    drawn = {end for graph in diff.sides for end in site.entities.ids(graph)}
    if diff.change.kind == "included-by":
        return None not in drawn and not unsure
    # Where headers have listings, an unlinked node is no file of the project, and so has no includes.
    return drawn.isdisjoint(unsure) and (
        None not in drawn or any(map(site.builds.after.listing_of, filter(None, drawn)))
    )


def _as_layout(diff: PairDiff) -> PairDiff:
    change = replace(diff.change, status="layout" if diff.change.layout else "noise", exact=True, note=None)
    return PairDiff(diff.pair, Difference(change, diff.difference.partners))
