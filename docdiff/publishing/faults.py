"""Finds all that will not work once a site is published, each cause once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from docdiff.generators.publishing import home_of
from docdiff.generators.sites import names_graph
from docdiff.model.sides import AFTER
from docdiff.model.statements.publishing import (
    MOST_PATHS_KEPT,
    BrokenLink,
    MissingAsset,
    PicturesLost,
    PublishingFault,
)
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.dead_ends import NewDeadEnds
from docdiff.publishing.file_names import (
    RENDERED,
    case_collisions,
    dangling_symlinks,
    unrendered_graphs,
    unserved_files,
)
from docdiff.publishing.references import DeadEnd
from docdiff.sources.snapshot import Blob

_FEWEST_LOST = 4
_BESIDE_A_PICTURE = (".map", ".md5")


class Faults(Struct, frozen=True):
    statements: tuple[PublishingFault, ...] = ()
    unread: tuple[str, ...] = ()
    """Names the pages whose links could not be checked."""
    referrers: frozenset[str] = frozenset()
    """Names the pages with a link or an asset that leads nowhere."""
    unchecked_links: int = 0
    """Says how many different addresses begin with a slash, while the site's own address is not known."""

    @property
    def is_complete(self) -> bool:
        return not self.unread and not self.unchecked_links


def new_faults(change: PublishedChange) -> Faults:
    """Return the faults that a change brings. Where there is nothing before, those are all."""
    if not change.changed and not change.source.special:
        return Faults()
    search = NewDeadEnds(change, change.reader)
    dead_ends = sorted((end for end in search.find() if change.covers(end.target.path)), key=lambda end: end.target)
    left_out = {
        end.target: file
        for end in dead_ends
        if not end.target.anchor and (file := change.trees.after.find(end.target.path))
    }
    statements = (
        *_from_dead_ends((end for end in dead_ends if end.target not in left_out), change.files(AFTER)),
        *unrendered_graphs(change),
        *unserved_files(change, left_out.values()),
        *dangling_symlinks(change),
        *case_collisions(change),
    )
    unread = tuple(sorted({*search.unread, *change.servers.after.rendering.unread}))
    return Faults(
        statements, unread, frozenset(page for end in dead_ends for page in end.pages), len(search.unplaced())
    )


def _from_dead_ends(dead_ends: Iterable[DeadEnd], files: Mapping[str, Blob]) -> Iterator[PublishingFault]:
    lost: dict[str, list[MissingAsset]] = defaultdict(list)
    for end in dead_ends:
        path, pages = end.target.path, tuple(end.pages[:MOST_PATHS_KEPT])
        stem = path.rpartition(".")[0] if path.endswith(RENDERED) else None
        if end.use == "link" or end.target.anchor:
            yield BrokenLink(target=path, anchor=end.target.anchor or None, pages=pages, page_count=len(end.pages))
        elif stem is None or not names_graph(stem.rpartition("/")[2]):
            yield MissingAsset(target=path, asset=end.use, pages=pages, page_count=len(end.pages))
        elif f"{stem}.dot" not in files or any(stem + suffix in files for suffix in RENDERED):
            graph = MissingAsset(target=path, asset="graph", pages=pages, page_count=len(end.pages))
            if any(stem + suffix in files for suffix in _BESIDE_A_PICTURE):
                lost[home_of(path)].append(graph)
            else:
                yield graph
    yield from _lost_pictures(lost, files)


def _lost_pictures(lost: Mapping[str, list[MissingAsset]], files: Mapping[str, Blob]) -> Iterator[PublishingFault]:
    """Yield one fault for a site that lost most of its pictures, and otherwise one for each picture.

    `lost` holds, for each site, the missing graphs whose maps or checksums are still there.
    """
    left = Counter(
        home_of(path)
        for path in (files if lost else ())
        if path.endswith(RENDERED) and any(path.rpartition(".")[0] + suffix in files for suffix in _BESIDE_A_PICTURE)
    )
    for root, graphs in lost.items():
        if len(graphs) > left[root] and (len(graphs) >= _FEWEST_LOST or not left[root]):
            paths = tuple(graph.target for graph in graphs[:MOST_PATHS_KEPT])
            yield PicturesLost(graph_count=len(graphs), paths=paths, sites=(root,))
        else:
            yield from graphs
