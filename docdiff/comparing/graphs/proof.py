"""Tells whether the difference between two sides that are known only from hunks is the whole difference."""

from collections.abc import Mapping

from docdiff.model.doubt import Doubt
from docdiff.model.graph import Box, Gaps, Graph

_FAR = 12.0
"""An edge that is drawn the same cannot end at two nodes whose centres are more than this many points apart."""


def doubt_about_nodes(before: Graph, after: Graph) -> Doubt | None:
    if before.whole and after.whole:
        return None
    if before.gaps is None or after.gaps is None or before.gaps.edit != after.gaps.edit:
        return Doubt.OTHER_GRAPH
    return before.gaps.doubt or after.gaps.doubt


def doubt_about_edges(before: Graph, after: Graph, partners: Mapping[int, int]) -> Doubt | None:
    """Return a doubt if an edge that the hunks hide may have changed.

    A hidden edge has the same names on both sides, so it changed only if one of them now means another node.
    """
    old_gaps, new_gaps = before.gaps, after.gaps
    if old_gaps is None or new_gaps is None:
        return None
    hidden, loose = old_gaps.hide_edges or new_gaps.hide_edges, old_gaps.loose_edges or new_gaps.loose_edges
    if not hidden and not loose:
        return None
    named = {node.name: index for index, node in enumerate(after.nodes)}
    for old, node in enumerate(before.nodes):
        new = named.get(node.name)
        if new is None or partners.get(old) == new:
            continue
        if loose or not _far_apart(_own_box(node.box, old_gaps), _own_box(after.nodes[new].box, new_gaps)):
            return Doubt.HIDDEN_EDGES
    return None


def _own_box(box: Box | None, gaps: Gaps) -> Box | None:
    """Return a box in the file's own coordinates, which are what a hidden line holds."""
    x, y = gaps.origin
    return box and (box[0] - x, box[1] - y, box[2] - x, box[3] - y)


def _far_apart(old: Box | None, new: Box | None) -> bool:
    if old is None or new is None:
        return False
    dx, dy = ((new[axis] + new[axis + 2] - old[axis] - old[axis + 2]) / 2 for axis in (0, 1))
    # A straight edge meets a box that grew along its line at the very same point.
    for along, shift_across in ((1, dx), (0, dy)):
        if abs(shift_across) < 1 and any(abs(new[side] - old[side]) < 1 for side in (along, along + 2)):
            return False
    return abs(complex(dx, dy)) > _FAR
