"""Finds the sites whose pages lie in a tree of folders, which are all but those of Doxygen."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.table import is_page
from docdiff.generators.api_pages import ApiPages
from docdiff.generators.editions import edition_of, preview_of
from docdiff.generators.other_pages import TextPages
from docdiff.generators.trees import ROOT_MARKERS, generator_of_tree, may_need, roots_in_hunks
from docdiff.model.sides import Sides
from docdiff.pipeline.baselines import Baseline, BaselineFinder, nearest, rebased
from docdiff.pipeline.scopes import FoundSites, SiteFiles, differing_paths, relative
from docdiff.sources.snapshot import Blob, FileReader, Snapshot, Source


class PathTests(Struct, frozen=True):
    is_taken: Callable[[str], bool]
    """Tells whether a file is part of a flat site, or of a report on coverage."""
    wanted: Callable[[str], bool]

    def may_belong(self, path: str) -> bool:
        return not self.is_taken(path) and (is_page(path) or may_need(path))


class _Roots(Struct, frozen=True):
    changed: Mapping[str, list[str]]
    """The changed files under each root."""
    known: set[str]
    new: set[str]
    gone: set[str]
    baselines: Mapping[str, Baseline]


def find_tree_sites(
    source: Source, baseline: str, tests: PathTests, baselines: Mapping[str, Baseline], reader: FileReader
) -> FoundSites:
    """Find the sites that a change touches. `baselines` are those of flat sites, whose folders may hold other pages."""
    edited = (path for path, (old, new) in source.changed.items() if old != new and tests.wanted(path))
    changed = list(filter(tests.may_belong, edited))
    if not changed:
        return FoundSites([], {})
    marked = _sure_roots(source, changed, reader)
    known = {*marked, *baselines}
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

    scopes = _scopes(source, _Roots(by_root, known, new, gone, found), tests)
    scopes = [_with_generator(scope, scope.root in marked, tests.wanted, reader) for scope in scopes]
    scopes = [scope for scope in scopes if scope.changed or (scope.root in found and scope.after)]
    return FoundSites(scopes, {scope.root: found[scope.root] for scope in scopes if scope.root in found})


def _sure_roots(source: Source, changed: Collection[str], reader: FileReader) -> set[str]:
    """Return the roots above these files that a marker shows, or in a patch the links of the pages."""
    marked = {root for snapshot in (source.before, source.after) for root in _marked_roots(snapshot, changed)}
    if not source.complete:
        unplaced = (path for path in changed if nearest(posixpath.dirname(path), marked) is None)
        marked |= roots_in_hunks({path: blob for path in unplaced for blob in source.changed[path] if blob}, reader)
    return marked


def _scopes(source: Source, roots: _Roots, tests: PathTests) -> list[SiteFiles]:
    """Gather the files of each site on both sides. A closed preview and a site that moved away get none."""

    def own_files(snapshot: Snapshot, folder: str, root: str) -> dict[str, Blob]:
        """Return the files in a folder that would be this site's if they lay in its root."""
        files = ((rebased(path, folder, root), path, blob) for path, blob in snapshot.files(folder).items())
        own = (
            (path, blob) for here, path, blob in files if tests.may_belong(here) and _root_of(here, roots.known) == root
        )
        return {path: blob for path, blob in own if folder == root or not edition_of(_inner_folder(path, folder))}

    scopes, replaced = [], {each.folder for each in roots.baselines.values()}
    for root, paths in sorted(roots.changed.items()):
        after = own_files(source.after, root, root)
        if baseline_of_root := roots.baselines.get(root):
            folder = baseline_of_root.folder
            before = own_files(baseline_of_root.snapshot, folder, root)
            differing = differing_paths(folder, before, root, after, tests.wanted)
            scopes.append(SiteFiles(TextPages(), root, folder, before, after, differing, may_be_whole=False))
        elif not (root in roots.gone and (preview_of(root) or root in replaced)):
            before, is_whole_site = own_files(source.before, root, root), root in roots.new | roots.gone
            scopes.append(
                SiteFiles(TextPages(), root, root, before, after, frozenset(paths), may_be_whole=is_whole_site)
            )
    return scopes


def _with_generator(scope: SiteFiles, is_root: bool, wanted: Callable[[str], bool], reader: FileReader) -> SiteFiles:
    """Return a site with the files that its generator reads. The excluded pages of an API can still tell of others."""
    files = Sides(relative(scope.before, scope.before_root), relative(scope.after, scope.root))
    changed = {name for own in files for name in own if files.before.get(name) != files.after.get(name)}
    generator = generator_of_tree(files, changed or files.after.keys(), is_root, reader)

    def kept(own: Mapping[str, Blob], folder: str) -> dict[str, Blob]:
        if isinstance(generator, ApiPages):
            return {path: blob for path, blob in own.items() if is_page(path) or generator.needs_file(path)}
        return {path: blob for path, blob in own.items() if is_page(path) and wanted(rebased(path, folder, scope.root))}

    before, after = kept(scope.before, scope.before_root), kept(scope.after, scope.root)
    touched = frozenset(path for path in scope.changed if path in before or path in after)
    return replace(scope, generator=generator, before=before, after=after, changed=touched, is_flat=False)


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
