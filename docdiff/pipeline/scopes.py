"""Finds the sites that a change touches, and what each is to be compared with."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from docdiff.formats.table import is_page, may_be_graph
from docdiff.generators.sites import SITE_MARKERS, folder_of, holds_site, names_site
from docdiff.model.errors import InputError
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, Snapshot, Source, differences

Files = Mapping[str, Blob]

_VERSION = re.compile(r"(\D*)(\d.*)")
_FEW_FOLDERS = 4


@dataclass(frozen=True)
class Scope:
    """One folder's files before and after. A Doxygen site is one folder, so a site nested in it is another scope."""

    root: str
    before_root: str
    before: Files
    after: Files
    changed: frozenset[str]
    """The paths, of either side, that differ and are not excluded."""
    moved: bool = False
    """The folder that it is compared with is gone."""


def path_filter(settings: Settings) -> Callable[[str], bool]:
    if not settings.include and not settings.exclude:
        return lambda path: True
    from pathspec import GitIgnoreSpec

    include, exclude = GitIgnoreSpec.from_lines(settings.include), GitIgnoreSpec.from_lines(settings.exclude)
    return lambda path: (not settings.include or include.match_file(path)) and not exclude.match_file(path)


def find_scopes(source: Source, settings: Settings, wanted: Callable[[str], bool]) -> list[Scope]:
    touched: dict[str, list[str]] = defaultdict(list)
    for path, (old, new) in source.changed.items():
        if old != new and wanted(path):
            touched[folder_of(path)].append(path)
    roots = _roots(source, touched)
    before, after = _listings(source.before, roots), _listings(source.after, roots)
    baselines = _baselines(source, settings, roots, before, after) if source.complete else {}
    scopes = []
    for root in roots:
        if root in baselines:
            other, snapshot = baselines[root]
            old_files = _listings(snapshot, [other])[other]
            changed = _differing(other, old_files, root, after[root], wanted)
            moved = other in after and not holds_site(after[other])
            scopes.append(Scope(root, other, old_files, after[root], changed, moved))
        elif holds_site(after[root]) or all(other != root for other, _ in baselines.values()):
            scopes.append(Scope(root, root, before[root], after[root], frozenset(touched[root])))
    return scopes


def _roots(source: Source, touched: Mapping[str, list[str]]) -> list[str]:
    """Folders in which a graph may have changed, or a page of Doxygen's."""
    roots = {root for root, paths in touched.items() if any(may_be_graph(p) or names_site(p) for p in paths)}
    with_pages = [root for root, paths in touched.items() if root not in roots and any(map(is_page, paths))]
    markers = [posixpath.join(root, marker) for root in with_pages for marker in SITE_MARKERS]
    for snapshot in (source.before, source.after) if markers else ():
        roots.update(map(folder_of, snapshot.existing(markers)))
    return sorted(roots)


def _listings(snapshot: Snapshot, roots: list[str]) -> dict[str, dict[str, Blob]]:
    listings: dict[str, dict[str, Blob]] = {root: {} for root in roots}
    tops = [root for root in roots if not any(_is_inside(root, other) for other in roots[:50])]
    for top in tops if len(tops) <= _FEW_FOLDERS else [posixpath.commonpath(tops)]:
        for path, blob in snapshot.files(top).items():
            if (listing := listings.get(folder_of(path))) is not None:
                listing[path] = blob
    return listings


def _is_inside(folder: str, other: str) -> bool:
    return folder != other and (not other or folder.startswith(f"{other}/"))


def _differing(old_root: str, old: Files, root: str, new: Files, wanted: Callable[[str], bool]) -> frozenset[str]:
    names = differences(relative(old, old_root), relative(new, root))
    kept = [name for name in names if wanted(posixpath.join(root, name))]
    return frozenset(posixpath.join(folder, name) for name in kept for folder in (old_root, root))


def relative(files: Files, root: str) -> dict[str, Blob]:
    return {path[len(root) + bool(root) :]: blob for path, blob in files.items()}


def _baselines(
    source: Source, settings: Settings, roots: list[str], before: Mapping[str, Files], after: Mapping[str, Files]
) -> dict[str, tuple[str, Snapshot]]:
    """For each new folder, the folder to compare it with and the snapshot that holds that."""
    if settings.baseline == "none":
        return {}
    new = [root for root in roots if not holds_site(before[root]) and holds_site(after[root])]
    gone = [root for root in roots if holds_site(before[root]) and not holds_site(after[root])]
    found: dict[str, tuple[str, Snapshot]] = {}
    for root in new:
        for folder in _candidates(source, settings, root, new):
            snapshot = next(
                (s for s in (source.before, source.after) if holds_site(_listings(s, [folder])[folder])), None
            )
            if snapshot and folder != root:
                found[root] = folder, snapshot
                break
    if settings.baseline != "auto" and new and not found:
        raise InputError(f"The baseline folder {settings.baseline!r} holds no site.")
    if not found and len(new) == len(gone) == 1:
        found[new[0]] = gone[0], source.before  # The site moved.
    return found


def _candidates(source: Source, settings: Settings, root: str, new_roots: list[str]) -> Iterable[str]:
    """`docs/2.0/html` is tried against `docs/1.9/html`, then `docs/1.8/html`."""
    steps = root.split("/")
    depth = next((i for i, name in enumerate(steps) if name not in source.before.folders("/".join(steps[:i]))), None)
    if settings.baseline != "auto":
        chosen = settings.baseline.strip("/").removeprefix("./")
        yield posixpath.join(chosen, *steps[(len(steps) if depth is None else depth + 1) :])
        if not any(_is_inside(root, other) for other in new_roots):
            yield chosen
    elif root and depth is not None:
        parent = "/".join(steps[:depth])
        for name in _predecessors(steps[depth], {*source.before.folders(parent), *source.after.folders(parent)}):
            yield posixpath.join(parent, name, *steps[depth + 1 :])


def _predecessors(name: str, siblings: Iterable[str]) -> list[str]:
    """The likeliest first. `lib-1.2` follows only `lib-1.1`, while `latest` follows any release before `404`."""
    own = _version(name)
    versions = [(version, sibling) for sibling in siblings if (version := _version(sibling))]
    if own:
        earlier = [(version, sibling) for version, sibling in versions if version[0] == own[0] and version < own]
        return [sibling for _, sibling in sorted(earlier, reverse=True)]
    ranked = sorted(versions, key=lambda each: ("." in each[1], each[0][1:], each[1]), reverse=True)
    return [sibling for _, sibling in ranked]


def _version(name: str) -> tuple[object, ...] | None:
    """The name's prefix, and then what sorts as versions do. None for a name such as `latest`."""
    from packaging.version import InvalidVersion, Version

    if not (match := _VERSION.fullmatch(name)):
        return None
    prefix, text = match[1].lower().removesuffix("v"), match[2].replace("_", ".")
    try:
        return prefix, Version(text), ""
    except InvalidVersion:
        return prefix, Version(".".join(re.findall("[0-9]+", re.split(r"[^\d.]", text)[0])) or "0"), text
