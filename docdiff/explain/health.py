"""What went wrong with the site itself. Each warning is given only when it is new in this change."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.relations import RelationChanges
from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.naming import is_absolute
from docdiff.model.finding import Change, Finding, Link, WarningKind
from docdiff.model.graph import GraphKind
from docdiff.readers.catalog import is_page
from docdiff.readers.names import graph_name, link_of, site_folder

_FEWEST_LOST = 4
"""Fewer graphs than this can all go in an ordinary change."""


def mass_changes(site: SiteComparison) -> tuple[list[Finding], set[PairDiff]]:
    """Most graphs of a kind vanished, or appeared, while their subjects stayed. Those graphs prove nothing."""
    findings, ignored = [], set()
    changes: tuple[Change, ...] = ("removed", "added")
    for is_after, change in enumerate(changes):
        alone = [diff for diff in site.diffs if diff.change.status == change and not diff.change.stale]
        orphans: dict[GraphKind, list[PairDiff]] = defaultdict(list)
        for diff in alone:
            if _subject_stays(site, diff.sides[0]):
                orphans[diff.change.kind].append(diff)
        totals = _count_kinds(site.build(bool(is_after))) if orphans else Counter()
        kinds = sorted(k for k, diffs in orphans.items() if len(diffs) >= _FEWEST_LOST and len(diffs) * 2 > totals[k])
        if not site.complete:
            # A patch lists only what changed, so "most" needs the rest of the kind to be missing from it too.
            kinds = [
                kind
                for kind in kinds
                if site.build(True).has_pages and not _count_kinds(site.build(not is_after))[kind]
            ]
        diffs = [diff for kind in kinds for diff in orphans[kind]]
        if not is_after and not diffs and _lost_nearly_all(site):
            findings.append(Finding("broken_build", "added", "graphs", graphs=paths_of(alone), count=len(alone)))
        elif diffs:
            ignored.update(diffs)
            kind = "graphs" if is_after else "broken_build"
            findings.append(
                Finding(kind, "added", "graphs", graphs=paths_of(diffs), names=tuple(kinds), count=len(diffs))
            )  # type: ignore[arg-type]
    return findings, ignored


def _lost_nearly_all(site: SiteComparison) -> bool:
    before, after = (len(site.build(is_after).catalog.graphs) for is_after in (False, True))
    return site.complete and before >= 3 * _FEWEST_LOST and after * 4 < before


def _count_kinds(build: Build) -> Counter[GraphKind | None]:
    read = build.graphs
    return Counter(read[name].kind if name in read else graph_name(name)[0] for name in build.catalog.graphs)


def _subject_stays(site: SiteComparison, graph: SiteGraph) -> bool:
    """Whether the other build still has the entity that this graph is drawn for. Pages tell; without, other graphs."""
    subject = site.entities.subject_id(graph)
    if subject is None or (
        graph.family == "function" and site.build(not graph.is_after).has_pages and _has_calls(site, not graph.is_after)
    ):
        return False
    link, other = subject.partition("#")[0], site.build(not graph.is_after)
    entity = site.entities.entity(link, not graph.is_after)
    if entity is not None:
        return True
    return other.has_pages and other.page_of(link) is not None and link not in {e.link for e in site.entities.new}


def _has_calls(site: SiteComparison, is_after: bool) -> bool:
    return any(name.endswith("cgraph") for name in site.build(is_after).catalog.graphs)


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
    if not (before.checks_embeds and after.checks_embeds):
        return
    embedded = {name for stem in before.changed_pages if (page := before.pages.get(stem)) for name in page.embeds or ()}
    dropped = [name for name in sorted(embedded) if name in after.catalog.graphs and not after.page_that_embeds(name)]
    for graph in after.read_graphs(dropped):
        if graph.stale:
            yield Finding("stale_graph", "added", graph.files.path, names=(graph.kind,))


def dead_links(site: SiteComparison) -> Iterator[Finding]:
    before, after = site.build(False), site.build(True)
    if not (after.complete and after.has_pages):
        return
    removed = {stem for stem in before.changed_pages if stem not in after.catalog.pages}
    # Doxygen redraws what links to a page that it drops. Only a page that went without that needs a search.
    entities = (site.entities.before.by_link.get(link_of(f"{stem}.html")) for stem in removed)
    for role in sorted({e.role for e in entities if e and not e.drawn and e.role in ("file", "class")}):
        for build in (before, after):
            build.read_family(role)  # type: ignore[arg-type]
    dead = _dead_links(after.graphs.values(), after)
    known = _dead_links(before.graphs.values(), before) if dead else {}
    was_dead = {path.rpartition("/")[2] for path in known}
    for path, graphs in sorted(dead.items()):
        if path.rpartition("/")[2] not in was_dead:
            changed = tuple(sorted(graph.files.path for graph in graphs if graph.changed))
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
