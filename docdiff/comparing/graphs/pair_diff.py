"""Holds what changed between a pair of graphs, with the evidence that findings need."""

from collections.abc import Mapping

from msgspec import Struct, field

from docdiff.comparing.matching.graphs import Pair
from docdiff.inventory.graphs import SiteGraph
from docdiff.model.change import GraphChange
from docdiff.model.doubt import Doubt


class Difference(Struct, frozen=True):
    change: GraphChange
    partners: Mapping[int, int] = field(default_factory=dict)
    """Maps a node's index before to its index after."""
    proved: bool = False
    """The pairing of nodes and the change of edges are certain, even if a label is missing."""
    doubt: Doubt | None = None


class PairDiff(Struct, frozen=True, eq=False, gc=False):
    pair: Pair
    difference: Difference

    @property
    def before(self) -> SiteGraph | None:
        return self.pair.before

    @property
    def after(self) -> SiteGraph | None:
        return self.pair.after

    @property
    def change(self) -> GraphChange:
        return self.difference.change

    @property
    def sides(self) -> list[SiteGraph]:
        return [side for side in (self.pair.before, self.pair.after) if side]
