"""Finds the faults that the names of the files show."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from docdiff.formats.table import PICTURES, SVG
from docdiff.generators.publishing import PRINTED_OUTPUTS, home_of, lasting_name
from docdiff.generators.sites import names_graph
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.model.statements.publishing import (
    MOST_PATHS_KEPT,
    CaseCollision,
    DanglingSymlink,
    PicturesLost,
    UnrenderedGraphs,
    UnservedFiles,
)
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.jekyll import NO_JEKYLL
from docdiff.publishing.tree import DeadEndOfLink
from docdiff.sources.snapshot import Blob

RENDERED = (SVG, *PICTURES)
"""Lists the extensions of the files into which a graph is rendered for a browser."""


def unserved_files(change: PublishedChange, needed: Iterable[str]) -> Iterator[UnservedFiles]:
    """Yield the files that Jekyll newly leaves out. `needed` are those of them that pages were seen to refer to."""
    new = set(needed)
    if now := _surely_missed(change, AFTER):
        new |= now - _surely_missed(change, BEFORE)
    if paths := sorted(new):
        marker = posixpath.join(change.hosting.top, NO_JEKYLL)
        yield UnservedFiles(marker=marker, paths=tuple(paths[:MOST_PATHS_KEPT]), file_count=len(paths))


def _surely_missed(change: PublishedChange, side: Side) -> set[str]:
    server = change.servers[side]
    files = change.files(side).keys() - change.leftovers[side] if server.rendering.jekyll else ()
    return set(filter(server.is_surely_missed, files))


def dangling_symlinks(change: PublishedChange) -> Iterator[DanglingSymlink]:
    """Yield the symbolic links that newly lead to nothing in the tree."""

    def dangles(link: str, side: Side) -> bool:
        tree, server = change.trees[side], change.servers[side]
        end = tree.dead_end_of(link)
        # The way out of one folder may end elsewhere on its branch.
        is_unknown = end is DeadEndOfLink.OUTSIDE and change.hosting.is_part
        return end is not None and not is_unknown and not server.is_hidden(link)

    for link, target in change.trees.after.links(change.editions).items():
        is_served = change.covers(link) and link.startswith(change.hosting.top)
        if is_served and dangles(link, AFTER):
            earlier = change.trees.before.links(change.editions)
            if link not in earlier or not dangles(link, BEFORE):
                yield DanglingSymlink(link=link, target=target)


def case_collisions(change: PublishedChange) -> Iterator[CaseCollision]:
    added = {path.casefold() for path, blobs in change.changed.items() if blobs.before is None}
    alike: dict[str, list[str]] = defaultdict(list)
    for path in change.files(AFTER) if added else ():
        if (folded := path.casefold()) in added:
            alike[folded].append(path)
    for first, *others in sorted(map(sorted, alike.values())):
        if others and not all(change.trees.before.blob(change.earlier_path(path)) for path in (first, *others)):
            yield CaseCollision(first=first, others=tuple(others))


def unrendered_graphs(change: PublishedChange) -> Iterator[UnrenderedGraphs | PicturesLost]:
    """Yield the graphs of each site that newly have a dot file and no picture. If that is most, the build is broken."""
    files = change.files(AFTER)
    now = _unrendered(files, change.leftovers.after)
    earlier = {lasting_name(path) for path in _unrendered(change.files(BEFORE), frozenset())} if now else set()
    by_site: dict[str, list[str]] = defaultdict(list)
    for path in now:
        if lasting_name(change.earlier_path(path)) not in earlier:
            by_site[home_of(path)].append(path)
    drawn = (path for path in (files if by_site else ()) if path.endswith((*RENDERED, ".dot")))
    stems = {path.rpartition(".")[0].removesuffix("_org") for path in drawn if path not in change.leftovers.after}
    graph_counts = Counter(home_of(stem) for stem in stems if names_graph(posixpath.basename(stem)))
    for root, paths in by_site.items():
        kept = tuple(paths[:MOST_PATHS_KEPT])
        yield UnrenderedGraphs(root=root, paths=kept, graph_count=len(paths), sites=(root,))
        if len(paths) * 2 > graph_counts[root] and PRINTED_OUTPUTS.isdisjoint(root.split("/")):
            yield PicturesLost(graph_count=len(paths), paths=(), sites=(root,))


def _unrendered(files: Mapping[str, Blob], leftovers: frozenset[str]) -> list[str]:
    stems = sorted(path.removesuffix(".dot") for path in files if path.endswith(".dot") and path not in leftovers)
    return [
        f"{stem}.dot"
        for stem in stems
        if names_graph(posixpath.basename(stem))
        and not any(stem + suffix in files for suffix in (*RENDERED, ".pdf", ".eps"))
    ]
