"""Finds the folders of graphs and of Doxygen's pages that a change touches."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

from msgspec import Struct

from docdiff.formats.table import is_page, may_be_graph
from docdiff.generators.editions import preview_of
from docdiff.generators.publishing import home_of
from docdiff.generators.sites import SITE_MARKERS, folder_of, generator_of, holds_site, is_search_index, names_site
from docdiff.inventory.generator import Generator
from docdiff.model.errors import InputError
from docdiff.model.sides import Sides
from docdiff.pipeline.baselines import Baseline, BaselineFinder, is_inside
from docdiff.settings import Settings, compile_globs
from docdiff.sources.snapshot import Blob, Snapshot, Source, differences

Files = Mapping[str, Blob]

_FEW_FOLDERS = 4
_NO_FILES = Sides(frozenset[str](), frozenset[str]())


class SiteFiles(Struct, frozen=True):
    """One folder's files before and after. A Doxygen site is one folder, so a site nested in it is another scope."""

    generator: Generator
    root: str
    before_root: str
    before: Files
    after: Files
    changed: frozenset[str]
    """The paths, of either side, that differ and are not excluded."""
    moved: bool = False
    """The folder that it is compared with is gone."""
    may_be_whole: bool = True
    """If only one side has it, it is a site that came or went, and not just some pages."""
    leftovers: Sides[frozenset[str]] = _NO_FILES
    """The files of earlier builds, which `before` and `after` leave out."""
    is_flat: bool = True
    """It is one folder, as Doxygen's sites are, and not a tree of them."""


class FoundSites(NamedTuple):
    scopes: list[SiteFiles]
    baselines: dict[str, Baseline]
    flat_roots: Set[str] = frozenset()
    """Those of the touched folders whose pages are Doxygen's, even if they are not compared."""


def path_filter(settings: Settings) -> Callable[[str], bool]:
    if not settings.include and not settings.exclude:
        return lambda path: True
    include, exclude = compile_globs(settings.include), compile_globs(settings.exclude)
    return lambda path: (not settings.include or include.match_file(path)) and not exclude.match_file(path)


def find_scopes(source: Source, settings: Settings, wanted: Callable[[str], bool]) -> FoundSites:
    touched: dict[str, list[str]] = defaultdict(list)
    for path, (old, new) in source.changed.items():
        if old != new and wanted(path):
            touched[folder_of(path)].append(path)
    roots = _roots(source, touched)
    # In this order, the earlier side is known without asking git.
    after, before = _listings(source.after, roots), _listings(source.before, roots)
    baselines = _baselines(source, settings, before, after)
    generators = {root: generator_of([*before[root], *after[root]]) for root in roots}
    scopes = []
    for root in roots:
        if baseline := baselines.get(root):
            other = baseline.folder
            old_files = _listings(baseline.snapshot, [other])[other]
            changed = differing_paths(other, old_files, root, after[root], wanted)
            moved = other in after and not holds_site(after[other])
            scopes.append(
                SiteFiles(generator_of([*old_files, *after[root]]), root, other, old_files, after[root], changed, moved)
            )
        elif holds_site(after[root]) or not _is_meant_to_go(root, baselines, after[root]):
            scopes.append(SiteFiles(generators[root], root, root, before[root], after[root], frozenset(touched[root])))
    return FoundSites(scopes, baselines, {root for root in roots if generators[root].name})


def _is_meant_to_go(root: str, baselines: Mapping[str, Baseline], left: Files) -> bool:
    """Tell whether a site only moved, or is the preview of a pull request that was closed."""
    return any(root == each.folder for each in baselines.values()) or (not left and preview_of(root) is not None)


def _roots(source: Source, touched: Mapping[str, list[str]]) -> list[str]:
    """Return the folders in which a graph or a page of Doxygen's may have changed."""
    roots = {root for root, paths in touched.items() if any(may_be_graph(p) or names_site(p) for p in paths)}
    with_pages = [root for root, paths in touched.items() if root not in roots and any(map(is_page, paths))]
    with_pages += [posixpath.dirname(root) for root in touched if is_search_index(root)]
    markers = [posixpath.join(root, marker) for root in with_pages if root not in roots for marker in SITE_MARKERS]
    if markers:
        # One that only the earlier side has is among the changed files, perhaps the excluded ones.
        roots.update(map(folder_of, source.after.existing(markers) | (source.changed.keys() & markers)))
    return sorted(roots)


def _listings(snapshot: Snapshot, roots: list[str]) -> dict[str, dict[str, Blob]]:
    listings: dict[str, dict[str, Blob]] = {root: {} for root in roots}
    tops = [root for root in roots if not any(is_inside(root, other) for other in roots[:50])]
    for top in tops if len(tops) <= _FEW_FOLDERS else [posixpath.commonpath(tops)]:
        for path, blob in snapshot.files(top).items():
            if (listing := listings.get(home_of(path))) is not None:
                listing[path] = blob
    return listings


def differing_paths(old_root: str, old: Files, root: str, new: Files, wanted: Callable[[str], bool]) -> frozenset[str]:
    names = differences(relative(old, old_root), relative(new, root))
    kept = [name for name in names if wanted(posixpath.join(root, name))]
    return frozenset(posixpath.join(folder, name) for name in kept for folder in (old_root, root))


def relative(files: Files, root: str) -> dict[str, Blob]:
    return {path[len(root) + bool(root) :]: blob for path, blob in files.items()}


def _baselines(
    source: Source, settings: Settings, before: Mapping[str, Files], after: Mapping[str, Files]
) -> dict[str, Baseline]:
    if settings.baseline == "none" or not source.complete:
        return {}
    had, has = ({root for root, files in side.items() if holds_site(files)} for side in (before, after))
    new, gone = sorted(has - had), sorted(root for root in had - has if not preview_of(root))
    finder = BaselineFinder(source, settings.baseline, lambda tree, root: holds_site(_listings(tree, [root])[root]))
    found = finder.find(sorted({*new, *filter(preview_of, has)}))
    if settings.baseline != "auto" and new and not found:
        raise InputError(f"The baseline folder {settings.baseline!r} holds no site.")
    if not found and len(new) == len(gone) == 1:
        found[new[0]] = Baseline(gone[0], source.before)  # The site moved.
    return found
