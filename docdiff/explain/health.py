"""What went wrong with the site itself. Each warning is given only when it is new in this change."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.relations import RelationChanges
from docdiff.generators.doxygen.names import graph_name, is_short, site_folder
from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.naming import is_absolute
from docdiff.model.finding import Confidence, Finding, FindingKind, Link, WarningKind
from docdiff.model.graph import FAMILIES, GraphKind
from docdiff.readers.catalog import is_page

_FEWEST_LOST = 4
"""Fewer graphs than this can all go in an ordinary change."""


def mass_changes(site: SiteComparison) -> tuple[list[Finding], set[PairDiff]]:
    """Most graphs of a kind vanished, or appeared, while their subjects stayed. Those graphs prove nothing."""
    findings = []
    confidence: Confidence = "confirmed" if site.complete else "unconfirmed"
    lost, gained = _orphans(site, is_after=False), _orphans(site, is_after=True)
    sides: tuple[tuple[FindingKind, list[PairDiff]], ...] = ("broken_build", lost), ("graphs", gained)
    for kind, diffs in sides:
        if diffs:
            kinds = tuple(sorted({diff.change.kind for diff in diffs}))
            findings.append(
                Finding(kind, "added", "graphs", None, confidence, paths_of(diffs), names=kinds, count=len(diffs))
            )
    if not lost and _lost_nearly_all(site):
        removed = [diff for diff in site.diffs if diff.change.status == "removed"]
        findings.append(Finding("broken_build", "added", "graphs", graphs=paths_of(removed), count=len(removed)))
    return findings, {*lost, *gained}


def _orphans(site: SiteComparison, is_after: bool) -> list[PairDiff]:
    """The graphs that only this build has, of each kind of which that is true for most."""
    by_kind: dict[GraphKind, list[PairDiff]] = defaultdict(list)
    for diff in site.diffs:
        alone = diff.change.status == ("added" if is_after else "removed") and not diff.change.stale
        if alone and _subject_stays(site, diff.sides[0]):
            by_kind[diff.change.kind].append(diff)
    if not by_kind:
        return []
    here, there = _count_kinds(site.build(is_after)), _count_kinds(site.build(not is_after))

    def is_most(kind: GraphKind, count: int) -> bool:
        if site.complete:
            return (
                count >= _FEWEST_LOST and count * 2 > here[kind] and (FAMILIES[kind] != "function" or not there[kind])
            )
        # A patch lists only what changed, so it has to show many, and none that stays.
        return count >= 3 * _FEWEST_LOST and not there[kind] and FAMILIES[kind] != "function"

    return [diff for kind, diffs in by_kind.items() if is_most(kind, len(diffs)) for diff in diffs]


def _lost_nearly_all(site: SiteComparison) -> bool:
    before, after = (len(site.build(is_after).catalog.graphs) for is_after in (False, True))
    return site.complete and before >= 3 * _FEWEST_LOST and after * 4 < before


def _count_kinds(build: Build) -> Counter[GraphKind | None]:
    read = build.graphs
    live = (name for name in build.catalog.graphs if name not in read or not read[name].stale)
    return Counter(read[name].kind if name in read else graph_name(name)[0] for name in live)


def _subject_stays(site: SiteComparison, graph: SiteGraph) -> bool:
    """Whether the other build still has the entity that this graph is drawn for, or the page of that function."""
    subject, entities = site.entities.subject_id(graph), site.entities
    if subject is None:
        return False
    link, other = subject.partition("#")[0], site.build(not graph.is_after)
    if entities.entity(link, not graph.is_after) is not None:
        return True
    return other.has_pages and other.page_of(link) is not None and not is_short(link)


def toolchain(site: SiteComparison) -> Iterator[Finding]:
    for tool, (old, new) in (("Doxygen", site.doxygen), ("Graphviz", site.graphviz)):
        if old and new and old != new:
            yield Finding("toolchain", "changed", tool, names=(old, new))


def unresolved_includes(site: SiteComparison, relations: RelationChanges) -> Iterator[Finding]:
    site.learn_names(change.fact[1] for change, _ in relations.unresolved)
    for change, spelling in relations.unresolved:
        includer = site.name(change.fact[1])
        yield Finding(
            "unresolved_include",
            "added",
            includer,
            spelling,
            graphs=paths_of(change.diffs),
            subject_page=site.page(change.fact[1]),
            neighbourhood=(Link(includer, spelling, "removed"),),
        )


def truncated_graphs(site: SiteComparison) -> Iterator[Finding]:
    for diff in site.diffs:
        old, new = diff.before and diff.before.graph, diff.after and diff.after.graph
        # In a directory graph, red only marks a folder that is drawn closed.
        if old and new and diff.change.kind != "directory" and diff.change.status in ("structural", "details"):
            was_whole = old.whole and all(node.truncated is False for node in old.nodes)
            if was_whole and any(node.truncated for node in new.nodes):
                yield _about_graph("truncated_graph", diff)


def undrawn_graphs(site: SiteComparison, relations: RelationChanges) -> Iterator[Finding]:
    """A graph is left out when it has no edges, which is no fault, and when it is too big."""
    for diff in site.diffs:
        if diff in relations.undrawn and diff.before and diff.before.family in ("file", "class"):
            yield _about_graph("undrawn_graph", diff)


def _about_graph(kind: WarningKind, diff: PairDiff) -> Finding:
    change = diff.change
    return Finding(kind, "added", change.subject or change.path, graphs=(change.path,), names=(change.kind,))


def absolute_paths(site: SiteComparison) -> Iterator[Finding]:
    before, after = (
        sorted(
            e.name for e in site.entities.side(is_after).by_link.values() if e.role == "file" and is_absolute(e.name)
        )
        for is_after in (False, True)
    )
    had_paths = any(e.role == "file" and e.named_in_full for e in site.entities.before.by_link.values())
    if after and not before and had_paths:
        yield Finding(
            "absolute_path", "added", posixpath.commonprefix(after).rpartition("/")[0] + "/", count=len(after)
        )


def stale_graphs(site: SiteComparison) -> Iterator[Finding]:
    """Graphs that a page used to embed, that none does now, and that are still published."""
    before, after = site.build(False), site.build(True)
    for name, graph in sorted(after.graphs.items()):
        if graph.stale and (earlier := before.graphs.get(name)) and not earlier.stale:
            yield Finding("stale_graph", "added", graph.files.path, names=(graph.kind,))


def dead_links(site: SiteComparison) -> Iterator[Finding]:
    """Unchanged graphs are among those read if a page went while nothing was redrawn for it."""
    before, after = site.build(False), site.build(True)
    dead = _dead_links(after.graphs.values(), after) if after.complete and after.has_pages else {}
    was_dead = {path.rpartition("/")[2] for path in _dead_links(before.graphs.values(), before)} if dead else set()
    for path, graphs in sorted(dead.items()):
        name, changed = path.rpartition("/")[2], tuple(sorted(graph.files.path for graph in graphs if graph.changed))
        if name.rpartition(".")[0] in before.catalog.pages or (changed and name not in was_dead):
            yield Finding("dead_link", "added", path, graphs=changed, count=len(graphs))


def _dead_links(graphs: Iterable[SiteGraph], build: Build) -> dict[str, set[SiteGraph]]:
    """By the missing page's path. Links that leave the site, as those from tag files do, are not checked."""
    dead: dict[str, set[SiteGraph]] = defaultdict(set)
    verdicts: dict[str, bool] = {}
    for graph in graphs:
        if graph.graph is None or graph.stale or graph.kind == "legend":
            continue
        for node in graph.graph.nodes:
            href = node.href
            if href and href not in verdicts:
                name = unquote(href.partition("#")[0]).rpartition("/")[2]
                verdicts[href] = is_page(name) and name.rpartition(".")[0] not in build.catalog.pages
            if href and verdicts[href] and not any(mark in href for mark in ":$") and not href.startswith("/"):
                folder = graph.files.stem.rpartition("/")[0]
                base = site_folder(folder) if graph.graph.witness == "map" else folder
                path = posixpath.normpath(posixpath.join(base, unquote(href.partition("#")[0])))
                if site_folder(path.rpartition("/")[0]) == site_folder(folder):
                    dead[path].add(graph)
    return dead
