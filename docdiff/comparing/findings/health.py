"""Finds what went wrong with a site's graphs. Each warning is given only when it is new in this change."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal
from urllib.parse import unquote

from docdiff.comparing.code.questions import HeaderIsGone
from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import Circumstances, Claim, confirm
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.relations.changes import RelationChanges
from docdiff.formats.table import is_page
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.inventory import Inventory
from docdiff.model.finding import Link
from docdiff.model.paths import is_absolute
from docdiff.model.sides import AFTER, BEFORE, only_on
from docdiff.model.statements import Statement
from docdiff.model.statements.warnings import AbsolutePaths, DeadLink, FaultyGraph, UnresolvedInclude


def explain_health(site: SiteComparison, relations: RelationChanges, known: Circumstances) -> Iterator[Statement]:
    yield from unresolved_includes(site, relations, known)
    yield from truncated_graphs(site)
    yield from () if known.is_broken else undrawn_graphs(site, relations)
    yield from absolute_paths(site)
    yield from stale_graphs(site)
    yield from dead_links(site)


def unresolved_includes(site: SiteComparison, relations: RelationChanges, known: Circumstances) -> Iterator[Statement]:
    # A header also loses its link when a setting takes its page away.
    questions = (
        HeaderIsGone(names=only_on(BEFORE, site.name_on(lost.change.fact.target, BEFORE)), spelling=lost.spelling)
        for lost in relations.lost_links
    )
    claims = [
        Claim(["file"], BEFORE, each, lost.gap) for each, lost in zip(questions, relations.lost_links, strict=True)
    ]
    for lost, proof in zip(relations.lost_links, confirm(claims, known), strict=True):
        if proof.is_refuted:
            continue
        subject = lost.change.fact.subject
        link, graphs = Link(site.name(subject), lost.spelling, "removed"), paths_of(lost.change.diffs)
        yield proof.stamp(
            UnresolvedInclude(link.tail, link.head, site.page(subject), graphs=graphs, neighbourhood=(link,))
        )


def truncated_graphs(site: SiteComparison) -> Iterator[FaultyGraph]:
    for diff in site.diffs:
        old, new = diff.before and diff.before.graph, diff.after and diff.after.graph
        # In a directory graph, red only marks a folder that is drawn closed.
        if old and new and diff.change.kind != "directory" and diff.change.status in ("structural", "details"):
            was_whole = old.whole and all(node.truncated is False for node in old.nodes)
            if was_whole and any(node.truncated for node in new.nodes):
                yield _about_graph("truncated_graph", diff)


def undrawn_graphs(site: SiteComparison, relations: RelationChanges) -> Iterator[FaultyGraph]:
    """Yield the graphs that became too big to draw.

    A graph is left out when it has no edges, which is no fault, and when it is too big.
    """
    for diff in site.diffs:
        if diff in relations.undrawn and diff.before and diff.before.family in ("file", "class"):
            subject = site.entities.subject_id(diff.before)
            # It also goes with the page that showed it.
            if not (subject and site.entities.page(subject, BEFORE) and not site.entities.page(subject, AFTER)):
                yield _about_graph("undrawn_graph", diff)


def _about_graph(kind: Literal["truncated_graph", "undrawn_graph"], diff: PairDiff) -> FaultyGraph:
    change = diff.change
    return FaultyGraph(kind, change.subject or change.path, (change.kind,), graphs=(change.path,))


def absolute_paths(site: SiteComparison) -> Iterator[AbsolutePaths]:
    files = site.builds.map(lambda build: [entity for entity in build.entities.values() if entity.role == "file"])
    before, after = files.map(lambda entities: [entity.name for entity in entities if is_absolute(entity.name)])
    if after and not before and any(entity.named_in_full for entity in files.before):
        first, last = (path.split("/")[:-1] for path in (min(after), max(after)))
        shared = takewhile(lambda steps: steps[0] == steps[1], zip(first, last, strict=False))
        yield AbsolutePaths("/".join(step for step, _ in shared) + "/", len(after))


def stale_graphs(site: SiteComparison) -> Iterator[FaultyGraph]:
    """Yield the graphs that a page used to embed, that none does now, and that are still published."""
    before, after = site.builds
    for name, graph in sorted(after.graphs.items()):
        if graph.stale and (earlier := before.graphs.get(name)) and not earlier.stale:
            yield FaultyGraph("stale_graph", graph.files.path, (graph.kind,))


def dead_links(site: SiteComparison) -> Iterator[DeadLink]:
    """Yield the missing pages that graphs newly link to.

    Unchanged graphs are among those read if a page went while nothing was redrawn for it.
    """
    before, after = site.builds
    dead = _dead_links(after.graphs.values(), after) if after.complete and after.has_pages else {}
    was_dead = {path.rpartition("/")[2] for path in _dead_links(before.graphs.values(), before)} if dead else set()
    for path, graphs in sorted(dead.items()):
        name, changed = path.rpartition("/")[2], tuple(sorted(graph.files.path for graph in graphs if graph.changed))
        if _has_page(before, name) or (changed and name not in was_dead):
            yield DeadLink(path, len(graphs), graphs=changed)


def _dead_links(graphs: Iterable[SiteGraph], build: Inventory) -> dict[str, set[SiteGraph]]:
    """Return the graphs by the path of each missing page that they link to. Links that leave the site are skipped."""
    dead: dict[str, set[SiteGraph]] = defaultdict(set)
    verdicts: dict[str, bool] = {}
    for graph in graphs:
        if graph.graph is None or graph.stale or graph.kind == "legend":
            continue
        for node in graph.graph.nodes:
            href = node.href
            if href and href not in verdicts:
                name = unquote(href.partition("#")[0]).rpartition("/")[2]
                verdicts[href] = is_page(name) and not _has_page(build, name)
            if href and verdicts[href] and not any(mark in href for mark in ":$") and not href.startswith("/"):
                folder, root = graph.files.stem.rpartition("/")[0], build.catalog.root
                base = root if graph.graph.witness in ("map", "dot") else folder
                path = posixpath.normpath(posixpath.join(base, unquote(href.partition("#")[0])))
                if not posixpath.relpath(path, root or ".").startswith(".."):
                    dead[path].add(graph)
    return dead


def _has_page(build: Inventory, file_name: str) -> bool:
    return file_name.rpartition(".")[0] in build.catalog.page_stems
