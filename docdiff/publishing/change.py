"""A change of the published files, as the checks see it."""

import posixpath
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct

from docdiff.generators.editions import edition_of, preview_of
from docdiff.generators.sites import SITE_MARKERS
from docdiff.model.sides import AFTER, Side, Sides
from docdiff.publishing.references import Hosting
from docdiff.publishing.tree import Tree
from docdiff.sources.snapshot import Blob, Source

NO_JEKYLL = ".nojekyll"
_DOCS = "docs"
_SIGNS_OF_A_ROOT = (NO_JEKYLL, "CNAME", "index.html", "index.md")


class PublishedChange(Struct, frozen=True, dict=True):
    source: Source
    wanted: Callable[[str], bool]
    leftovers: Sides[frozenset[str]]
    baselines: Mapping[str, str]
    """For each new folder, the one that it is compared with."""
    site_folder: str | None = None
    mount: str | None = None
    linking_graphs: frozenset[str] = frozenset()
    """SVGs whose links are checked as those of pages are. A comparison checks those of the graphs that it reads."""

    @cached_property
    def trees(self) -> Sides[Tree]:
        return Sides(Tree(self.source.before), Tree(self.source.after))

    @cached_property
    def changed(self) -> dict[str, Sides[Blob | None]]:
        return {
            path: Sides(old, new)
            for path, (old, new) in self.source.changed.items()
            if old != new and self.covers(path)
        }

    @cached_property
    def gone(self) -> set[str]:
        """The files that went, and the symbolic links that may lead elsewhere now."""
        links = (path for path, (existed, _) in (self.source.special or {}).items() if existed and self.covers(path))
        return {path for path, blobs in self.changed.items() if blobs.after is None}.union(links)

    @cached_property
    def hosting(self) -> Hosting:
        """GitHub Pages serves a branch from its top or from `docs`."""
        if self.site_folder is not None:
            return Hosting(self.site_folder, self.mount)
        at_top = any(self._had_or_has(name) for name in _SIGNS_OF_A_ROOT)
        in_docs = not at_top and any(self._had_or_has(f"{_DOCS}/{name}") for name in _SIGNS_OF_A_ROOT)
        return Hosting(_DOCS) if in_docs else Hosting("", self.mount)

    def covers(self, path: str) -> bool:
        return self.wanted(path) and (not self.site_folder or path.startswith(f"{self.site_folder}/"))

    def files(self, side: Side) -> Mapping[str, Blob]:
        """Those of the editions that the change can break, leftovers included."""
        return self._files_after if side is AFTER else self._files_before

    def earlier_path(self, path: str) -> str:
        """Where a file was before, or where its like is in the folder that its own is compared with."""
        for root in self._new_roots:
            if not root or path.startswith(f"{root}/"):
                return posixpath.join(self.baselines[root], path[len(root) + bool(root) :])
        return path

    @cached_property
    def _new_roots(self) -> list[str]:
        return sorted(self.baselines, key=len, reverse=True)

    @cached_property
    def _files_after(self) -> Mapping[str, Blob]:
        return {path: blob for path, blob in self.trees.after.files(self._editions).items() if self.covers(path)}

    @cached_property
    def _files_before(self) -> Mapping[str, Blob]:
        return self.trees.before.files({*self._editions, *map(edition_of, self.baselines.values())})

    @cached_property
    def _editions(self) -> set[str]:
        """Editions stand alone, but for the files that lie outside all sites and that any of them may use."""
        touched = {"", *(edition_of(path.rpartition("/")[0]) for path in self.changed)}
        folders = {folder for path in self.gone if not edition_of(folder := path.rpartition("/")[0])}
        if any(posixpath.basename(path) == NO_JEKYLL for path in self.gone) or not all(map(self._in_site, folders)):
            touched.update(name for name in self.trees.after.editions() if not preview_of(name))
        return touched

    def _in_site(self, folder: str) -> bool:
        marked = any(self._had_or_has(posixpath.join(folder, marker)) for marker in SITE_MARKERS)
        return marked or (bool(folder) and self._in_site(posixpath.dirname(folder)))

    def _had_or_has(self, path: str) -> bool:
        return path in self.source.changed or self.trees.after.blob(path) is not None
