"""What a folder is compared with when that is not its own past: an earlier version, or the main site."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from msgspec import Struct

from docdiff.generators.editions import edition_of, preview_of, published_beside
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Snapshot, Source

_VERSION = regex(r"(\D*)(\d.*)")
_NAMES_OF_THE_MAIN_SITE = ("docs", "main", "master", "dev", "latest", "stable")


class Baseline(Struct, frozen=True):
    folder: str
    snapshot: Snapshot
    """The one that holds it."""


class BaselineFinder(Struct, frozen=True):
    source: Source
    setting: str
    holds_site: Callable[[Snapshot, str], bool]

    def find(self, roots: Collection[str]) -> dict[str, Baseline]:
        """Return the baseline of each of these new sites and previews that has one."""
        if self.setting == "none" or not self.source.complete:
            return {}
        return {root: found for root in roots if (found := next(self._baselines(root, roots), None))}

    def _baselines(self, root: str, roots: Collection[str]) -> Iterator[Baseline]:
        snapshots = [self.source.before, self.source.after]
        for folder in self._candidates(root, roots):
            # A preview is held against the main site as that is now.
            for snapshot in reversed(snapshots) if preview_of(root) else snapshots:
                if folder != root and self.holds_site(snapshot, folder):
                    yield Baseline(folder, snapshot)

    def _candidates(self, root: str, roots: Collection[str]) -> Iterator[str]:
        """Give the folders that may be the baseline: for `docs/2.0/html`, `docs/1.9/html` and then `docs/1.8/html`."""
        preview = preview_of(root)
        edition = preview or self._first_new_folder(root)
        inner = root[len(edition) :].split("/")[1:] if edition else []
        if self.setting != "auto":
            chosen = "/".join(step for step in self.setting.split("/") if step not in ("", "."))
            yield posixpath.join(chosen, *inner)
            if not any(is_inside(root, other) for other in roots):
                yield chosen
        elif preview:
            parent = published_beside(preview)
            yield posixpath.join(parent, *inner)
            yield from (posixpath.join(parent, name, *inner) for name in likely_main(self._folders(parent)))
        elif edition:
            parent, _, name = edition.rpartition("/")
            yield from (posixpath.join(parent, each, *inner) for each in _predecessors(name, self._folders(parent)))

    def _first_new_folder(self, root: str) -> str | None:
        steps = root.split("/")
        new = (i for i, name in enumerate(steps) if name not in self.source.before.folders("/".join(steps[:i])))
        return "/".join(steps[: next(new, -1) + 1]) or None

    def _folders(self, parent: str) -> set[str]:
        """List the folders in a folder, without previews, which are no releases."""
        names = {*self.source.before.folders(parent), *self.source.after.folders(parent)}
        return {name for name in names if not preview_of(posixpath.join(parent, name))}


def likely_main(names: Collection[str]) -> list[str]:
    """Return the folders that may hold the site as it is developed, the likeliest first."""
    return [*(name for name in _NAMES_OF_THE_MAIN_SITE if name in names), *_predecessors("", names)]


def widened(baselines: Mapping[str, Baseline]) -> dict[str, Baseline]:
    """Widen a baseline: with `2.0/html` against `1.9/html`, all of `2.0` stands against `1.9`."""
    wider = {}
    for root, baseline in baselines.items():
        old, new = baseline.folder, root
        while old and new and posixpath.basename(old) == posixpath.basename(new):
            old, new = posixpath.dirname(old), posixpath.dirname(new)
        if new:
            wider[new] = Baseline(old, baseline.snapshot)
    return wider | dict(baselines)


def nearest(folder: str, roots: Collection[str]) -> str | None:
    """Return the innermost of the roots that is this folder or holds it."""
    while folder not in roots:
        if not folder:
            return None
        folder = folder.rpartition("/")[0]
    return folder


def rebased(path: str, root: str, other_root: str) -> str:
    rest = path[len(root) :].lstrip("/")
    return posixpath.join(other_root, rest) if rest else other_root


def is_inside(folder: str, other: str) -> bool:
    return folder != other and (not other or folder.startswith(f"{other}/"))


def _predecessors(name: str, siblings: Iterable[str]) -> list[str]:
    """List the likeliest first: `lib-1.2` follows only `lib-1.1`, and `latest` any release before `404`."""
    own = _version(name)
    versions = [(version, sibling) for sibling in siblings if (version := _version(sibling))]
    if own:
        earlier = [(version, sibling) for version, sibling in versions if version[0] == own[0] and version < own]
        return [sibling for _, sibling in sorted(earlier, reverse=True)]
    ranked = sorted(versions, key=lambda each: ("." in each[1], each[0][1:], each[1]), reverse=True)
    return [sibling for _, sibling in ranked]


def version_order(root: str) -> tuple[object, ...]:
    """Return the key that sorts the roots of sites by their versions, and a root without one after all of those."""
    version = _version(edition_of(root).rpartition("/")[2])
    return version is None, version or (), root


def _version(name: str) -> tuple[object, ...] | None:
    """Return a name's prefix and a key that sorts as versions do, or None for a name such as `latest`."""
    from packaging.version import InvalidVersion, Version

    if not (match := _VERSION.fullmatch(name)):
        return None
    prefix, text = match[1].lower().removesuffix("v"), match[2].replace("_", ".")
    try:
        return prefix, Version(text), ""
    except InvalidVersion:
        return prefix, Version(".".join(re.findall("[0-9]+", re.split(r"[^\d.]", text)[0])) or "0"), text
