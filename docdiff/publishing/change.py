"""Represents a change of the published files, as the checks see it."""

import posixpath
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.editions import edition_of, preview_of
from docdiff.generators.sites import SITE_MARKERS
from docdiff.model.sides import AFTER, Side, Sides, for_each_side
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.jekyll import NO_JEKYLL, SETTINGS
from docdiff.publishing.server import Server
from docdiff.publishing.tree import Tree
from docdiff.sources.snapshot import Blob, FileReader, Source


class PublishedChange(Struct, frozen=True, dict=True):
    hosting: Hosting
    reader: FileReader
    wanted: Callable[[str], bool]
    leftovers: Sides[frozenset[str]]
    """Holds the files that no visitor gets to."""
    baselines: Mapping[str, str]
    """Maps each new folder to the one that it is compared with."""
    linking_graphs: frozenset[str] = frozenset()
    """Holds the SVGs whose links are checked as those of pages are.

    A comparison checks those of the graphs that it reads.
    """

    @property
    def source(self) -> Source:
        return self.hosting.source

    @property
    def trees(self) -> Sides[Tree]:
        return self.hosting.trees

    @cached_property
    def servers(self) -> Sides[Server]:
        return for_each_side(lambda side: Server(self.hosting, side, self.reader))

    @cached_property
    def changed(self) -> dict[str, Sides[Blob | None]]:
        return {
            path: Sides(old, new)
            for path, (old, new) in self.source.changed.items()
            if old != new and self.covers(path)
        }

    @cached_property
    def gone(self) -> set[str]:
        """Return the files that went, and the symbolic links that may lead elsewhere now."""
        links = (path for path, (existed, _) in (self.source.special or {}).items() if existed and self.covers(path))
        return {path for path, blobs in self.changed.items() if blobs.after is None}.union(links)

    @cached_property
    def changes_rules(self) -> bool:
        """Say whether Jekyll is switched on or off, or set up anew, which can break any page."""
        return any(posixpath.join(self.hosting.top, name) in self.source.changed for name in (NO_JEKYLL, SETTINGS))

    def with_leftovers(self, leftovers: Sides[frozenset[str]]) -> "PublishedChange":
        """Return the change with other leftovers. It keeps what was worked out, none of which depends on them."""
        other = replace(self, leftovers=leftovers)
        vars(other).update(vars(self))
        return other

    def covers(self, path: str) -> bool:
        folder = self.hosting.settings.site_folder
        return self.wanted(path) and (not folder or path.startswith(f"{folder}/"))

    def files(self, side: Side) -> Mapping[str, Blob]:
        """Return one side's files in the editions that the change can break, leftovers included."""
        return self._files_after if side is AFTER else self._files_before

    def earlier_path(self, path: str) -> str:
        """Return where a file was before: at its own path, or at the same place in its folder's baseline."""
        for root in self._new_roots:
            if not root or path.startswith(f"{root}/"):
                return posixpath.join(self.baselines[root], path[len(root) + bool(root) :])
        return path

    @cached_property
    def _new_roots(self) -> list[str]:
        return sorted(self.baselines, key=len, reverse=True)

    @cached_property
    def _files_after(self) -> Mapping[str, Blob]:
        return {path: blob for path, blob in self.trees.after.files(self.editions).items() if self.covers(path)}

    @cached_property
    def _files_before(self) -> Mapping[str, Blob]:
        return self.trees.before.files({*self.editions, *map(edition_of, self.baselines.values())})

    @cached_property
    def editions(self) -> set[str]:
        """Return the editions that the change can break.

        Each stands alone, but for the files that lie outside all sites.
        """
        touched = {"", *(edition_of(path.rpartition("/")[0]) for path in (*self.changed, *(self.source.special or ())))}
        folders = {folder for path in self.gone if not edition_of(folder := path.rpartition("/")[0])}
        if self.changes_rules or not all(map(self._in_site, folders)):
            touched.update(name for name in self.trees.after.editions() if not preview_of(name))
        return touched

    def _in_site(self, folder: str) -> bool:
        marked = any(self._had_or_has(posixpath.join(folder, marker)) for marker in SITE_MARKERS)
        return marked or (bool(folder) and self._in_site(posixpath.dirname(folder)))

    def _had_or_has(self, path: str) -> bool:
        return path in self.source.changed or self.trees.after.blob(path) is not None
