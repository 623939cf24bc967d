"""Faults that the names of the files show."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from docdiff.generators.catalog import PRINTED_OUTPUTS
from docdiff.generators.publishing import home_of, lasting_name
from docdiff.generators.sites import names_graph
from docdiff.model.patterns import regex
from docdiff.model.report import Compared
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.model.statements.publishing import (
    MOST_PATHS_KEPT,
    CaseCollision,
    PicturesLost,
    UnrenderedGraphs,
    UnservedFiles,
)
from docdiff.publishing.change import NO_JEKYLL, PublishedChange
from docdiff.sources.snapshot import Blob, FileContent, FileReader

PICTURES = (".svg", ".png", ".gif", ".jpg")
_FOR_BROWSERS = (*PICTURES, ".jpeg", ".webp", ".ico", ".html", ".xhtml", ".htm", ".css", ".js", ".woff", ".woff2")
_JEKYLL_SETTINGS = "_config.yml"
_JEKYLL_FOLDERS = regex(r"_(?:layouts|includes|posts|drafts|sass|data|plugins|site|templates)/")


def unserved_files(change: PublishedChange, reader: FileReader) -> Iterator[UnservedFiles]:
    marker = posixpath.join(change.hosting.top, NO_JEKYLL)
    # Of a folder that is compared on its own, the root of the site is out of sight.
    if _is_subfolder(change.source.compared) and marker not in change.gone:
        return
    if now := _unserved(change, AFTER, reader):
        earlier = set(_unserved(change, BEFORE, reader))
        if new := [path for path in now if path not in earlier]:
            yield UnservedFiles(marker=marker, paths=tuple(new[:MOST_PATHS_KEPT]), file_count=len(new))


def _is_subfolder(compared: Compared) -> bool:
    return compared.source == "git" and bool(compared.after.partition(":")[2].strip("./"))


def _unserved(change: PublishedChange, side: Side, reader: FileReader) -> list[str]:
    """Jekyll leaves out all that begins with an underscore, unless its settings name exceptions."""
    tree, top = change.trees[side], change.hosting.top and f"{change.hosting.top}/"
    if tree.blob(top + NO_JEKYLL):
        return []
    names = (path[len(top) :] for path in change.files(side).keys() - change.leftovers[side] if path.startswith(top))
    hidden = [
        top + name
        for name in names
        if "/_" in f"/{name}" and name.endswith(_FOR_BROWSERS) and not _JEKYLL_FOLDERS.match(name)
    ]
    settings = tree.blob(top + _JEKYLL_SETTINGS)
    return [] if hidden and settings and reader.read(_names_exceptions, [settings])[0] else sorted(hidden)


def _names_exceptions(settings: FileContent) -> bool:
    return not isinstance(settings, bytes) or re.search(rb"(?:include|collections)\W?\s?:", settings) is not None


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
    drawn = (path for path in (files if by_site else ()) if path.endswith((*PICTURES, ".dot")))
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
        and not any(stem + suffix in files for suffix in (*PICTURES, ".pdf", ".eps"))
    ]
