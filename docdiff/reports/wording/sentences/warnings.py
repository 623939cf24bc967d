"""Sentences about faults that are new in a change."""

from collections.abc import Iterator, Sequence

from docdiff.generators.sites import PATH_SETTING
from docdiff.model.statements.publishing import PicturesLost
from docdiff.model.statements.warnings import (
    AbsolutePaths,
    BrokenBuild,
    DeadLink,
    FaultyGraph,
    IncludeCycle,
    UnresolvedInclude,
)
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence, by_pages
from docdiff.reports.wording.sentences.publishing import pictures_lost
from docdiff.reports.wording.view import Line, Name, by, count, joined, listed, prose, rest

_MOST_TOLD_SINGLY = 3
_LONGEST_CYCLE = 20
_GRAPH_FAULTS = {
    "stale_graph": "left behind, embedded by no page",
    "truncated_graph": "newly truncated, hiding some relations",
    "undrawn_graph": "no longer drawn, perhaps for being too big",
}


def broken_builds(statements: Sequence[BrokenBuild | PicturesLost], names: Names) -> Iterator[Sentence]:
    for each in statements:
        if isinstance(each, PicturesLost):
            yield pictures_lost(each)
            continue
        graphs, kinds = count(each.graph_count, "graph"), list(map(prose, each.graph_kinds))
        cause: Line = (f"it lost {graphs}, nearly all that it had",)
        if kinds:
            cause = (f"{graphs} vanished while their pages stayed (", *listed(kinds), ")")
        yield Sentence("warning", ("The build looks broken: ", *cause, ". Nothing in it counts as confirmed."), [each])


def cycles(statements: Sequence[IncludeCycle], names: Names) -> Iterator[Sentence]:
    paths = [joined(((names.of(file),) for file in cycle.path[:_LONGEST_CYCLE]), " → ") for cycle in statements]
    if len(statements) > _MOST_TOLD_SINGLY:
        yield Sentence("warning", (f"{len(paths)} new include cycles, such as ", *paths[0], "."), statements, paths)
        return
    for cycle, path in zip(statements, paths, strict=True):
        opening = "New include cycle: " if cycle.confidence == "confirmed" else "Unconfirmed new include cycle: "
        yield Sentence("warning", (opening, *path, " → …" * (len(cycle.path) > _LONGEST_CYCLE), "."), [cycle])


def unresolved_includes(statements: Sequence[UnresolvedInclude], names: Names) -> Iterator[Sentence]:
    by_includer = by(statements, lambda include: include.includer)
    singly = len(by_includer) <= _MOST_TOLD_SINGLY
    for same in by_includer.values() if singly else [list(statements)]:
        pairs = [(names.of(each.includer, each.includer_page), names.of(each.header)) for each in same]
        headers = list(dict.fromkeys(header for _, header in pairs))
        where: Line = (" of ", pairs[0][0]) if singly else (f" in {len(by_includer)} files",)
        event = " stopped leading to a documented file: " if by_pages(same[0]) else " stopped resolving: "
        line = (count(len(same), "include"), *where, event, *listed(headers), ".")
        more = [(includer, " includes ", header) for includer, header in pairs]
        yield Sentence("warning", line, same, more if rest(headers) or not singly else ())


def dead_links(statements: Sequence[DeadLink], names: Names) -> Iterator[Sentence]:
    targets = [names.of(link.target) for link in statements]
    opening = f"Graphs link to {count(len(targets), 'page')} that {'does' if len(targets) == 1 else 'do'} not exist: "
    yield Sentence("warning", (opening, *listed(targets), "."), statements, rest(targets))


def faulty_graphs(statements: Sequence[FaultyGraph], names: Names) -> Iterator[Sentence]:
    graphs = [names.of(graph.name) for graph in statements]
    opening = f"{count(len(graphs), 'graph is', 'graphs are')} {_GRAPH_FAULTS[statements[0].kind]}: "
    yield Sentence("warning", (opening, *listed(graphs), "."), statements, rest(graphs))


def absolute_paths(statements: Sequence[AbsolutePaths], names: Names) -> Iterator[Sentence]:
    for each in statements:
        line = ("Labels now show the absolute build path ", Name(each.folder), f". Set {PATH_SETTING}.")
        yield Sentence("warning", line, [each])
