"""Finds the sites whose pages lie in a tree of folders, which are all but those of Doxygen."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from docdiff.generators.editions import edition_of, preview_of
from docdiff.generators.other_pages import ROOT_MARKERS, TextPages
from docdiff.model.sides import Sides
from docdiff.pipeline.baselines import Baseline, BaselineFinder, nearest, rebased
from docdiff.pipeline.scopes import FoundSites, SiteFiles, differing_paths
from docdiff.sources.snapshot import Blob, Snapshot, Source


def find_tree_sites(
    source: Source, baseline: str, is_other_page: Callable[[str], bool], baselines: Mapping[str, Baseline]
) -> FoundSites:
    """`baselines` are those of Doxygen's sites, whose folders may hold other pages too."""
    changed = [path for path, (old, new) in source.changed.items() if old != new and is_other_page(path)]
    if not changed:
        return FoundSites([], {})
    marked = Sides(source.before, source.after).map(lambda snapshot: _marked_roots(snapshot, changed))
    known = {*marked.before, *marked.after, *baselines}
    by_root: dict[str, list[str]] = defaultdict(list)
    for path in changed:
        by_root[_root_of(path, known)].append(path)

    def holds_site(snapshot: Snapshot, folder: str) -> bool:
        return bool(snapshot.existing([posixpath.join(folder, "index.html")]))

    def is_whole(root: str, here: Snapshot, there: Snapshot) -> bool:
        return source.complete and (root in known or bool(root)) and holds_site(here, root) and not there.files(root)

    new = {root for root in by_root if is_whole(root, source.after, source.before)}
    gone = {root for root in by_root if is_whole(root, source.before, source.after)}
    previews = {root for root in by_root if preview_of(root)} - gone
    found = BaselineFinder(source, baseline, holds_site).find((new | previews) - baselines.keys()) | dict(baselines)

    def own_pages(snapshot: Snapshot, folder: str, root: str) -> dict[str, Blob]:
        """Return the pages in a folder that would be this site's if they lay in its root."""
        files = ((rebased(path, folder, root), path, blob) for path, blob in snapshot.files(folder).items())
        own = (
            (here, path, blob) for here, path, blob in files if is_other_page(here) and _root_of(here, known) == root
        )
        return {path: blob for _, path, blob in own if folder == root or not edition_of(_inner_folder(path, folder))}

    scopes = []
    for root, paths in sorted(by_root.items()):
        after = own_pages(source.after, root, root)
        if baseline_of_root := found.get(root):
            folder = baseline_of_root.folder
            before = own_pages(baseline_of_root.snapshot, folder, root)
            changed_paths = differing_paths(folder, before, root, after, lambda path: True)
            scopes.append(SiteFiles(TextPages(), root, folder, before, after, changed_paths, may_be_whole=False))
        elif not (root in gone and (preview_of(root) or any(root == each.folder for each in found.values()))):
            before, is_whole_site = own_pages(source.before, root, root), root in new | gone
            scopes.append(
                SiteFiles(TextPages(), root, root, before, after, frozenset(paths), may_be_whole=is_whole_site)
            )
    return FoundSites(scopes, {scope.root: found[scope.root] for scope in scopes if scope.root in found})


def _root_of(path: str, known: Collection[str]) -> str:
    folder = path.rpartition("/")[0]
    return max(nearest(folder, known) or "", edition_of(folder), key=len)


def _marked_roots(snapshot: Snapshot, paths: Iterable[str]) -> set[str]:
    folders = {""}
    for folder in {path.rpartition("/")[0] for path in paths}:
        while folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    markers = [posixpath.join(folder, marker) for folder in sorted(folders) for marker in ROOT_MARKERS]
    return set(map(posixpath.dirname, snapshot.existing(markers)))


def _inner_folder(path: str, root: str) -> str:
    return rebased(path, root, "").rpartition("/")[0]
