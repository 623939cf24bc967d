"""Finds that most graphs of a kind vanished, or appeared, while their subjects stayed. Those graphs prove nothing."""

from collections import Counter, defaultdict
from collections.abc import Set

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import IN_PATCH, Circumstances, Claim, confirm
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.inventory import Inventory
from docdiff.model.graph import FAMILIES, GraphKind
from docdiff.model.sides import Side, for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.site import GraphsAppeared
from docdiff.model.statements.warnings import BrokenBuild

_FEWEST_LOST = 4
"""Fewer graphs than this can all go in an ordinary change."""


class MassChanges(Struct, frozen=True):
    broken_build: BrokenBuild | None
    appeared: GraphsAppeared | None
    diffs: Set[PairDiff]

    @property
    def statements(self) -> list[Statement]:
        return [each for each in (self.broken_build, self.appeared) if each]


def find_mass_changes(site: SiteComparison) -> MassChanges:
    [proof] = confirm([Claim(gap=None if site.complete else IN_PATCH)], Circumstances())
    lost, gained = for_each_side(lambda side: _orphans(site, side))
    broken = appeared = None
    if lost:
        broken = proof.stamp(BrokenBuild(len(lost), _kinds(lost), graphs=paths_of(lost)))
    elif _lost_nearly_all(site):
        removed = [diff for diff in site.diffs if diff.change.status == "removed"]
        broken = BrokenBuild(len(removed), graphs=paths_of(removed))
    if gained:
        appeared = proof.stamp(GraphsAppeared(_kinds(gained), len(gained), graphs=paths_of(gained)))
    return MassChanges(broken, appeared, {*lost, *gained})


def _is_lone_box(diff: PairDiff) -> bool:
    """Tell whether only one side has a graph, and it has one node.

    A class without relations has a graph only under a setting.
    """
    graph = diff.sides[0].graph
    return len(diff.sides) == 1 and graph is not None and len(graph.nodes) == 1 and graph.kind != "hierarchy"


def _kinds(diffs: list[PairDiff]) -> tuple[str, ...]:
    return tuple(sorted({diff.change.kind for diff in diffs}))


def _orphans(site: SiteComparison, side: Side) -> list[PairDiff]:
    """Return the graphs that only this build has, of each kind of which that is true for most."""
    by_kind: dict[GraphKind, list[PairDiff]] = defaultdict(list)
    for diff in site.diffs:
        is_lone = diff.change.status == side.change and not diff.change.stale
        if is_lone and not _is_lone_box(diff) and _subject_stays(site, diff.sides[0]):
            by_kind[diff.change.kind].append(diff)
    if not by_kind:
        return []
    here, there = _count_kinds(site.builds[side]), _count_kinds(site.builds[side.other])

    def is_most(kind: GraphKind, count: int) -> bool:
        of_calls = FAMILIES[kind] == "function"
        if site.complete:
            return count >= _FEWEST_LOST and count * 2 > here[kind] and not (of_calls and there[kind])
        # A patch lists only what changed, so it has to show many, and none that stays.
        return count >= 3 * _FEWEST_LOST and not there[kind] and not of_calls

    return [diff for kind, diffs in by_kind.items() if is_most(kind, len(diffs)) for diff in diffs]


def _lost_nearly_all(site: SiteComparison) -> bool:
    """Tell whether a site lost most graphs, apart from hierarchies, whose number follows from how it is laid out."""
    units = (build.catalog.graphs.values() for build in site.builds)
    before, after = (sum(each.meaning.kind != "hierarchy" for each in own) for own in units)
    before -= sum(_is_lone_box(diff) for diff in site.diffs if diff.after is None)
    return site.complete and before >= 3 * _FEWEST_LOST and after * 4 < before


def _count_kinds(build: Inventory) -> Counter[GraphKind | None]:
    read = build.graphs
    return Counter(
        read[name].kind if name in read else files.meaning.kind
        for name, files in build.catalog.graphs.items()
        if name not in read or not read[name].stale
    )


def _subject_stays(site: SiteComparison, graph: SiteGraph) -> bool:
    """Tell whether the other build still has the entity that this graph is drawn for, or the page of that function."""
    subject, other = site.entities.subject_id(graph), site.builds[graph.side.other]
    if subject is None:
        return False
    if site.entities.entity(subject.page, other.side) is not None:
        return True
    return other.has_pages and other.page_of(subject.page) is not None and not other.is_numbered(subject)
