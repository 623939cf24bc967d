"""A build that is compared with a whole branch stands for the site on that branch, wherever that lies."""

import posixpath
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from docdiff.generators.editions import preview_of
from docdiff.generators.sites import SITE_MARKERS, folder_of
from docdiff.generators.trees import ROOT_MARKERS
from docdiff.model.sides import AFTER, Side, Sides, for_each_side
from docdiff.pipeline.baselines import is_inside, likely_main, rebased
from docdiff.publishing.jekyll import NO_JEKYLL
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, Listing, Snapshot, Source, all_links, source_between

T = TypeVar("T")


def site_against_site(source: Source, names: Sides[str], settings: Settings) -> Source:
    """Set a build against the site on a branch. Between two states of a branch, a site elsewhere has moved."""
    is_branch = names.map(_is_branch)
    if all(is_branch) or source.compared.source == "files":
        return source
    snapshots = Sides(source.before, source.after)
    files = snapshots.map(lambda snapshot: snapshot.files(""))
    # A branch may hold both kinds of site, and the build tells which is meant.
    kinds = (Sides(*(_roots(paths, markers) for paths in files)) for markers in (SITE_MARKERS, ROOT_MARKERS))
    roots = next(filter(all, kinds), None)
    folders = (roots and _counterparts(roots, is_branch, settings)) or Sides("", "")
    # A `CNAME` further out does not give the address of this folder.
    added_by_deploys = (NO_JEKYLL, *(posixpath.join(folders.before, name) for name in (NO_JEKYLL, "CNAME")))
    kept = {posixpath.basename(path): files.before[path] for path in added_by_deploys if path in files.before}
    if is_branch.before:
        kept |= _neighbours(_below(folders.before, files.before), _below(folders.after, files.after))
    if not any(folders) and not (is_branch.before and kept):
        return source

    def narrowed(side: Side) -> Snapshot:
        return Listing(kept | _below(folders[side], files[side]), _below(folders[side], all_links(snapshots[side])))

    shown = Sides(source.compared.before or "", source.compared.after)
    before, after = for_each_side(lambda side: _named(shown[side], folders[side], Path(names[side]).is_dir()))
    return source_between(for_each_side(narrowed), source.store, replace(source.compared, before=before, after=after))


def _neighbours(published: Mapping[str, Blob], built: Mapping[str, Blob]) -> dict[str, Blob]:
    """Return the files of other sites that lie in the published one's folder, and that the build does not hold."""
    markers = (*SITE_MARKERS, *ROOT_MARKERS)
    own_folders = {path.partition("/")[0] for path in built}
    others = {root.partition("/")[0] for root in _roots(published, markers) if root} - own_folders
    is_nested = "" in _roots(built, markers) & _roots(published, markers)
    return {path: blob for path, blob in published.items() if is_nested and path.partition("/")[0] in others}


def _is_branch(name: str) -> bool:
    """Tell whether an input is a whole revision or a checkout."""
    return (Path(name) / ".git").exists() if Path(name).is_dir() else not name.partition(":")[2].strip("./")


def _roots(paths: Iterable[str], markers: tuple[str, ...]) -> set[str]:
    return {root for path in paths if path.endswith(markers) and not preview_of(root := folder_of(path))}


def _counterparts(roots: Sides[set[str]], is_branch: Sides[bool], settings: Settings) -> Sides[str] | None:
    build = AFTER if "" in roots.after or (is_branch.before and "" not in roots.before) else AFTER.other
    own = min(roots[build], key=len)
    is_bare = not own or (is_branch[build.other] and len(roots[build]) == 1)
    if roots.before & roots.after or is_branch[build] or not is_bare or settings.baseline == "none":
        return None
    published = _main_root(roots[build.other], settings)
    return None if published is None else for_each_side(lambda side: own if side is build else published)


def _main_root(roots: Collection[str], settings: Settings) -> str | None:
    def within(folder: str) -> list[str]:
        return sorted((root for root in roots if root == folder or is_inside(root, folder)), key=len)

    if settings.baseline != "auto":
        return next(iter(within(posixpath.normpath(settings.baseline).strip("./"))), None)
    top = settings.site_folder or ""
    served = within(top)
    if top in served or len(served) == 1:
        return served[0]
    names = likely_main({rebased(root, top, "").partition("/")[0] for root in served})
    return within(posixpath.join(top, names[0]))[0] if names else None


def _below(folder: str, entries: Mapping[str, T]) -> dict[str, T]:
    return {rebased(path, folder, ""): value for path, value in entries.items() if is_inside(path, folder)}


def _named(name: str, folder: str, on_disk: bool) -> str:
    return f"{name.rstrip('/')}{'/' if on_disk or ':' in name else ':'}{folder}" if folder else name
